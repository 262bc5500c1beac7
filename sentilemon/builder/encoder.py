"""Sentence vectors from a pretrained encoder, computed once for each text and kept in a cache."""

import hashlib
import importlib.util
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from sentilemon.errors import SourceError
from sentilemon.home import cache_folder

MODEL = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 768
INSTALL_HINT = "pip install 'sentilemon[encoder]'"
_TEXTS_PER_COMMIT = 512
_BATCH_SIZE = 64


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def encode(texts: Sequence[str]) -> NDArray[np.float32]:
    """One vector of length 1 for each text. Several processes may call this at once, and a killed one resumes."""
    with closing(_open_cache()) as database:
        stored = {text: _stored_vector(database, text) for text in texts}
        # Texts of like length need little padding.
        missing = sorted((text for text, vector in stored.items() if vector is None), key=len)
        starts = range(0, len(missing), _TEXTS_PER_COMMIT)
        progress = f"Encoding {len(missing):,} texts"
        for start in track(starts, progress, console=Console(stderr=True), disable=len(starts) < 2):
            chunk = missing[start : start + _TEXTS_PER_COMMIT]
            vectors = _model().encode(chunk, batch_size=_BATCH_SIZE, show_progress_bar=False)
            stored.update(zip(chunk, (vector.astype(np.float16).tobytes() for vector in vectors), strict=True))
            with database:
                rows = [(_key(text), stored[text]) for text in chunk]
                database.executemany("INSERT OR IGNORE INTO vector VALUES (?, ?)", rows)
    packed = b"".join(stored[text] or b"" for text in texts)
    return np.frombuffer(packed, np.float16).reshape(len(texts), DIMENSIONS).astype(np.float32)


def _open_cache() -> sqlite3.Connection:
    database = sqlite3.connect(cache_folder("vectors") / f"{MODEL.rpartition('/')[2]}.sqlite", timeout=120)
    database.execute("CREATE TABLE IF NOT EXISTS vector (text_hash BLOB PRIMARY KEY, halves BLOB NOT NULL)")
    return database


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _stored_vector(database: sqlite3.Connection, text: str) -> bytes | None:
    row = database.execute("SELECT halves FROM vector WHERE text_hash = ?", (_key(text),)).fetchone()
    return row[0] if row else None


@cache
def _model() -> Any:
    if not is_installed():
        raise SourceError(f"The sentence encoder is not installed. Run: {INSTALL_HINT}")
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        model = SentenceTransformer(MODEL)
    except (OSError, RuntimeError) as error:
        raise SourceError(
            f"The model {MODEL} could not be loaded ({error}). Connect to huggingface.co once, "
            "or point HF_HOME at a Hugging Face cache that holds it."
        ) from error
    # bfloat16 is several times faster where the processor has it, and far slower where it is emulated.
    return model.to(torch.bfloat16) if torch.cpu._is_avx512_bf16_supported() else model
