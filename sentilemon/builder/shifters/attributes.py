"""The models of a shifter's direction and of a word's prior polarity."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from sentilemon.builder import published
from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import stem
from sentilemon.builder.learning.kernels import Floats, Kernel
from sentilemon.builder.learning.ridge import KernelRidge
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Labels
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Polarity, Word

_FEWEST_DIRECTIONS = 20
_COMMON = 3  # uses in WordNet's sense-tagged corpus
_NEUTRALS_OF_A_KIND = 2_500
_FACTUAL_SUPERSENSES = {
    "adj.pert",
    *(f"noun.{name}" for name in ("animal", "artifact", "body", "food", "group", "location", "object", "plant")),
    *(f"noun.{name}" for name in ("quantity", "shape", "substance", "time")),
}


class AttributeModel(Classifier):
    """One ridge regression for each value, and a softmax that is fitted to their leave-one-out scores.

    `warm_start` is a model that was fitted to more labels, as for `ShifterModel`.
    """

    def __init__(self, space: FeatureSpace, kernel: Kernel, warm_start: Self | None = None) -> None:
        self._space, self._kernel, self._warm_start = space, kernel, warm_start

    def _fit(self, labels: dict[Word, str]) -> None:
        self.classes_, rows = sorted(set(labels.values())), self._space.rows(labels)
        targets = [[value == each for each in self.classes_] for value in labels.values()]
        self._regression: KernelRidge = (
            self._warm_start._regression.restricted(rows)
            if self._warm_start
            else KernelRidge(self._kernel, rows, targets)
        )
        self._softmax = LogisticRegression(C=10).fit(self._regression.scores(rows), list(labels.values()))

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return np.asarray(self._softmax.predict_proba(self._regression.scores(self._space.rows(words))))


def direction_labels(labels: Labels) -> dict[Word, str]:
    """Empty if they are too few to learn from."""
    directions = {word: label.direction.value for word, label in labels.items() if label.shifts and label.direction}
    return directions if len(directions) >= _FEWEST_DIRECTIONS and len(set(directions.values())) > 1 else {}


def polarity_labels(wordnet: WordNet) -> dict[Word, str]:
    """Hu and Liu's words, overruled by the model-labelled ones, which have a part of speech; and neutral words."""
    spelled = published.polarities()
    listed = {word: spelled[word.lemma].value for word in wordnet.vocabulary() if word.lemma in spelled}
    listed |= {record.word: str(record.value(Attribute.POLARITY)) for record in shipped.word_labels()}
    return listed | _presumed_neutrals(wordnet, listed)


def _presumed_neutrals(wordnet: WordNet, listed: Mapping[Word, str]) -> dict[Word, str]:
    """Common words that no list calls polar, and words for things, of which the lists hold hardly any."""
    stems = {stem(word) for word, value in listed.items() if value != Polarity.NEUTRAL}
    unlisted = {word: wordnet.senses(word) for word in wordnet.vocabulary() if word not in listed}
    uses = {word: sum(sense.frequency for sense in senses) for word, senses in unlisted.items()}
    common = sorted((word for word in unlisted if uses[word] >= _COMMON), key=lambda word: -uses[word])
    factual = [
        word
        for word, senses in unlisted.items()
        if {wordnet.synsets[sense.synset].lexfile for sense in senses} <= _FACTUAL_SUPERSENSES
    ]
    factual.sort(key=lambda word: zlib.crc32(word.lemma.encode()))

    def first(words: Iterable[Word]) -> list[Word]:
        return list(islice((word for word in words if stem(word) not in stems), _NEUTRALS_OF_A_KIND))

    return dict.fromkeys(first(common) + first(factual), Polarity.NEUTRAL.value)
