"""What a corpus says about the words at hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilemon.builder.corpus import Corpus, Expressions, known_expressions
from sentilemon.builder.learning import word2vec
from sentilemon.builder.views.article.patterns import pattern_counts
from sentilemon.builder.views.dictionary import is_expression
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import Word


@dataclass(frozen=True, eq=False)
class Usage:
    """Each part is computed when it is first asked for."""

    corpus: Corpus
    expressions: Expressions  # found as single tokens

    @cached_property
    def patterns(self) -> dict[str, Counter[str]]:
        return pattern_counts(self.corpus, self.expressions)

    @cached_property
    def _word2vec(self) -> Any:
        return self.corpus.vectors(self.expressions)

    def has_vector(self, word: Word) -> bool:
        return word2vec.has_vector(self._word2vec, word)

    def vectors(self, words: Sequence[Word]) -> NDArray[np.float32]:
        return word2vec.unit_vectors(self._word2vec, words)


def expressions_to_find(wordnet: WordNet, words: Iterable[Word]) -> Expressions:
    return known_expressions(wordnet, (word.lemma for word in words if is_expression(word)))
