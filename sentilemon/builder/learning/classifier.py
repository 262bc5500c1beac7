"""The interface of every model, which is that of scikit-learn with words as the samples, and the articles' SVM."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.svm import LinearSVC

from sentilemon.builder.learning.kernels import Floats
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, Value, Word
from sentilemon.lexicon.records import Source


class Classifier(ABC):
    """`model.fit(words, labels).predict_proba(others)` has a row for each word and a column for each of `classes_`."""

    classes_: Sequence[Any]

    def fit(self, words: Iterable[Word], labels: Iterable[Any]) -> Self:
        self._fit(dict(zip(words, labels, strict=True)))
        return self

    @abstractmethod
    def _fit(self, labels: dict[Word, Any]) -> None: ...

    @abstractmethod
    def predict_proba(self, words: Sequence[Word]) -> Floats: ...

    def predict(self, words: Sequence[Word]) -> list[Any]:
        return self.decide(words, self.predict_proba(words))

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[Any]:
        """Each word's class, for a caller that has the probabilities already. A tie goes to the earlier class."""
        return [self.classes_[column] for column in probabilities.argmax(axis=1)]


class Svm(Classifier):
    """A linear SVM on `features`. A positive margin means the second of `classes`.

    Without `cost` it takes SVM-light's default. Its probabilities only squash the margin, and are not calibrated.
    """

    def __init__(
        self,
        features: Callable[[Sequence[Word]], sparse.csr_array],
        classes: Sequence[Any],
        cost: float | None = None,
        **options: Any,
    ) -> None:
        self._features, self.classes_, self._cost, self._options = features, classes, cost, options

    def _fit(self, labels: dict[Word, Any]) -> None:
        matrix = self._features(list(labels))
        cost = self._cost or 1 / max(matrix.power(2).sum(axis=1).mean(), 1e-9)
        self._svm = LinearSVC(C=cost, max_iter=100_000, random_state=0, **self._options)
        self._svm.fit(matrix, [label == self.classes_[1] for label in labels.values()])

    def decision_function(self, words: Sequence[Word]) -> Floats:
        return np.asarray(self._svm.decision_function(self._features(words)))

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return two_columns(expit(2 * self.decision_function(words)))


def two_columns(second: Floats) -> Floats:
    """What `predict_proba` returns, given the probabilities of the second of two classes."""
    return np.column_stack([1 - second, second])


def mean_value(model: Classifier, words: Sequence[Word]) -> list[float]:
    """For classes that are numbers: each word's expected value, to one decimal."""
    return [round(mean, 1) for mean in (model.predict_proba(words) @ np.array(model.classes_, float)).tolist()]


def predicted(
    model: Source, attribute: Attribute, value: Value, probability: float | None, reason: str | None = None
) -> Assertion:
    rounded = None if probability is None else round(float(probability), 3)
    return Assertion(attribute, value, Evidence.PREDICTED, model.id, rounded, reason)
