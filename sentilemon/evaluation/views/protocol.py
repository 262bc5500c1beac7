"""The article's protocol (section 5.4): ten random splits, each with 20% of the expressions for training."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import stdev

from sklearn.model_selection import GroupShuffleSplit

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import kind_of
from sentilemon.builder.sources.sampling import stable_hash
from sentilemon.builder.sources.variants import family_key
from sentilemon.builder.views.labels import Labels
from sentilemon.evaluation.metrics import mean_scores
from sentilemon.evaluation.reports import Measure
from sentilemon.evaluation.splits import Majority, Split, Trial, cross_validate, split_labels
from sentilemon.lexicon.model import Word

SPLITS = 10
TRAINING_SHARE = 0.2
_FEWEST_FAMILIES = 20


def family(word: Word) -> str:
    return family_key(word.lemma)


def is_held_out(word: Word) -> bool:
    """Settings were chosen on a third of the package's labels. Scores are computed on the other two."""
    return stable_hash(family(word))[-1] % 3 != 0


@dataclass(frozen=True)
class Protocol:
    """`gold` is split. `background`, which shares no word with it, is known in every split."""

    gold: Labels
    background: Labels
    held_out_only: bool = False

    def is_scored(self, word: Word) -> bool:
        return not self.held_out_only or is_held_out(word)

    def splits(self, training_share: float = TRAINING_SHARE) -> Iterator[Split]:
        """Variants of an expression stay on one side."""
        shuffle = GroupShuffleSplit(SPLITS, train_size=training_share, random_state=0)
        for seeds, test in split_labels(
            dict(sorted(self.gold.items())), shuffle, group=family, is_scored=self.is_scored
        ):
            yield Split({**self.background, **seeds}, test)

    def can_train_on(self, training_share: float = TRAINING_SHARE) -> bool:
        """Whether every split has both views to learn from."""
        return len(set(map(family, self.gold))) >= _FEWEST_FAMILIES and all(
            len({view for word, view in labels.items() if word in self.gold}) > 1
            for labels, _ in self.splits(training_share)
        )

    def run(self, model: Classifier, training_share: float = TRAINING_SHARE) -> Trial:
        return cross_validate(model, self.splits(training_share))

    def majority(self) -> Majority:
        return Majority(lambda word: word in self.gold)


def measures(trial: Trial) -> dict[str, Measure]:
    """The means over the splits."""
    deviation = stdev(trial.macro_f1s) if len(trial.splits) > 1 else None
    return {**mean_scores(trial.scores_by_split), "f1_deviation": deviation}


def of_kind(trial: Trial, kind: str) -> Trial:
    return trial.where(lambda word: kind_of(word) == kind)
