"""Sentence vectors from a pretrained encoder."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilemon.builder.learning import pretrained
from sentilemon.builder.learning.pretrained import INSTALL_HINT, is_installed
from sentilemon.builder.wordnet import Synset

__all__ = ["DIMENSIONS", "INSTALL_HINT", "MODEL", "encode", "is_installed", "synset_text"]

MODEL = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 768


def encode(texts: Sequence[str]) -> NDArray[np.float32]:
    """One vector of length 1 for each text. The model is loaded only for texts that are not in the cache."""
    return pretrained.cached_vectors(
        MODEL.rpartition("/")[2],
        DIMENSIONS,
        texts,
        lambda missing: _model().encode(missing, batch_size=64, show_progress_bar=False),
    )


def synset_text(synset: Synset) -> str:
    """What is encoded of a sense: "deny, refuse: refuse to let have"."""
    return ": ".join(filter(None, (", ".join(synset.lemmas), synset.definition)))


@cache
def _model() -> Any:
    def load() -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(MODEL).to(pretrained.fastest_floats())

    return pretrained.load(MODEL, load)
