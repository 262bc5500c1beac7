"""Keep what is slow to compute."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from sentilemon.home import cache_folder, made_once

T = TypeVar("T")
_TEXTS_PER_COMMIT = 512


def cached(inputs: object, result_type: type[T], compute: Callable[[], T]) -> T:
    """The result of `compute`, which has to depend on `inputs` alone."""
    name = hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:32]
    path = cache_folder("results") / f"{name}.json"
    made_once(path, lambda partial: partial.write_bytes(msgspec.json.encode(compute())))
    return msgspec.json.decode(path.read_bytes(), type=result_type)


def cached_vectors(
    name: str, dimensions: int, texts: Sequence[str], compute: Callable[[list[str]], NDArray[np.float32]]
) -> NDArray[np.float32]:
    """A vector for each text, computed once. Several processes may call this at once, and a killed one resumes."""
    with closing(sqlite3.connect(cache_folder("vectors") / f"{name}.sqlite", timeout=120)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS vector (text_hash BLOB PRIMARY KEY, halves BLOB NOT NULL)")
        stored = {text: _stored_vector(database, text) for text in texts}
        # Texts of like length need little padding.
        missing = sorted((text for text, vector in stored.items() if vector is None), key=len)
        starts = range(0, len(missing), _TEXTS_PER_COMMIT)
        progress = f"Encoding {len(missing):,} texts"
        for start in track(starts, progress, console=Console(stderr=True), disable=len(starts) < 2):
            chunk = missing[start : start + _TEXTS_PER_COMMIT]
            stored.update(zip(chunk, (vector.astype(np.float16).tobytes() for vector in compute(chunk)), strict=True))
            with database:
                rows = [(_key(text), stored[text]) for text in chunk]
                database.executemany("INSERT OR IGNORE INTO vector VALUES (?, ?)", rows)
    packed = b"".join(stored[text] or b"" for text in texts)
    return np.frombuffer(packed, np.float16).reshape(len(texts), dimensions).astype(np.float32)


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _stored_vector(database: sqlite3.Connection, text: str) -> bytes | None:
    row = database.execute("SELECT halves FROM vector WHERE text_hash = ?", (_key(text),)).fetchone()
    return row[0] if row else None
