"""The dump formats, and writing one to a file."""

import gzip
import io
import re
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO, NamedTuple

from sentilemon.errors import InputError
from sentilemon.exports.selection import Selection

_BUFFER_BYTES = 1 << 20


class Format(NamedTuple):
    name: str
    title: str
    suffix: str
    media_type: str
    writer: str  # module:function, imported when it is used
    is_compressed: bool = False  # in itself, so that gzip would gain nothing

    def write(self, selection: Selection, out: BinaryIO) -> None:
        write: Callable[[Selection, BinaryIO], None] = resolve_name(f"sentilemon.exports.{self.writer}")
        write(selection, out)

    def save(self, selection: Selection, path: Path) -> None:
        """Write to `path`, with gzip if its name ends in .gz."""
        with path.open("wb", buffering=_BUFFER_BYTES) as file:
            if path.suffix != ".gz":
                return self.write(selection, file)
            # Without a name and a time, the same edition always gives the same checksum.
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as zipped, io.BufferedWriter(zipped, _BUFFER_BYTES) as out:
                return self.write(selection, out)


FORMATS = (
    Format("turtle", "Turtle", "ttl", "text/turtle", "rdf:write_turtle"),
    Format("ntriples", "N-Triples", "nt", "application/n-triples", "rdf:write_ntriples"),
    Format("jsonld", "JSON-LD", "jsonld", "application/ld+json", "jsonld:write_jsonld"),
    Format("rdfxml", "RDF/XML", "rdf", "application/rdf+xml", "rdf:write_rdfxml"),
    Format("json", "JSON", "json", "application/json", "table:write_json"),
    Format("jsonl", "JSON Lines", "jsonl", "application/jsonl", "table:write_json_lines"),
    Format("csv", "CSV", "csv", "text/csv", "table:write_csv"),
    Format("parquet", "Parquet", "parquet", "application/vnd.apache.parquet", "table:write_parquet", True),
    Format("lmf", "WN-LMF", "lmf.xml", "application/xml", "lmf:write_lmf"),
    Format("authors", "Authors' CSV", "authors.csv", "text/csv", "table:write_authors_csv"),
)


def find_format(name: str) -> Format:
    """A format by its name, title or suffix."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    for each in FORMATS:
        if plain(name) in map(plain, (each.name, each.title, each.suffix)):
            return each
    raise InputError(f"{name!r} is not a format ({', '.join(each.name for each in FORMATS)}).")


def format_of(path: Path) -> Format | None:
    """The format that a file's name ends in, with or without .gz."""
    name = path.name.lower().removesuffix(".gz")
    fitting = (each for each in FORMATS if name.endswith(f".{each.suffix}"))
    return max(fitting, key=lambda each: len(each.suffix), default=None)
