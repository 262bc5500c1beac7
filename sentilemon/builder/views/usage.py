"""What a corpus says about the words at hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentilemon.builder.corpus import Corpus, Expressions, known_expressions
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
        return word.lemma.lower() in self._word2vec

    def vectors(self, words: Sequence[Word]) -> NDArray[np.float32]:
        """word2vec's vector of each word, at length 1, or zeros for a word that is too rare."""
        rows = np.zeros((len(words), self._word2vec.vector_size), np.float32)
        for row, word in enumerate(words):
            if self.has_vector(word):
                rows[row] = self._word2vec.get_vector(word.lemma.lower(), norm=True)
        return rows


def expressions_to_find(wordnet: WordNet, words: Iterable[Word]) -> Expressions:
    return known_expressions(wordnet, (word.lemma for word in words if is_expression(word)))
