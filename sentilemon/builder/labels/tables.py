"""The rows of a table as people save it: CSV, TSV, Excel or OpenDocument."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.labels import workbooks
from sentilemon.decoding import read_lines
from sentilemon.errors import InputError
from sentilemon.exports.table import cell_text

_DELIMITERS = "\t;,|"  # the comma comes late, since it may be a decimal one
# Joined files have a byte-order mark inside, and words copied from a page bring zero-width spaces and soft hyphens.
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u00ad")
COMMENT = re.compile(r"#+(\s|$)|//")  # how a comment starts; "#fail" may be a hashtag


class Row(NamedTuple):
    place: str  # "line 14", or "sheet Verbs row 14"
    cells: list[str]  # without empty ones at the end
    width: int  # with them


def read_tables(
    path: Path, *starts_table: Callable[[Sequence[str]], object], language: str = "en", encoding: str | None = None
) -> list[list[Row]]:
    """Each visible sheet's rows, less the empty ones.

    A text file is one sheet, split so that a row passes the first of the tests in `starts_table` that any row does.
    """
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if data.startswith(workbooks.SIGNATURES):
        return [list(_sheet_rows(name, grid)) for name, grid in workbooks.read_sheets(path, data).items()]
    text = "".join(read_lines(io.BytesIO(data), path, language, encoding))
    tried = product(starts_table, text.splitlines()[:1000], _DELIMITERS)
    delimiter = next((each for test, line, each in tried if test(_cells(_split(line, each)))), ",")
    return [list(_text_rows(path, text, delimiter))]


def _split(line: str, delimiter: str) -> list[str]:
    """The values of one line, whatever its quotation marks."""
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def _text_rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)  # `strict` refuses spaces after a closing quote
    lines = enumerate(io.StringIO(text, newline=""), 1)
    for number, line in lines:
        rest = (line for _, line in lines)  # a quoted value may go on in these
        reader = csv.reader(chain([line], rest), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            values = _split(line, delimiter) if COMMENT.match(line) else next(reader)
        except csv.Error as error:
            raise InputError(
                f"{path} line {number}: a quotation mark is not closed or not doubled ({error})."
            ) from error
        if cells := _cells(values):
            yield Row(f"line {number}", cells, len(values))


def _sheet_rows(name: str, grid: workbooks.Grid) -> Iterator[Row]:
    for number, values in enumerate(grid, 1):
        if cells := _cells(values):
            yield Row(f"sheet {name} row {number}", cells, len(values))


def _cells(values: Sequence[str]) -> list[str]:
    cells = [" ".join(cell_text(value.translate(_INVISIBLE)).split()) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells
