"""The rows of a table as people save it: CSV, TSV, Excel or OpenDocument."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sentilemon.errors import InputError
from sentilemon.lexicon.spreadsheet import cell_text

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
# For Latin letters only the Western code pages: among the others, an English list with "naïve" passes for Czech.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"),
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950"),
)
_DELIMITERS = ",;\t|"
# Joined files have a byte-order mark inside, and words copied from a page bring zero-width spaces and soft hyphens.
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u00ad")


class Row(NamedTuple):
    place: str  # "line 14", or "sheet Verbs row 14"
    cells: list[str]  # without empty ones at the end
    width: int  # with them
    is_unicode: bool = True


def read_tables(
    path: Path, starts_table: Callable[[Sequence[str]], object], *, language: str = "en", encoding: str | None = None
) -> list[list[Row]]:
    """Each visible sheet's rows, less the empty ones. A text file is one sheet, split so that a row `starts_table`."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith(_WORKBOOK_STARTS):
        return _sheets(path, data)
    encoding = (
        encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    )
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f'{path} is neither text nor a workbook. Save it as "CSV UTF-8" or as .xlsx.') from error
    splits = ((each, _split(line, each)) for line in text.splitlines()[:100] for each in _DELIMITERS)
    delimiter = next((each for each, cells in splits if starts_table(cells)), ",")
    return [list(_text_rows(path, text, delimiter, encoding.lower().startswith("utf")))]


def _split(line: str, delimiter: str) -> list[str]:
    return _cells(next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)))


def _text_rows(path: Path, text: str, delimiter: str, is_unicode: bool) -> Iterator[Row]:
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)  # `strict` refuses spaces after a closing quote
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for values in reader:
            if cells := _cells(values):
                yield Row(f"line {line}", cells, len(values), is_unicode)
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
