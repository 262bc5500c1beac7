"""The article's protocol (section 5.4): ten random splits, each with 20% of the expressions for training."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, mode, stdev
from typing import NamedTuple

from sklearn.model_selection import GroupShuffleSplit

from sentilemon.builder.learning.draws import draw
from sentilemon.builder.measures import calibration_error
from sentilemon.builder.results import Measure, classification_scores
from sentilemon.builder.sources.variants import family_key
from sentilemon.builder.views.dictionary import kind_of
from sentilemon.builder.views.learner import Chances, Labels, Learner, likeliest
from sentilemon.lexicon.model import Word

SPLITS = 10
TRAINING_SHARE = 0.2
_FEWEST_FAMILIES = 20


def is_development(word: Word) -> bool:
    """The third of the package's labels on which settings were chosen. No reported score is computed on it."""
    return draw(family_key(word.lemma))[-1] % 3 == 0


@dataclass(frozen=True)
class Majority:
    """A `Learner` that always gives the commonest label among those of `population` that it is shown."""

    population: Container[Word]

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        return [{mode(label for word, label in labels.items() if word in self.population): 1.0}] * len(words)


class Verdict(NamedTuple):
    word: Word
    truth: str
    chances: Chances

    @property
    def guess(self) -> str:
        return likeliest(self.chances)


@dataclass(frozen=True)
class Trial:
    """One system's verdicts on each split's test words."""

    splits: Sequence[Sequence[Verdict]]

    def of_kind(self, kind: str) -> "Trial":
        kept = ([verdict for verdict in split if kind_of(verdict.word) == kind] for split in self.splits)
        return Trial([split for split in kept if split])

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for split in self.splits for verdict in split]

    @property
    def size(self) -> int:
        return round(fmean(map(len, self.splits)))

    @property
    def macro_f1s(self) -> list[float]:
        return [scores["macro_f1"] for scores in self._scores()]

    @property
    def calibration_error(self) -> float:
        """How far the stated chance of being right is from the share that is."""
        is_right = [each.guess == each.truth for each in self.verdicts]
        return calibration_error(is_right, [max(each.chances.values()) for each in self.verdicts])

    def measures(self) -> dict[str, Measure]:
        scores = self._scores()
        means: dict[str, Measure] = {name: fmean(split[name] for split in scores) for name in scores[0]}
        return means | {"f1_deviation": stdev(self.macro_f1s) if len(scores) > 1 else None}

    def _scores(self) -> list[dict[str, float]]:
        return [
            classification_scores([each.truth for each in split], [each.guess for each in split])
            for split in self.splits
        ]


@dataclass(frozen=True)
class Protocol:
    """`gold` is split. `background`, which shares no word with it, is known in every split."""

    gold: Labels
    background: Labels
    is_scored: Callable[[Word], bool] = lambda _: True

    def splits(self, training_share: float = TRAINING_SHARE) -> Iterable[tuple[Labels, list[Word]]]:
        """The labels to learn from, and the words to test on. Variants of an expression stay on one side."""
        words = sorted(self.gold)
        families = [family_key(word.lemma) for word in words]
        shuffle = GroupShuffleSplit(SPLITS, train_size=training_share, random_state=0)
        for training, test in shuffle.split(words, groups=families):
            seeds = {words[row]: self.gold[words[row]] for row in training}
            yield {**self.background, **seeds}, [words[row] for row in test if self.is_scored(words[row])]

    def can_train_on(self, training_share: float = TRAINING_SHARE) -> bool:
        """Whether every split has both views to learn from."""
        return len({family_key(word.lemma) for word in self.gold}) >= _FEWEST_FAMILIES and all(
            len({view for word, view in labels.items() if word in self.gold}) > 1
            for labels, _ in self.splits(training_share)
        )

    def run(self, learner: Learner, training_share: float = TRAINING_SHARE) -> Trial:
        return Trial(
            [
                list(map(Verdict, words, map(self.gold.__getitem__, words), learner.predict(labels, words)))
                for labels, words in self.splits(training_share)
            ]
        )
