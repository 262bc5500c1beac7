"""What the shifter experiments share: the gold standard, its folds, and the features and models, each made once."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sklearn.model_selection import StratifiedKFold

from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.systems import System, encoder_problem
from sentilemon.builder.shifters.article import ArticleFeatures
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Origin, Task, has_both_classes, require_both_classes, sampled, without
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.evaluation.splits import Split, split_labels
from sentilemon.lexicon.model import PartOfSpeech, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

FOLDS = 10


class GoldStandard:
    """The randomly sampled words of a task, which are the only ones tested on."""

    def __init__(self, task: Task, corpus: "Corpus | None", shuffles: int, plots: Path | None) -> None:
        self.task, self.corpus, self.shuffles, self.plots = task, corpus, shuffles, plots
        sample = sampled(task.labels)
        groups = {pos: {word: label for word, label in sample.items() if word.pos is pos} for pos in PartOfSpeech}
        usable = {pos: group for pos, group in groups.items() if has_both_classes(group, FOLDS)}
        if not usable:
            require_both_classes(max(groups.values(), key=len), "The gold labels of each part of speech", FOLDS)
        self.labels = {word: label for group in usable.values() for word, label in group.items()}
        self.words = {pos: list(group) for pos, group in usable.items()}
        words = [*task.labels, *(record.word for record in task.candidates)]
        self.features = ArticleFeatures(task.dictionary, words, Resources(task.dictionary.wordnet, corpus))
        self.notes = self.features.omissions() + [
            f"The subset {pos} is left out: {FOLDS} folds need {FOLDS} words of each class."
            for pos, group in groups.items()
            if group and pos not in usable
        ]
        # The article's verb lexicon: its gold standard, and the verbs that it bootstrapped and verified.
        self.verb_lexicon = {
            word for word, label in task.labels.items() if label.shifts and label.origin is not Origin.SENSE_LEXICON
        }

    @cached_property
    def system(self) -> System:
        if problem := encoder_problem():
            self.notes.append(f"`lexical` stands in for `default`: {problem}")
        return System.LEXICAL if problem else System.DEFAULT

    @cached_property
    def space(self) -> FeatureSpace:
        return FeatureSpace(self.task.dictionary, self.task.labels, self.system is System.DEFAULT)

    @cached_property
    def model(self) -> ShifterModel:
        """Quick to fit to most of the task's labels."""
        return warm_started(self.space, self.task.labels)

    def truth(self, words: Iterable[Word]) -> list[bool]:
        return [self.task.labels[word].shifts for word in words]

    def folds(self, labels: Mapping[Word, object], shuffle: int = 0) -> list[Split]:
        """Each tests on a tenth of each part of speech's shifters and non-shifters, and trains on other `labels`."""
        strata = {word: f"{word.pos} {label.shifts}" for word, label in self.labels.items()}
        return [
            Split(without(labels, test), dict(zip(test, self.truth(test), strict=True)))
            for _, test in stratified_folds(strata, shuffle)
        ]


def warm_started(space: FeatureSpace, labels: Mapping[Word, object]) -> ShifterModel:
    return ShifterModel(space, warm_start=ShifterModel(space).fit(labels, labels.values()))


def stratified_folds(labels: Mapping[Word, Hashable], shuffle: int) -> Iterable[Split]:
    return split_labels(labels, StratifiedKFold(FOLDS, shuffle=True, random_state=shuffle))
