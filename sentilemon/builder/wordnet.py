"""Load the wordnet that a command asks for. Each one is parsed once, and then read from the cache."""

import hashlib
import logging
import zipfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from sentilemon.builder.sources import catalogue, downloads
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.wordnet.database import database_files, parse_database
from sentilemon.builder.sources.wordnet.lmf import parse_lmf
from sentilemon.builder.sources.wordnet.model import Headword, Synset, WordNet, WordSense
from sentilemon.errors import InputError, SourceError
from sentilemon.home import cache_folder, made_once
from sentilemon.lexicon.writer import checksum

__all__ = ["Headword", "Synset", "WordNet", "WordSense", "default_wordnet", "load_wordnet"]

log = logging.getLogger(__name__)
_CACHE_VERSION = 2
_CHOICES = "--wordnet takes a WN-LMF file, a folder or zip in WordNet's database format, a `wn` id, or `none`."


def load_wordnet(spec: str | None) -> WordNet:
    """The wordnet that `--wordnet` names. None is WordNet 3.1."""
    if spec is None:
        return default_wordnet()
    if spec.lower() == "none":
        return WordNet("none", "No wordnet", "", None, [], {})
    if spec and (path := Path(spec).expanduser()).exists():
        try:
            return _read(path)
        except ValueError as error:
            raise InputError(f"{path} is not a whole wordnet: {error}. {_CHOICES}") from error
    if file := downloads.wordnet_file(spec):
        return _fetched(file)
    raise InputError(f"There is no wordnet {spec!r}. {_CHOICES} `python -m wn projects` lists the ids.")


def default_wordnet() -> WordNet:
    return _fetched(catalogue.WORDNET_31)


def _fetched(file: SourceFile) -> WordNet:
    """A download from an earlier run that turns out to be corrupt is fetched again, once."""
    if downloads.can_download(file) and downloads.local_path(file).exists():
        try:
            return _read_source(file)
        except SourceError:
            log.warning("%s is corrupt.", file.path)
            downloads.download(file)
    return _read_source(file)


def _read_source(file: SourceFile) -> WordNet:
    try:
        wordnet = _read(downloads.fetch(file))
        if file in catalogue.FILES and file.address != f"wn:{wordnet.id}":
            raise ValueError(f"it holds {wordnet.id}")
    except ValueError as error:
        raise downloads.corrupt(file, error) from error
    return wordnet


def _read(path: Path) -> WordNet:
    try:
        files = database_files(path)
    except zipfile.BadZipFile as error:
        raise ValueError(error) from error
    if files:
        digest = hashlib.sha256(msgspec.msgpack.encode(files, order="sorted")).hexdigest()
        return _cached(path, digest, lambda: parse_database(files))
    return parse_lmf(path) if path.is_dir() else _cached(path, checksum(path), lambda: parse_lmf(path))


def _cached(path: Path, digest: str, parse: Callable[[], WordNet]) -> WordNet:
    def write(partial: Path) -> None:
        log.info("Reading %s. This happens once.", path)
        partial.write_bytes(msgspec.msgpack.encode(parse()))

    cached = made_once(cache_folder("wordnets") / f"{digest[:32]}-{_CACHE_VERSION}.msgpack", write)
    return msgspec.msgpack.decode(cached.read_bytes(), type=WordNet)
