"""Section 6.1: train on the gold standard, and see what people made of the words that the classifiers propose."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.shifters.article import ShifterSvm
from sentilemon.builder.shifters.labels import Origin
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.evaluation.metrics import percent
from sentilemon.evaluation.plots import draw_bars
from sentilemon.evaluation.reports import Measure, Result
from sentilemon.evaluation.shifters.gold import GoldStandard
from sentilemon.lexicon.model import PartOfSpeech, Word

_QUARTERS = ("Q1", "Q2", "Q3", "Q4")


def verification(gold: GoldStandard) -> Iterator[Result]:
    proposed = [word for word, label in gold.task.labels.items() if label.origin is Origin.PROPOSED]
    verified = {pos: words for pos in gold.words if (words := [word for word in proposed if word.pos is pos])}
    if verified:
        yield from _confidence(gold, verified)
        proposals = {pos: _proposals(gold, pos) for pos in verified}
        yield from _coverage(gold, verified, proposals)
        yield from _overlap(proposals)
        gold.notes.append(
            "People checked only the words that the article's own classifiers proposed. `n` under coverage counts a "
            "system's proposals in the whole vocabulary; its precision is among those that were checked."
        )


def _confidence(gold: GoldStandard, verified: Mapping[PartOfSpeech, list[Word]]) -> Iterator[Result]:
    model = ShifterModel(gold.space).fit(gold.labels, gold.labels.values())
    panels: dict[str, dict[str, dict[str, float]]] = {}
    for pos, words in verified.items():
        confidences = {f"SVM {groups}": _margins(gold, groups, words) for groups in _svm_groups(pos)}
        confidences[f"{gold.system}, gold only"] = model.predict_proba(words)[:, 1]
        for name, confidence in confidences.items():
            quarters = np.array_split(np.array(gold.truth(words))[np.argsort(-confidence)], len(_QUARTERS))
            precisions = {each: percent(hits.tolist()) or 0.0 for each, hits in zip(_QUARTERS, quarters, strict=True)}
            panels.setdefault(pos, {})[name] = precisions
            title = "Precision by confidence quarter (section 6.1)"
            yield Result(title, name, f"bootstrapped {pos}s", len(words), precisions)
    if gold.plots:
        draw_bars(gold.plots / "shifter-confidence.svg", panels, "confidence, highest first", "precision")


def _coverage(
    gold: GoldStandard,
    verified: Mapping[PartOfSpeech, list[Word]],
    proposals: Mapping[PartOfSpeech, dict[str, set[Word]]],
) -> Iterator[Result]:
    panels: dict[str, dict[str, dict[str, float]]] = {}
    for pos, words in verified.items():
        for name, proposed in proposals[pos].items():
            hits = gold.truth([word for word in words if word in proposed])
            counts = {"confirmed": sum(hits), "rejected": len(hits) - sum(hits), "unchecked": len(proposed) - len(hits)}
            for outcome, count in counts.items():
                panels.setdefault(pos, {}).setdefault(outcome, {})[name] = count
            found = [word in proposed for word in words if gold.task.labels[word].shifts]
            measures: dict[str, Measure] = {**counts, "precision": percent(hits), "coverage": percent(found)}
            yield Result("Coverage (section 6.1.1)", name, f"proposed {pos}s", len(proposed), measures)
    if gold.plots:
        draw_bars(gold.plots / "shifter-coverage.svg", panels, "classifier", "proposed words")


def _overlap(proposals: Mapping[PartOfSpeech, dict[str, set[Word]]]) -> Iterator[Result]:
    for pos, systems in proposals.items():
        for (first, ours), (second, theirs) in combinations(systems.items(), 2):
            shared = percent([word in ours and word in theirs for word in ours | theirs])
            measures: dict[str, Measure] = {"both": len(ours & theirs), "overlap": shared}
            yield Result(
                "Overlap (section 6.1.1)", f"{first} or {second}", f"proposed {pos}s", len(ours | theirs), measures
            )


def _proposals(gold: GoldStandard, pos: PartOfSpeech) -> dict[str, set[Word]]:
    """The words outside the gold standard that each of the article's classifiers calls shifters."""
    words = [word for word in gold.features.rows if word.pos is pos and word not in gold.labels]
    answers = {f"SVM {groups}": _margins(gold, groups, words) > 0 for groups in _svm_groups(pos)}
    if pos is not PartOfSpeech.VERB:
        answers["VerbLex"] = gold.features.verblex(words, gold.verb_lexicon)
    return {name: {words[index] for index in np.flatnonzero(shifts)} for name, shifts in answers.items()}


def _svm_groups(pos: PartOfSpeech) -> list[str]:
    return ["T+G"] if pos is PartOfSpeech.VERB else ["T+G", "T+G+V"]


def _margins(gold: GoldStandard, groups: str, words: Sequence[Word]) -> Floats:
    svm = ShifterSvm(gold.features, groups, gold.verb_lexicon)
    return svm.fit(gold.labels, gold.labels.values()).decision_function(words)
