"""Look words up in a corpus's vectors, which are gensim's `KeyedVectors`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilemon.lexicon.model import Word


def has_vector(vectors: Any, word: Word) -> bool:
    return word.lemma.lower() in vectors


def unit_vectors(vectors: Any, words: Sequence[Word]) -> NDArray[np.float32]:
    """Each word's vector at length 1, or zeros for a word that is too rare."""
    rows = np.zeros((len(words), vectors.vector_size), np.float32)
    for row, word in enumerate(words):
        if has_vector(vectors, word):
            rows[row] = vectors.get_vector(word.lemma.lower(), norm=True)
    return rows
