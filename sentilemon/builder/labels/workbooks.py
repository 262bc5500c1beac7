"""The cells of an Excel or OpenDocument workbook, as the text that they show."""

import io
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from sentilemon.errors import InputError

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ZIP, _XLS)
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that was saved without its value

Position = tuple[int, int]  # row and column, from 0
Grid = list[list[str]]

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# A formula whose result is the empty text has the type "str".
_WITHOUT_VALUE = etree.XPath("//*[local-name()='f']/parent::*[not(@t='str')][not(string(*[local-name()='v']))]/@r")


def read_sheets(path: Path, data: bytes) -> dict[str, Grid]:
    """Each visible sheet by its name. A merged cell's text is repeated in each of its rows."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        archive = ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
        return {
            sheet.name: _grid(workbook, archive, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, BadZipFile, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx or CSV.") from error


def _grid(workbook: CalamineWorkbook, archive: ZipFile | None, name: str) -> Grid:
    # Calamine reports neither formulas nor the merged cells of OpenDocument, so these come from the XML.
    is_ods = archive is not None and "content.xml" in archive.namelist()
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
    grid = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    if archive and "xl/workbook.xml" in archive.namelist():
        for row, column in _uncalculated(archive, name):
            grid += [[] for _ in range(row + 1 - len(grid))]
            grid[row] += [""] * (column + 1 - len(grid[row]))
            grid[row][column] = UNCALCULATED
    for (top, left), (bottom, _) in _ods_merges(archive, name) if archive and is_ods else sheet.merged_cell_ranges:
        for cells in grid[top + 1 : bottom + 1]:
            if any(cells) and left < min(len(cells), len(grid[top])):
                cells[left] = grid[top][left]
    return grid


def _text(value: object) -> str:
    """What was typed: a spreadsheet keeps 1 as 1.0, and the adjective "false" as a truth value."""
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _xml(archive: ZipFile, member: str) -> Any:
    return etree.fromstring(archive.read(member), etree.XMLParser(resolve_entities=False))


def _uncalculated(archive: ZipFile, name: str) -> Iterator[Position]:
    """The formulas of an .xlsx sheet that no spreadsheet program has worked out, as when a script wrote it."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    [link] = _xml(archive, "xl/workbook.xml").xpath("*/*[local-name()='sheet'][@name=$n]/@*[local-name()='id']", n=name)
    [target] = _xml(archive, "xl/_rels/workbook.xml.rels").xpath("*[@Id=$link]/@Target", link=link)
    sheet = _xml(archive, str(PurePosixPath("/xl", target)).lstrip("/"))
    return map(xl_cell_to_rowcol, _WITHOUT_VALUE(sheet))


def _ods_merges(archive: ZipFile, name: str) -> Iterator[tuple[Position, Position]]:
    """The top and bottom of each merged cell's first column."""
    tables = _xml(archive, "content.xml").iter(f"{_ODS_TABLE}table")
    top = 0
    for row in (
        row for table in tables if table.get(f"{_ODS_TABLE}name") == name for row in table.iter("{*}table-row")
    ):
        left = 0
        for cell in row:
            if (height := int(cell.get(f"{_ODS_TABLE}number-rows-spanned", 1))) > 1:
                yield (top, left), (top + height - 1, left)
            left += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
