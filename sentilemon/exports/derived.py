"""The files that are made from an edition on first need: the store, the statistics and the dumps."""

import hashlib
import logging
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from sentilemon.apart import run_apart
from sentilemon.exports.formats import FORMATS, Format
from sentilemon.exports.selection import EVERYTHING, SHIFTERS_AND_VIEWS, Selection
from sentilemon.exports.statistics import write_statistics
from sentilemon.exports.store import write_store
from sentilemon.home import made_once
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.writer import checksum
from sentilemon.version import __version__

log = logging.getLogger(__name__)

STORE = "store"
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
    return lexicon.derived_folder() / key / name


def make(lexicon: Lexicon, name: str) -> Path:
    """The derived file or folder `name`, made in this process if it is missing."""
    path = derived_path(lexicon, name)
    if name == STORE:
        return made_once(path, partial(write_store, lexicon))
    if name == STATISTICS:
        return made_once(path, partial(write_statistics, lexicon))
    dump = DUMPS[name]

    def write_dump(partial_path: Path) -> None:
        dump.format.save(Selection(lexicon, SHIFTERS_AND_VIEWS if dump.is_small else EVERYTHING), partial_path)
        derived_path(lexicon, name + CHECKSUM_SUFFIX).write_text(f"{checksum(partial_path)}  {name}\n")

    return made_once(path, write_dump)


def make_apart(lexicon: Lexicon, name: str) -> Path:
    """Like `make`, but in a process of its own."""
    path = derived_path(lexicon, name)
    if not path.exists():
        log.info("Making %s for the edition %s. This happens once.", name, lexicon.manifest.version)
        run_apart(name, partial(make, lexicon, name))
    return path
