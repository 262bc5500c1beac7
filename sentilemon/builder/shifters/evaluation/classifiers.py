"""Sections 5.2 and 5.3: cross-validation of every classifier on the gold standard, and learning curves."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from sentilemon.builder.measures import calibration_error, mean_scores, paired_p_value, reliability
from sentilemon.builder.plots import draw_lines
from sentilemon.builder.results import Result, classification_scores
from sentilemon.builder.shifters.article import Svm
from sentilemon.builder.shifters.choices import System
from sentilemon.builder.shifters.evaluation.bench import FOLDS, Bench
from sentilemon.builder.shifters.labels import Labels, Origin, has_both_classes, without
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.resources import corpus_resources
from sentilemon.builder.shifters.space import Space
from sentilemon.lexicon.model import PartOfSpeech, Word

_SVM_GROUPS = ("T", "G", "T+G", "T+G+V")
_TRAINING_SHARES = (10, 20, 40, 60, 90)  # percent of the gold standard


class Answer(NamedTuple):
    shifts: bool
    probability: float = 0


Answers = Mapping[Word, Answer]
Classifier = Callable[[Sequence[Word]], Answers]  # learns from the other words' labels, and answers for these


def cross_validation(bench: Bench) -> Iterator[Result]:
    article, ours = _article_systems(bench), _our_systems(bench)
    runs = {
        name: [_answers(classify, bench.folds(shuffle)) for shuffle in range(bench.shuffles)]
        for name, classify in (article | ours).items()
    }
    for pos, words in bench.words.items():
        truth = bench.truth(words)
        names = [name for name in runs if words[0] in runs[name][0] and _applies(name, pos)]
        scores = {
            name: mean_scores(truth, ([run[word].shifts for word in words] for run in runs[name])) for name in names
        }
        by_fold = {name: _f1_by_fold(bench, runs[name][0], pos) for name in names}
        best = max((name for name in names if name in article), key=lambda name: scores[name]["macro_f1"] or 0)
        for previous, name in zip([None, *names], names, strict=False):
            measures = scores[name]
            for column, other in (("p_previous", previous), ("p_verblex", "VerbLex"), ("p_best_of_article", best)):
                if other in by_fold and other != name:
                    measures[column] = paired_p_value(by_fold[name], by_fold[other])
            if name in ours:
                errors = (calibration_error(truth, [run[word].probability for word in words]) for run in runs[name])
                measures["calibration_error"] = fmean(errors)
            yield Result("Ten-fold cross-validation (section 5.2)", name, pos, len(words), measures)
    bench.notes.append(
        f"Scores are means of {bench.shuffles} shuffle(s); p is from a paired t-test on the first one's {FOLDS} folds."
    )
    if bench.plots:
        first = runs[bench.system][0]
        panels = {
            str(pos): {str(bench.system): reliability(bench.truth(words), [first[word].probability for word in words])}
            for pos, words in bench.words.items()
        }
        draw_lines(bench.plots / "shifter-reliability.svg", panels, "probability", "share of shifters", diagonal=True)


def learning_curves(bench: Bench) -> Iterator[Result]:
    learners: dict[str, Callable[[Labels, Sequence[Word]], Answers]] = {
        **{f"SVM {groups}": partial(_svm, bench, groups) for groups in _SVM_GROUPS},
        f"{bench.system}, gold only": lambda labels, test: _decided(ShifterModel(bench.space, labels), test),
    }
    constant = _untrained_systems(bench)
    curves: dict[str, dict[str, dict[float, float]]] = defaultdict(lambda: defaultdict(dict))
    for share in _TRAINING_SHARES:
        splits = [(_training_part(bench, test, share), test) for test in bench.folds()]
        if not all(has_both_classes(labels) for labels, _ in splits):
            continue
        answers = constant | {
            name: {word: answer for labels, test in splits for word, answer in learn(labels, test).items()}
            for name, learn in learners.items()
        }
        for pos, words in bench.words.items():
            for name, given in answers.items():
                if words[0] in given and _applies(name, pos):
                    curves[pos][name][share] = _macro_f1(bench, given, words)
    for subset, systems in curves.items():
        for name, curve in systems.items():
            points = {f"macro_f1_at_{share}": f1 for share, f1 in curve.items()}
            size = len(bench.words[PartOfSpeech(subset)])
            yield Result(
                "Learning curves, by percent trained on (section 5.3)", name, f"{subset} curve", size, dict(points)
            )
    if bench.plots:
        draw_lines(bench.plots / "shifter-learning-curves.svg", curves, "training data, % of gold", "macro-F1")


def _article_systems(bench: Bench) -> dict[str, Classifier]:
    def majority(test: Sequence[Word]) -> Answers:
        known = without(bench.gold, test)
        shares = {
            pos: fmean(known[word].shifts for word in words if word in known) for pos, words in bench.words.items()
        }
        return {word: Answer(shares[word.pos] > 0.5) for word in test}

    def looked_up(answers: Answers, test: Sequence[Word]) -> Answers:
        return {word: answers[word] for word in test if word in answers}

    def svm(groups: str, test: Sequence[Word]) -> Answers:
        return _svm(bench, groups, without(bench.gold, test), test)

    return {
        "majority": majority,
        **{name: partial(looked_up, answers) for name, answers in _untrained_systems(bench).items()},
        **{f"SVM {groups}": partial(svm, groups) for groups in _SVM_GROUPS},
    }


def _untrained_systems(bench: Bench) -> dict[str, Answers]:
    """Label propagation needs no label at all, and VerbLex none of the part of speech that it answers for."""
    propagated: dict[Word, Answer] = {}
    for words in bench.words.values():
        if (shifts := bench.features.propagate(words)) is not None:
            propagated |= _as_answers(words, shifts)
    words = list(bench.gold)
    return {
        "label propagation": propagated,
        "VerbLex": _as_answers(words, bench.features.verblex(words, bench.verb_lexicon)),
    }


def _our_systems(bench: Bench) -> dict[str, Classifier]:
    dictionary, labels = bench.task.dictionary, bench.task.labels

    def held_out(model: ShifterModel, test: Sequence[Word]) -> Answers:
        return _decided(model.without(test), test)

    def strict(test: Sequence[Word]) -> Answers:
        return _decided(bench.model.without([*test, *_proposed_synonyms(bench, test)]), test)

    systems: dict[str, Classifier] = {}
    if bench.system is System.DEFAULT:
        systems[System.LEXICAL] = partial(held_out, ShifterModel(Space(dictionary, labels, use_encoder=False), labels))
    if len(labels) > len(bench.gold):
        systems[f"{bench.system}, gold only"] = partial(held_out, ShifterModel(bench.space, bench.gold))
        bench.notes.append(
            f"The SVMs and `gold only` learn from the gold standard. The other rows of `{bench.system}` and `lexical` "
            "also learn from other words' verified labels. A test word's labels are hidden in every source."
        )
    if any(label.origin is Origin.PROPOSED for label in labels.values()):
        systems[f"{bench.system}, strict"] = strict
        bench.notes.append(
            "`strict` also hides a test word's bootstrapped synonyms, since its own label may have got them proposed."
        )
    systems[bench.system] = partial(held_out, bench.model)
    if bench.corpus:
        space = Space(
            dictionary, labels, bench.system is System.DEFAULT, corpus_resources(dictionary.wordnet, bench.corpus)
        )
        systems[f"{bench.system}, with corpus"] = partial(held_out, ShifterModel(space, labels))
    return systems


def _proposed_synonyms(bench: Bench, words: Iterable[Word]) -> Iterator[Word]:
    labels = bench.task.labels
    for word in words:
        synonyms = (
            word._replace(lemma=lemma) for synset in bench.task.dictionary.meanings(word) for lemma in synset.lemmas
        )
        yield from (synonym for synonym in synonyms if synonym in labels and labels[synonym].origin is Origin.PROPOSED)


def _applies(system: str, pos: PartOfSpeech) -> bool:
    """The verb lexicon holds the gold verbs, so whatever uses it is not tested on verbs."""
    return pos is not PartOfSpeech.VERB or system not in ("VerbLex", "SVM T+G+V")


def _training_part(bench: Bench, test: Sequence[Word], share: int) -> Labels:
    """`share` percent of each class of each part of speech. A larger share holds the smaller ones."""
    strata = defaultdict(list)
    for word, label in without(bench.gold, test).items():
        strata[word.pos, label.shifts].append(word)
    fraction = share / (100 - 100 / FOLDS)
    shuffled = (random.Random(str(test[0])).sample(words, len(words)) for words in strata.values())
    return {word: bench.gold[word] for words in shuffled for word in words[: round(fraction * len(words))]}


def _svm(bench: Bench, groups: str, labels: Labels, test: Sequence[Word]) -> Answers:
    return _as_answers(test, Svm(bench.features, labels, groups, bench.verb_lexicon).margins(test) > 0)


def _decided(model: ShifterModel, words: Sequence[Word]) -> Answers:
    probabilities = model.probabilities(words)
    answers = map(Answer, model.decide(words, probabilities).tolist(), probabilities.tolist())
    return dict(zip(words, answers, strict=True))


def _as_answers(words: Sequence[Word], shifts: Iterable[bool]) -> Answers:
    return {word: Answer(bool(each)) for word, each in zip(words, shifts, strict=True)}


def _answers(classify: Classifier, folds: Iterable[Sequence[Word]]) -> Answers:
    return {word: answer for test in folds for word, answer in classify(test).items()}


def _macro_f1(bench: Bench, answers: Answers, words: Sequence[Word]) -> float:
    return classification_scores(bench.truth(words), [answers[word].shifts for word in words])["macro_f1"]


def _f1_by_fold(bench: Bench, answers: Answers, pos: PartOfSpeech) -> list[float]:
    return [_macro_f1(bench, answers, [word for word in test if word.pos is pos]) for test in bench.folds()]
