"""The files that are made from an edition on first need: the store, the statistics and the dumps."""

import hashlib
import io
import logging
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from sentilemon.errors import EditionError
from sentilemon.exports.formats import FORMATS, Format
from sentilemon.exports.rdf import TurtleReader, write_statistics
from sentilemon.exports.selection import EVERYTHING, SHIFTERS_AND_VIEWS, Selection
from sentilemon.exports.store_statistics import write_store_statistics
from sentilemon.home import made_once
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.writer import checksum
from sentilemon.subprocesses import run_in_subprocess
from sentilemon.version import __version__

log = logging.getLogger(__name__)

STORE = "triples"
STATISTICS = "statistics.json"
CHECKSUM_SUFFIX = ".sha256"


class Dump(NamedTuple):
    format: Format
    is_small: bool  # only shifters and views

    @property
    def title(self) -> str:
        return self.format.title + (", shifters and views only" if self.is_small else "")

    @property
    def is_whole_graph(self) -> bool:
        return not self.is_small and self.format.name in ("turtle", "ntriples", "jsonld", "rdfxml")


DUMPS = {
    f"sentilemon{'-small' * is_small}.{each.suffix}{'' if each.is_compressed else '.gz'}": Dump(each, is_small)
    for is_small in (False, True)
    for each in FORMATS
}


def derived_path(lexicon: Lexicon, name: str) -> Path:
    key = hashlib.sha256(f"{lexicon.base_iri} {pyoxigraph.__version__} {__version__}".encode()).hexdigest()[:12]
    return lexicon.derived_path(f"{key}/{name}")


def checksum_path(dump: Path) -> Path:
    return dump.with_name(dump.name + CHECKSUM_SUFFIX)


def ensure(lexicon: Lexicon, name: str) -> Path:
    """The derived file or folder `name`. A missing one is made by one subprocess, which all who ask wait for."""
    what = "the triple store" if name == STORE else name

    def write(path: Path) -> None:
        log.info("Making %s for the edition %s. This happens once.", what, lexicon.manifest.version)
        run_in_subprocess(what, partial(_write, lexicon, name, path))

    path = derived_path(lexicon, name)
    try:
        return made_once(path, write)
    except OSError as error:
        raise EditionError(f"Cannot make {what} in {path.parent}: {error.strerror}.") from error


def _write(lexicon: Lexicon, name: str, path: Path) -> None:
    if name == STORE:
        _write_store(lexicon, path)
    elif name == STATISTICS:
        write_statistics(lexicon, path)
    else:
        dump = DUMPS[name]
        dump.format.save(Selection(lexicon, SHIFTERS_AND_VIEWS if dump.is_small else EVERYTHING), path)
        checksum_path(path.with_name(name)).write_text(f"{checksum(path)}  {name}\n")


def _write_store(lexicon: Lexicon, folder: Path) -> None:
    folder.mkdir()
    store = pyoxigraph.Store(folder)
    store.bulk_load(io.BufferedReader(TurtleReader(Selection(lexicon))), pyoxigraph.RdfFormat.TURTLE, lenient=True)
    store.optimize()
    store.flush()
    write_store_statistics(store, folder)
