"""Cut a corpus into shards, each named by its content, so that work on one is never repeated."""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from sentilemon.builder.corpus.texts import is_json, read_texts
from sentilemon.home import cache_folder, made_once
from sentilemon.lexicon.writer import checksum

log = logging.getLogger(__name__)
SHARD_CHARACTERS = 1_000_000
_SMALL_FILE_BYTES = 250_000


class FileGroup(NamedTuple):
    """Files that are cut into shards together, and the keys of those shards."""

    files: Sequence[Path]
    keys: list[str]


def index_files(files: Sequence[Path]) -> list[FileGroup]:
    """Find the shards of `files`. A new file is read to its end, so a bad line stops the work before it starts.

    A large file has shards of its own, which any corpus that contains it can reuse. Small files share theirs.
    """
    small = sorted(file for file in files if file.stat().st_size < _SMALL_FILE_BYTES)
    groups = [[file] for file in files if file.stat().st_size >= _SMALL_FILE_BYTES] + [small]
    return [FileGroup(group, _shard_keys(group)) for group in groups if group]


def _shard_keys(files: Sequence[Path]) -> list[str]:
    def write(path: Path) -> None:
        log.info("Reading %s", files[0].name if len(files) == 1 else f"{len(files):,} small files")
        path.write_text("\n".join(map(shard_key, read_shards(files))), encoding="ascii")

    contents = fingerprint(SHARD_CHARACTERS, [(checksum(file), is_json(file)) for file in files])
    return made_once(cache_folder("shards") / contents, write).read_text(encoding="ascii").split()


def read_shards(files: Iterable[Path]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in chain.from_iterable(map(read_texts, files)):
        batch.append(text)
        size += len(text)
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def shard_key(texts: list[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def fingerprint(*values: object) -> str:
    """A name for plain values that does not depend on the order of their sets and dictionaries."""
    return hashlib.sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()[:16]
