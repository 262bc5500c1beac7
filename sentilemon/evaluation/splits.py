"""Split labelled words, and cross-validate any classifier on the splits."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import correlation, fmean, mode
from typing import Any, NamedTuple

import numpy as np

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.kernels import Floats
from sentilemon.evaluation.metrics import calibration_error, classification_scores
from sentilemon.lexicon.model import Word


class Split(NamedTuple):
    training: Mapping[Word, Any]  # what the classifier is given
    test: Mapping[Word, Hashable]  # the classes that it should predict


def split_labels(
    labels: Mapping[Word, Hashable],
    splitter: Any,
    *,
    group: Callable[[Word], Hashable] | None = None,
    is_scored: Callable[[Word], bool] | None = None,
) -> Iterator[Split]:
    """The splits of one of scikit-learn's splitters. Words of one `group` stay on one side.

    A word that is not scored is left out of the test side, but may be trained on.
    """
    words = list(labels)
    groups = list(map(group, words)) if group else None
    for rows in splitter.split(np.zeros(len(words)), list(labels.values()), groups):
        training, test = ([words[row] for row in side] for side in rows)
        yield Split(*({word: labels[word] for word in side} for side in (training, filter(is_scored, test))))


class Prediction(NamedTuple):
    word: Word
    truth: Any
    guess: Any
    probabilities: Mapping[Hashable, float]


@dataclass(frozen=True)
class Trial:
    """One classifier's predictions for the test words of each split."""

    splits: Sequence[Sequence[Prediction]]

    def where(self, wanted: Callable[[Word], bool]) -> "Trial":
        kept = ([each for each in split if wanted(each.word)] for split in self.splits)
        return Trial([split for split in kept if split])

    @property
    def predictions(self) -> list[Prediction]:
        return [prediction for split in self.splits for prediction in split]

    @property
    def split_size(self) -> int:
        return round(fmean(map(len, self.splits)))

    @property
    def scores(self) -> dict[str, float]:
        """Those of all splits' predictions, pooled."""
        return _scores(self.predictions)

    @property
    def scores_by_split(self) -> list[dict[str, float]]:
        return list(map(_scores, self.splits))

    @property
    def macro_f1s(self) -> list[float]:
        return [scores["macro_f1"] for scores in self.scores_by_split]

    @property
    def calibration_error(self) -> float:
        """How far the stated probability of being right is from the share that is."""
        is_right = [each.guess == each.truth for each in self.predictions]
        return calibration_error(is_right, [max(each.probabilities.values()) for each in self.predictions])

    @property
    def numeric_scores(self) -> dict[str, float]:
        """For classes that are numbers: how near the expected value comes, and how near a constant would."""
        truth = [float(each.truth) for each in self.predictions]
        means = [
            round(sum(float(str(number)) * share for number, share in each.probabilities.items()), 1)
            for each in self.predictions
        ]
        return {
            "mean_error": float(np.abs(np.subtract(truth, means)).mean()),
            "mean_error_of_the_mean": float(np.abs(np.subtract(truth, fmean(truth))).mean()),
            "correlation": correlation(truth, means),
        }


def cross_validate(model: Classifier, splits: Iterable[Split], *, with_probabilities: bool = True) -> Trial:
    """Fit `model` anew for each split. Leave the probabilities out where they cost more fits, as an SVM's do."""
    predicted = []
    for training, test in splits:
        model.fit(training, training.values())
        words = list(test)
        rows = model.predict_proba(words) if with_probabilities else np.empty((len(words), 0))
        guesses = model.decide(words, rows) if with_probabilities else model.predict(words)
        probabilities = (dict(zip(model.classes_, row, strict=False)) for row in rows.tolist())
        predicted.append(list(map(Prediction, words, test.values(), guesses, probabilities)))
    return Trial(predicted)


def _scores(predictions: Sequence[Prediction]) -> dict[str, float]:
    return classification_scores([each.truth for each in predictions], [each.guess for each in predictions])


class Majority(Classifier):
    """The baseline that always gives the commonest label of a word's `group`."""

    def __init__(self, group: Callable[[Word], Hashable] = lambda _: None) -> None:
        self._group = group

    def _fit(self, labels: dict[Word, Any]) -> None:
        groups = defaultdict(list)
        for word, label in labels.items():
            groups[self._group(word)].append(label)
        self.classes_ = sorted(set(labels.values()))
        self._commonest = {group: mode(sorted(own)) for group, own in groups.items()}

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return np.array(
            [[each == self._commonest[self._group(word)] for each in self.classes_] for word in words], float
        )
