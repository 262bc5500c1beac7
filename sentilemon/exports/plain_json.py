"""Entries in the API's shape, as one JSON document or as JSON Lines."""

from typing import BinaryIO

import msgspec

from sentilemon.exports.credits import credits
from sentilemon.exports.selection import Selection


def write_json(selection: Selection, out: BinaryIO) -> None:
    out.write(msgspec.json.encode(credits(selection.lexicon)).removesuffix(b"}") + b',"entries":[')
    for number, document in enumerate(selection.documents()):
        out.write((b",\n" if number else b"\n") + document)
    out.write(b"\n]}\n")


def write_json_lines(selection: Selection, out: BinaryIO) -> None:
    out.writelines(document + b"\n" for document in selection.documents())
