"""What the experiments share: the gold standard, its folds, and the features and models, each made once."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sklearn.model_selection import StratifiedKFold

from sentilemon.builder.learning import encoder
from sentilemon.builder.shifters.article import ArticleFeatures
from sentilemon.builder.shifters.choices import System
from sentilemon.builder.shifters.labels import Origin, has_both_classes, require_both_classes, sampled
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.resources import article_resources
from sentilemon.builder.shifters.space import Space
from sentilemon.builder.shifters.task import Task
from sentilemon.lexicon.model import PartOfSpeech, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

FOLDS = 10


class Bench:
    def __init__(self, task: Task, corpus: "Corpus | None", shuffles: int, plots: Path | None) -> None:
        self.task, self.corpus, self.shuffles, self.plots = task, corpus, shuffles, plots
        sample = sampled(task.labels)
        groups = {pos: {word: label for word, label in sample.items() if word.pos is pos} for pos in PartOfSpeech}
        usable = {pos: group for pos, group in groups.items() if has_both_classes(group, FOLDS)}
        if not usable:
            require_both_classes(max(groups.values(), key=len), "The gold labels of each part of speech", FOLDS)
        self.gold = {word: label for group in usable.values() for word, label in group.items()}
        self.words = {pos: list(group) for pos, group in usable.items()}
        self.resources = article_resources(task.dictionary.wordnet, corpus)
        self.notes = self.resources.notes + [
            f"The subset {pos} is left out: {FOLDS} folds need {FOLDS} words of each class."
            for pos, group in groups.items()
            if group and pos not in usable
        ]
        self.system = System.DEFAULT if encoder.is_installed() else System.LEXICAL
        if self.system is System.LEXICAL:
            self.notes.append(f"`lexical` stands in for `default`, which needs the extra: {encoder.INSTALL_HINT}")
        # The article's verb lexicon: its gold standard, and the verbs that it bootstrapped and verified.
        self.verb_lexicon = {
            word for word, label in task.labels.items() if label.shifts and label.origin is not Origin.SENSE_LEXICON
        }

    @cached_property
    def features(self) -> ArticleFeatures:
        words = [*self.task.labels, *(record.word for record in self.task.candidates)]
        return ArticleFeatures(self.task.dictionary, words, self.resources)

    @cached_property
    def space(self) -> Space:
        return Space(self.task.dictionary, self.task.labels, self.system is System.DEFAULT)

    @cached_property
    def model(self) -> ShifterModel:
        """Has seen every label, so an experiment asks for it `without` the words that it tests on."""
        return ShifterModel(self.space, self.task.labels)

    def truth(self, words: Sequence[Word]) -> list[bool]:
        return [self.task.labels[word].shifts for word in words]

    def folds(self, shuffle: int = 0) -> list[list[Word]]:
        """The test words of each fold: a tenth of each part of speech's shifters and non-shifters."""
        strata = [f"{word.pos} {label.shifts}" for word, label in self.gold.items()]
        return stratified_folds(list(self.gold), strata, shuffle)


def stratified_folds(words: Sequence[Word], strata: Sequence[Hashable], shuffle: int) -> list[list[Word]]:
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=shuffle).split(strata, strata)
    return [[words[place] for place in test] for _, test in splits]
