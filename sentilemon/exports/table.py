"""One row an entry, as CSV or Parquet."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

import msgspec

from sentilemon.exports.credits import credits
from sentilemon.exports.selection import Selection
from sentilemon.lexicon.model import Assertion, Entry
from sentilemon.lexicon.spreadsheet import cell

_ATTRIBUTES = {"shifter": "bool", "direction": "string", "view": "string", "holder": "string", "polarity": "string"}
COLUMNS = {
    **dict.fromkeys(("id", "lemma", "pos", "language"), "string"),
    **{
        column: kind
        for name, value in _ATTRIBUTES.items()
        for column, kind in (
            (name, value),
            (f"{name}_evidence", "string"),
            (f"{name}_source", "string"),
            (f"{name}_probability", "double"),
        )
    },
    "shift_rate": "double",
    "disputed": "bool",
    **dict.fromkeys(("scopes", "synsets", "gloss"), "string"),
}
_ROWS_A_CHUNK = 10_000


def _row(entry: Entry) -> list[object]:
    row: list[object] = [entry.id, entry.lemma, entry.pos.value, entry.language]
    for name in _ATTRIBUTES:
        chosen: Assertion | None = getattr(entry, name)
        row += (chosen.value, chosen.evidence.value, chosen.source, chosen.probability) if chosen else [None] * 4
    scopes = dict.fromkeys(scope.text for sense in entry.senses for scope in sense.scopes)
    synsets = (sense.synset for sense in entry.senses)
    return [*row, entry.shift_rate, entry.disputed, " ".join(scopes) or None, " ".join(synsets) or None, entry.gloss]


def _chunks(entries: Iterable[Entry]) -> Iterator[list[list[object]]]:
    rows = map(_row, entries)
    while chunk := list(islice(rows, _ROWS_A_CHUNK)):
        yield chunk


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode()


def csv_chunks(selection: Selection) -> Iterator[bytes]:
    yield csv_bytes([COLUMNS])
    yield from map(csv_bytes, _chunks(selection.entries()))


def write_csv(selection: Selection, out: BinaryIO) -> None:
    out.writelines(csv_chunks(selection))


def write_parquet(selection: Selection, out: BinaryIO) -> None:
    import pyarrow
    import pyarrow.parquet

    schema = pyarrow.schema(COLUMNS.items(), metadata={"sentilemon": msgspec.json.encode(credits(selection.lexicon))})
    with pyarrow.parquet.ParquetWriter(out, schema, compression="zstd") as writer:
        for chunk in _chunks(selection.entries()):
            writer.write_table(pyarrow.table(list(zip(*chunk, strict=True)), schema=schema))
