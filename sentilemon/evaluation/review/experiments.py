"""`evaluate review`: how many words each way of working checks before it has found the shifters."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from sentilemon.builder.plots import draw_lines
from sentilemon.builder.results import Measure, Report, Result
from sentilemon.builder.shifters.article import ArticleFeatures, Svm
from sentilemon.builder.shifters.choices import System
from sentilemon.builder.shifters.labels import Label, Origin, require_both_classes
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.resources import Resources, article_resources, corpus_resources
from sentilemon.builder.shifters.space import Space
from sentilemon.builder.shifters.task import read_task
from sentilemon.errors import InputError
from sentilemon.evaluation.review.simulation import Answers, Strategy, checks_to_find, found_curve
from sentilemon.lexicon.model import PartOfSpeech, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)
Curves = Sequence[Sequence[int]]  # one a run

_BLIND = Strategy("blind order", legend="blind order")
_TARGET = 90  # percent of the shifters
_PERCENTS = (50, 75, _TARGET, 95)
_PLOTTED_STEPS = 50


def evaluate_review(
    gold: Path | None, wordnet_spec: str | None, corpus: "Corpus | None", system: System, runs: int, plots: Path | None
) -> Report:
    if system is System.SVM:
        raise InputError("The SVM is always simulated. Give --system default or lexical.")
    task = read_task([gold] if gold else [], None, wordnet_spec, with_decisions=False)
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    labels = {word: label for word, label in task.labels.items() if gold or word.pos is PartOfSpeech.VERB}
    require_both_classes(labels, "The labels")
    truth = {word: label.shifts for word, label in labels.items()}
    dictionary, wordnet = task.dictionary, task.dictionary.wordnet
    resources = article_resources(wordnet, corpus)
    usage = corpus_resources(wordnet, corpus) if corpus else None
    space = Space(dictionary, sorted(truth), system is System.DEFAULT, usage)

    curves = {}
    for strategy in _strategies(space, resources, system):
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
        f"The first SVM is the article's method. `{system}` alone is that system, retrained between batches.",
    ]
    return Report(results, notes + resources.notes)


def _strategies(space: Space, resources: Resources, system: System) -> list[Strategy]:
    """No label is in reach here: a scorer learns from the answers that it is handed."""
    features = ArticleFeatures(space.dictionary, space.words, resources)

    def svm(seeds: Answers, later: Answers, words: Sequence[Word]) -> Iterable[float]:
        return Svm(features, _labels(seeds, later), "T+G").margins(words)

    def model(seeds: Answers, later: Answers, words: Sequence[Word]) -> Iterable[float]:
        return ShifterModel(space, _labels(seeds, later)).probabilities(words)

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


def _labels(seeds: Answers, later: Answers) -> dict[Word, Label]:
    groups = {Origin.SAMPLED: seeds, Origin.PROPOSED: later}
    return {word: Label(shifts, origin) for origin, answers in groups.items() for word, shifts in answers.items()}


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
