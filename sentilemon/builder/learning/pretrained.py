"""Load pretrained models, and keep what they compute."""

import hashlib
import importlib.util
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from sentilemon.errors import SourceError
from sentilemon.home import cache_folder

INSTALL_HINT = "pip install '.[encoder]'"
_TEXTS_PER_COMMIT = 512


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def load(name: str, loader: Callable[[], Any]) -> Any:
    """What `loader` returns. It imports torch, and loads the model `name` from Hugging Face or its local cache."""
    if not is_installed():
        raise SourceError(f"The model {name} needs libraries that are not installed. Run: {INSTALL_HINT}")
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        return loader()
    except (OSError, RuntimeError) as error:
        raise SourceError(
            f"The model {name} could not be loaded ({error}). Connect to huggingface.co once, "
            "or point HF_HOME at a Hugging Face cache that holds it."
        ) from error


def fastest_floats() -> Any:
    """bfloat16 is several times faster where the processor has it, and far slower where it is emulated."""
    import torch

    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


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
