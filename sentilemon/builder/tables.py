"""The rows of a table as people save it: CSV, TSV, Excel or OpenDocument."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sentilemon.builder.codepages import decoded
from sentilemon.errors import InputError
from sentilemon.lexicon.spreadsheet import cell_text

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_DELIMITERS = ",;\t|"
# Joined files have a byte-order mark inside, and words copied from a page bring zero-width spaces and soft hyphens.
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u00ad")


class Row(NamedTuple):
    place: str  # "line 14", or "sheet Verbs row 14"
    cells: list[str]  # without empty ones at the end
    width: int  # with them


def read_tables(path: Path, starts_table: Callable[[Sequence[str]], object]) -> list[list[Row]]:
    """Each visible sheet's rows, less the empty ones. A text file is one sheet, split so that a row `starts_table`."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith(_WORKBOOK_STARTS):
        return _sheets(path, data)
    text = decoded(path, data)
    splits = ((each, _split(line, each)) for line in text.splitlines()[:100] for each in _DELIMITERS)
    delimiter = next((each for each, cells in splits if starts_table(cells)), ",")
    return [list(_text_rows(path, text, delimiter))]


def _split(line: str, delimiter: str) -> list[str]:
    return _cells(next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)))


def _text_rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)  # `strict` refuses spaces after a closing quote
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for values in reader:
            if cells := _cells(values):
                yield Row(f"line {line}", cells, len(values))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path} line {line}: a quotation mark is not closed or not doubled ({error}).") from error


def _sheets(path: Path, data: bytes) -> list[list[Row]]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx or CSV.") from error
    return [list(_sheet_rows(name, rows)) for name, rows in sheets.items()]


def _sheet_rows(name: str, rows: Sequence[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if cells := _cells(values):
            yield Row(f"sheet {name} row {number}", cells, len(values))


def _cells(values: Sequence[object]) -> list[str]:
    cells = [" ".join(cell_text(_text(value).translate(_INVISIBLE)).split()) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object) -> str:
    """What was typed: a spreadsheet keeps 1 as 1.0, and the adjective "false" as a truth value."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
