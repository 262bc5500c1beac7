"""The model of any attribute of a word or sense, and the labels of a shifter's direction and scopes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.kernels import Floats, Kernel, Rows
from sentilemon.builder.learning.labels import package_records
from sentilemon.builder.learning.ridge import KernelRidge
from sentilemon.builder.shifters.labels import Labels
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Word

SCOPED_CLASSES = (PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE)  # people have labelled the scopes of verbs
_FEWEST_DIRECTIONS = 20


class AttributeModel(Classifier):
    """One ridge regression for each value, and a softmax that is fitted to their leave-one-out scores.

    `rows` finds words in `kernel`. `warm_start` is a model that was fitted to more labels, as for `ShifterModel`.
    """

    def __init__(self, rows: Callable[[Iterable[Word]], Rows], kernel: Kernel, warm_start: Self | None = None) -> None:
        self._rows, self._kernel, self._warm_start = rows, kernel, warm_start

    def _fit(self, labels: dict[Word, str]) -> None:
        self.classes_, rows = sorted(set(labels.values())), self._rows(labels)
        targets = [[value == each for each in self.classes_] for value in labels.values()]
        self._regression: KernelRidge = (
            self._warm_start._regression.restricted(rows)
            if self._warm_start
            else KernelRidge(self._kernel, rows, targets)
        )
        self._softmax = LogisticRegression(C=10, max_iter=1000)
        self._softmax.fit(self._regression.scores(rows), list(labels.values()))

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return np.asarray(self._softmax.predict_proba(self._regression.scores(self._rows(words))))

    def marginals(self, probabilities: Floats) -> list[dict[str, float]]:
        """Where a class is several values, as "amod subj" is, the probability of each value."""
        names = sorted({name for each in self.classes_ for name in each.split()})
        sums = probabilities @ np.array([[name in each.split() for name in names] for each in self.classes_])
        return [dict(zip(names, row, strict=True)) for row in sums.tolist()]


class ScopeModel(AttributeModel):
    """A class is a set of scopes. A word gets each scope that is more likely than not, and at least one."""

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[str]:
        return [
            " ".join(scope for scope, probability in row.items() if probability >= min(0.5, max(row.values())))
            for row in self.marginals(probabilities)
        ]


def direction_labels(labels: Labels) -> dict[Word, str]:
    """Empty if they are too few to learn from."""
    directions = {word: label.direction.value for word, label in labels.items() if label.shifts and label.direction}
    return directions if len(directions) >= _FEWEST_DIRECTIONS and len(set(directions.values())) > 1 else {}


def scope_labels(pos: PartOfSpeech) -> dict[Word, str]:
    """The scopes of the model-labelled shifters. Negation and degree words have other kinds of scope."""
    scopes = {
        word: " ".join(sorted({each.text for each in record.assertions if each.attribute is Attribute.SCOPE}))
        for word, record in package_records().items()
        if word.pos is pos and not record.value(Attribute.MODIFIER)
    }
    return {word: each for word, each in scopes.items() if each}
