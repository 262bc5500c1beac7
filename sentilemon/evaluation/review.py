"""`evaluate review`: play the loop of scoring, checking and retraining, with known labels as the reviewer."""

import logging
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.article import ArticleFeatures, ShifterSvm
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Label, Origin, read_task, require_both_classes
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.evaluation.plots import draw_lines
from sentilemon.evaluation.reports import Measure, Report, Result
from sentilemon.lexicon.model import PartOfSpeech, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)
Curves = Sequence[Sequence[int]]  # one a run

_TARGET = 90  # percent of the shifters
_PERCENTS = (50, 75, _TARGET, 95)
_PLOTTED_STEPS = 50

Answers = Mapping[Word, bool]
# From the answers about the random seeds and about the words checked since, to a score for each of the given words.
Scorer = Callable[[Answers, Answers, Sequence[Word]], Iterable[float]]

_BATCH_GROWTH = 0.1  # a batch is as large as the seed set, or this share of the words checked so far
_RETRAINED_SHARE = 0.4  # of all words; the last model ranks the rest


class Strategy(NamedTuple):
    """Check `seeds` random words, and then the rest by descending score. Without a scorer the order stays random."""

    name: str
    scorer: Scorer | None = None
    seeds: int = 0
    retrains: bool = False
    legend: str | None = None  # its name in the plot, if it is drawn


_BLIND = Strategy("blind order", legend="blind order")


def checking_order(strategy: Strategy, words: Iterable[Word], ask: Callable[[Word], bool], run: int) -> list[Word]:
    """Every word, in the order in which it is checked. `ask` is the reviewer, and the only way to a label."""
    waiting = sorted(words)
    random.Random(run).shuffle(waiting)
    if strategy.scorer is None:
        return waiting
    last_retraining = _RETRAINED_SHARE * len(waiting) if strategy.retrains else 0
    seeds: dict[Word, bool] = {}
    while waiting and (len(seeds) < strategy.seeds or len(set(seeds.values())) < 2):
        word = waiting.pop(0)
        seeds[word] = ask(word)
    later: dict[Word, bool] = {}
    while waiting:
        scores = dict(zip(waiting, strategy.scorer(seeds, later, waiting), strict=True))
        waiting = sorted(waiting, key=scores.__getitem__, reverse=True)
        checked = len(seeds) + len(later)
        size = max(len(seeds), int(_BATCH_GROWTH * checked)) if checked < last_retraining else len(waiting)
        later |= {word: ask(word) for word in waiting[:size]}
        waiting = waiting[size:]
    return [*seeds, *later]


def found_curve(strategy: Strategy, truth: Answers, run: int) -> list[int]:
    """The shifters found after 0, 1, 2, ... checks. Seeds are checks too."""
    order = checking_order(strategy, truth, truth.__getitem__, run)
    return list(accumulate((truth[word] for word in order), initial=0))


def checks_to_find(curve: Sequence[int], percent: int) -> int:
    return curve.index(math.ceil(curve[-1] * percent / 100))


def evaluate_review(inputs: Inputs, corpus: "Corpus | None", system: System, runs: int, plots: Path | None) -> Report:
    task, gold = read_task(inputs), next(iter(inputs.seeds), None)
    labels = {word: label for word, label in task.labels.items() if gold or word.pos is PartOfSpeech.VERB}
    require_both_classes(labels, "The labels")
    truth = {word: label.shifts for word, label in labels.items()}
    space = FeatureSpace(task.dictionary, sorted(truth), system is System.DEFAULT, corpus)
    features = ArticleFeatures(task.dictionary, space.words, Resources(task.dictionary.wordnet, corpus))

    curves = {}
    for strategy in _strategies(space, features, system):
        log.info("Simulating: %s", strategy.name)
        curves[strategy] = [found_curve(strategy, truth, run) for run in range(runs)]
    if plots:
        _plot({each.legend: own for each, own in curves.items() if each.legend}, plots)
    subset = gold.name if gold else "verbs"
    results = [
        Result("Checks to find a share of the shifters", each.name, subset, len(truth), _measures(own, curves[_BLIND]))
        for each, own in curves.items()
    ]
    notes = [
        f"{sum(truth.values()):,} of the words are shifters. Seeds count as checks. Runs averaged: {runs}.",
        f"The first SVM reimplements the article's method. `{system}` alone is that system, retrained between batches.",
    ]
    return Report(results, notes + features.omissions())


def _strategies(space: FeatureSpace, features: ArticleFeatures, system: System) -> list[Strategy]:
    """No label is in reach here: a scorer learns from the answers that it is handed."""

    def svm(seeds: Answers, later: Answers, words: Sequence[Word]) -> Iterable[float]:
        return ShifterSvm(features, "T+G").fit(*_training(seeds, later)).decision_function(words)

    def model(seeds: Answers, later: Answers, words: Sequence[Word]) -> Iterable[float]:
        return ShifterModel(space).fit(*_training(seeds, later)).predict_proba(words)[:, 1]

    # The article samples 2,000 of 10,581 verbs. A short list gets as large a share.
    many = min(2000, len(space.words) // 5)
    few = min(many, max(20, many // 20))
    return [
        _BLIND,
        Strategy(f"SVM, one pass, {many} seeds", svm, many, legend="the article's single pass"),
        Strategy(f"{system}, one pass, {many} seeds", model, many),
        Strategy(f"{system}, one pass, {many // 4} seeds", model, many // 4),
        Strategy("SVM, retrained", svm, few, retrains=True),
        Strategy(system.value, model, few, retrains=True, legend="retraining between batches"),
    ]


def _training(seeds: Answers, later: Answers) -> tuple[list[Word], list[Label]]:
    groups = {Origin.SAMPLED: seeds, Origin.PROPOSED: later}
    return [*seeds, *later], [Label(shifts, origin) for origin, each in groups.items() for shifts in each.values()]


def _measures(curves: Curves, blind: Curves) -> dict[str, Measure]:
    at_target = [checks_to_find(curve, _TARGET) for curve in curves]
    return {
        **{f"checks_{each}": round(fmean(checks_to_find(curve, each) for curve in curves)) for each in _PERCENTS},
        f"fewest_{_TARGET}": min(at_target),
        f"most_{_TARGET}": max(at_target),
        f"percent_of_blind_{_TARGET}": 100 * fmean(at_target) / fmean(checks_to_find(each, _TARGET) for each in blind),
    }


def _plot(curves: Mapping[str, Curves], folder: Path) -> None:
    lines = {}
    for name, runs in curves.items():
        means = [fmean(found) for found in zip(*runs, strict=True)]
        steps = (round((len(means) - 1) * step / _PLOTTED_STEPS) for step in range(_PLOTTED_STEPS + 1))
        lines[name] = {float(checks): means[checks] for checks in steps}
    draw_lines(folder / "review-loop.svg", {"Simulated review": lines}, "words checked", "shifters found")
