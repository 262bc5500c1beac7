"""Parse one shard with spaCy."""

import importlib.metadata
import threading
from functools import cache
from typing import TYPE_CHECKING

from sentilemon.errors import SourceError

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
_ATTRIBUTES = ["ORTH", "LEMMA", "TAG", "POS", "HEAD", "DEP"]
_one_shard_at_a_time = threading.Lock()  # a Dask worker may have threads, and they would share a memory zone


def installed_model() -> str:
    """The model's name and version, which name the cache of its parses."""
    try:
        return f"{MODEL}-{importlib.metadata.version(MODEL)}"
    except importlib.metadata.PackageNotFoundError:
        raise SourceError(
            f"Parsing a corpus needs spaCy's model {MODEL}. On every machine that takes part, run: "
            f"python -m spacy download {MODEL}"
        ) from None


@cache
def _pipeline() -> "Language":
    import spacy

    return spacy.load(MODEL, exclude=["ner"])


def parse_shard(texts: list[str], model: str) -> bytes:
    """The shard's parses as a serialized `DocBin`. `model` is what `installed_model` said where they will be kept."""
    from spacy.tokens import DocBin

    if installed_model() != model:
        raise SourceError(f"A worker has {installed_model()}, not {model}. Install the same version everywhere.")
    parses = DocBin(attrs=_ATTRIBUTES)
    # The zone frees the shard's strings, so that a worker's memory stays flat.
    with _one_shard_at_a_time, _pipeline().memory_zone():
        for doc in _pipeline().pipe(texts, batch_size=32):
            parses.add(doc)
        return parses.to_bytes()
