"""The rows of a table as people save it: CSV, TSV, Excel or OpenDocument."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from sentilemon.errors import InputError
from sentilemon.lexicon.spreadsheet import cell_text

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_DELIMITERS = ",;\t|"


class Row(NamedTuple):
    place: str  # "line 14", or "sheet Verbs row 14"
    cells: list[str]  # without empty ones at the end


def read_tables(path: Path, starts_table: Callable[[Sequence[str]], object]) -> list[list[Row]]:
    """Each sheet's rows, less the empty ones. A text file is one sheet, split so that some row `starts_table`."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith(_WORKBOOK_STARTS):
        return _sheets(path, data)
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if decoded is None:
        raise InputError(f"{path} is neither text nor a workbook. Save it as CSV in UTF-8, or as .xlsx.")
    text = str(decoded)
    lines = text.splitlines()[:100]
    fitting = (each for line in lines for each in _DELIMITERS if starts_table(_cells(next(_split([line], each), []))))
    return [list(_text_rows(path, text, next(fitting, ",")))]


def _split(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _text_rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for values in reader:
            if cells := _cells(values):
                yield Row(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path} line {line}: a quotation mark is not closed or not doubled ({error}).") from error


def _sheets(path: Path, data: bytes) -> list[list[Row]]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: workbook.get_sheet_by_name(name).to_python(False) for name in workbook.sheet_names}
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx or CSV.") from error
    return [
        [Row(f"sheet {name} row {number}", cells) for number, row in enumerate(rows, 1) if (cells := _cells(row))]
        for name, rows in sheets.items()
    ]


def _cells(values: Sequence[object]) -> list[str]:
    cells = [" ".join(cell_text(_text(value)).split()) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object) -> str:
    """What was typed: a spreadsheet keeps 1 as 1.0, and the adjective "false" as a truth value."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
