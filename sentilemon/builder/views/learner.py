"""What all view systems have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from sentilemon.builder.views.dictionary import is_expression
from sentilemon.errors import InputError
from sentilemon.lexicon.model import View, Word

Labels = Mapping[Word, str]
Chances = dict[str, float]  # each label's probability


class Learner(Protocol):
    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        """Learn from `labels`, which hold at least two different values, and judge each of `words`."""


def likeliest(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


def chances_of(classifier: Any, features: Any) -> list[Chances]:
    """The predictions of a fitted scikit-learn classifier."""
    classes = classifier.classes_.tolist()
    return [dict(zip(classes, row, strict=True)) for row in classifier.predict_proba(features).tolist()]


def view_chances(speaker_probabilities: Iterable[float]) -> list[Chances]:
    """At even odds the speaker view, which is the commoner one, is the likeliest."""
    return [{View.SPEAKER.value: float(each), View.ACTOR.value: 1 - float(each)} for each in speaker_probabilities]


def expression_seeds(labels: Labels) -> Labels:
    """The article's supervised systems learn from expressions, and use single words only as features."""
    seeds = {word: view for word, view in labels.items() if is_expression(word)}
    if len(set(seeds.values())) < 2:
        raise InputError("The article's classifiers need verbal expressions of both views among the seeds.")
    return seeds
