"""Section 5: the ranked features, cross-validation of every classifier on the gold standard, and learning curves."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from sentilemon.builder.learning.classifier import Classifier, two_columns
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.article import ShifterSvm
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Labels, Origin, has_both_classes, without
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.evaluation.metrics import calibration_error, mean_p, mean_scores, percent, reliability
from sentilemon.evaluation.plots import draw_lines
from sentilemon.evaluation.reports import Result
from sentilemon.evaluation.shifters.gold import FOLDS, GoldStandard, warm_started
from sentilemon.evaluation.splits import Majority, Split, Trial, cross_validate
from sentilemon.lexicon.model import PartOfSpeech, Word

_RANKS = (20, 50, 100, 250)
_SVM_GROUPS = ("T", "G", "T+G", "T+G+V")
_TRAINING_SHARES = (10, 20, 40, 60, 90)  # percent of the gold standard

Shuffles = Sequence[Sequence[Split]]  # the folds of each
Runs = dict[str, list[Trial]]  # by system, a trial for each shuffle


def ranked_features(gold: GoldStandard) -> Iterator[Result]:
    rankings = gold.features.rankings[PartOfSpeech.VERB] if PartOfSpeech.VERB in gold.words else {}
    for feature, ranking in rankings.items():
        hits = gold.truth(word for word in ranking if word in gold.labels)
        measures = {f"precision_at_{rank}": percent(hits[:rank]) if len(hits) >= rank else None for rank in _RANKS}
        measures["precision"] = percent(hits)
        yield Result("Ranked features (section 5.1)", feature, "retrieved verbs", len(hits), measures)


def cross_validation(gold: GoldStandard) -> Iterator[Result]:
    def shuffles(labels: Mapping[Word, object]) -> Shuffles:
        return [gold.folds(labels, shuffle) for shuffle in range(gold.shuffles)]

    values = dict(zip(gold.labels, gold.truth(gold.labels), strict=True))
    on_gold = shuffles(gold.labels)
    article = _run({"majority": Majority(lambda word: word.pos)}, shuffles(values))
    article |= _run(_article_systems(gold), on_gold)
    ours = _our_runs(gold, on_gold, shuffles(gold.task.labels))
    for pos, words in gold.words.items():
        runs = _tested_on(pos, article | ours)
        scores = {name: mean_scores([trial.scores for trial in trials]) for name, trials in runs.items()}
        best = max((name for name in runs if name in article), key=lambda name: scores[name]["macro_f1"])
        for previous, name in zip([None, *runs], runs, strict=False):
            measures = scores[name]
            for column, other in (("p_previous", previous), ("p_verblex", "VerbLex"), ("p_best_of_article", best)):
                if other in runs and other != name:
                    measures[column] = mean_p(runs[name][0].macro_f1s, runs[other][0].macro_f1s)
            if name in ours:
                measures["calibration_error"] = fmean(calibration_error(*_outcomes(trial)) for trial in runs[name])
            yield Result("Ten-fold cross-validation (section 5.2)", name, pos, len(words), measures)
    gold.notes.append(
        f"Scores are means of {gold.shuffles} shuffle(s). p is from a paired permutation test on the first one's "
        f"{FOLDS} folds, so it is at least about 0.002. The article's systems are reimplementations."
    )
    if gold.plots:
        trials = {str(pos): _tested_on(pos, ours)[gold.system][0] for pos in gold.words}
        panels = {pos: {str(gold.system): reliability(*_outcomes(trial))} for pos, trial in trials.items()}
        draw_lines(gold.plots / "shifter-reliability.svg", panels, "probability", "share of shifters", diagonal=True)


def learning_curves(gold: GoldStandard) -> Iterator[Result]:
    systems = _article_systems(gold) | {f"{gold.system}, gold only": ShifterModel(gold.space)}
    curves: dict[str, dict[str, dict[float, float]]] = defaultdict(lambda: defaultdict(dict))
    for share in _TRAINING_SHARES:
        splits = [Split(_training_part(split, share), split.test) for split in gold.folds(gold.labels)]
        if all(has_both_classes(split.training) for split in splits):
            runs = _run(systems, [splits])
            for pos in gold.words:
                for name, (trial,) in _tested_on(pos, runs).items():
                    curves[pos][name][share] = trial.scores["macro_f1"]
    for subset, lines in curves.items():
        for name, curve in lines.items():
            points = {f"macro_f1_at_{share}": f1 for share, f1 in curve.items()}
            size = len(gold.words[PartOfSpeech(subset)])
            yield Result("Learning curves, by percent trained on (section 5.3)", name, f"{subset} curve", size, points)
    if gold.plots:
        draw_lines(gold.plots / "shifter-learning-curves.svg", curves, "training data, % of gold", "macro-F1")


class _Untrained(Classifier):
    """Answers that were found without the labels that are tested on. It gives None for a word without one."""

    classes_ = (False, True)

    def __init__(self, answers: Iterable[tuple[Word, Any]]) -> None:
        self._answers = {word: bool(shifts) for word, shifts in answers}

    def _fit(self, labels: dict[Word, Any]) -> None:
        pass

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return two_columns(np.array([self._answers.get(word, 0.5) for word in words], float))

    def predict(self, words: Sequence[Word]) -> list[bool | None]:
        return [self._answers.get(word) for word in words]


def _article_systems(gold: GoldStandard) -> dict[str, Classifier]:
    """Label propagation needs no label at all, and VerbLex none of the part of speech that it answers for."""
    propagated: list[tuple[Word, Any]] = []
    for words in gold.words.values():
        if (shifts := gold.features.propagate(words)) is not None:
            propagated += zip(words, shifts, strict=True)
    by_verbs = gold.features.verblex(list(gold.labels), gold.verb_lexicon)
    return {
        "label propagation": _Untrained(propagated),
        "VerbLex": _Untrained(zip(gold.labels, by_verbs, strict=True)),
        **{f"SVM {groups}": ShifterSvm(gold.features, groups, gold.verb_lexicon) for groups in _SVM_GROUPS},
    }


def _our_runs(gold: GoldStandard, on_gold: Shuffles, on_all: Shuffles) -> Runs:
    dictionary, labels, name = gold.task.dictionary, gold.task.labels, str(gold.system)
    runs: Runs = {}

    def run(system: str, model: ShifterModel, shuffles: Shuffles) -> None:
        runs[system] = [cross_validate(model, folds) for folds in shuffles]

    if gold.system is System.DEFAULT:
        run(System.LEXICAL, warm_started(FeatureSpace(dictionary, labels, use_encoder=False), labels), on_all)
    if len(labels) > len(gold.labels):
        run(f"{name}, gold only", warm_started(gold.space, gold.labels), on_gold)
        gold.notes.append(
            f"The SVMs and `gold only` learn from the gold standard. The other rows of `{name}` and `lexical` "
            "also learn from other words' verified labels. A test word's labels are hidden in every source."
        )
    if any(label.origin is Origin.PROPOSED for label in labels.values()):
        run(f"{name}, strict", gold.model, [[_strict(gold, split) for split in folds] for folds in on_all])
        gold.notes.append(
            "`strict` also hides a test word's bootstrapped synonyms, since its own label may have got them proposed."
        )
    run(name, gold.model, on_all)
    if gold.corpus:
        space = FeatureSpace(dictionary, labels, gold.system is System.DEFAULT, gold.corpus)
        run(f"{name}, with corpus", warm_started(space, labels), on_all)
    return runs


def _run(systems: Mapping[str, Classifier], shuffles: Shuffles) -> Runs:
    return {
        name: [cross_validate(model, folds, with_probabilities=False) for folds in shuffles]
        for name, model in systems.items()
    }


def _tested_on(pos: PartOfSpeech, runs: Runs) -> Runs:
    """The verb lexicon holds the gold verbs, so whatever uses it is not tested on verbs."""
    barred = ("VerbLex", "SVM T+G+V") if pos is PartOfSpeech.VERB else ()
    own = {name: [trial.where(lambda word: word.pos is pos) for trial in trials] for name, trials in runs.items()}
    return {name: each for name, each in own.items() if name not in barred and each[0].splits[0][0].guess is not None}


def _outcomes(trial: Trial) -> tuple[list[bool], list[float]]:
    """Whether each word shifts, and the probability that it was given."""
    return [each.truth for each in trial.predictions], [each.probabilities[True] for each in trial.predictions]


def _strict(gold: GoldStandard, split: Split) -> Split:
    labels, meanings = gold.task.labels, gold.task.dictionary.meanings
    synonyms = (word._replace(lemma=lemma) for word in split.test for each in meanings(word) for lemma in each.lemmas)
    proposed = (word for word in synonyms if word in labels and labels[word].origin is Origin.PROPOSED)
    return Split(without(split.training, proposed), split.test)


def _training_part(split: Split, share: int) -> Labels:
    """`share` percent of each class of each part of speech. A larger share holds the smaller ones."""
    strata = defaultdict(list)
    for word, label in split.training.items():
        strata[word.pos, label.shifts].append(word)
    fraction, seed = share / (100 - 100 / FOLDS), str(next(iter(split.test)))
    shuffled = (random.Random(seed).sample(words, len(words)) for words in strata.values())
    return {word: split.training[word] for words in shuffled for word in words[: round(fraction * len(words))]}
