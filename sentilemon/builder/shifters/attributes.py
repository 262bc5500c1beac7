"""The models of a shifter's direction and of a word's prior polarity."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from sklearn.linear_model import LogisticRegression

from sentilemon.builder import published
from sentilemon.builder.shifters.dictionary import stem
from sentilemon.builder.shifters.kernels import Floats, Kernel
from sentilemon.builder.shifters.labels import Labels
from sentilemon.builder.shifters.regression import Regression
from sentilemon.builder.shifters.space import Space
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


class AttributeModel:
    """One regression for each value, and a softmax that is fitted to their leave-one-out scores."""

    def __init__(self, space: Space, kernel: Kernel, values: Mapping[Word, str]) -> None:
        self._space = space
        self._values = values
        self.classes = sorted(set(values.values()))
        targets = [[value == each for each in self.classes] for value in values.values()]
        self._regression = Regression(kernel, space.rows(values), targets)

    def probabilities(self, words: Sequence[Word], hidden: Collection[Word] = ()) -> Floats:
        """A column for each of `classes`. The labels of `hidden` play no part."""
        taught = [word for word in self._values if word not in hidden]
        rows = self._space.rows(taught)
        regression = self._regression.restricted(rows)
        softmax = LogisticRegression(C=10).fit(regression.scores(rows), [self._values[word] for word in taught])
        return np.asarray(softmax.predict_proba(regression.scores(self._space.rows(words))))


def direction_labels(labels: Labels) -> dict[Word, str]:
    """Empty if they are too few to learn from."""
    directions = {word: label.direction.value for word, label in labels.items() if label.shifts and label.direction}
    return directions if len(directions) >= _FEWEST_DIRECTIONS and len(set(directions.values())) > 1 else {}


def listed_polarities(wordnet: WordNet) -> dict[Word, str]:
    """Hu and Liu's words, and the model-labelled ones, which know their part of speech and so come first."""
    spelled = published.polarities()
    listed = {word: spelled[word.lemma].value for word in wordnet.vocabulary() if word.lemma in spelled}
    return listed | {record.word: str(record.value(Attribute.POLARITY)) for record in shipped.word_labels()}


def presumed_neutrals(wordnet: WordNet, listed: Mapping[Word, str]) -> dict[Word, str]:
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
