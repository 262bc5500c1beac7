"""Section 6.1: train on the gold standard, and see what people made of the words that the classifiers propose."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from sentilemon.builder.measures import percentage
from sentilemon.builder.plots import draw_bars
from sentilemon.builder.results import Measure, Result
from sentilemon.builder.shifters.article import Svm
from sentilemon.builder.shifters.evaluation.bench import Bench
from sentilemon.builder.shifters.kernels import Floats
from sentilemon.builder.shifters.labels import Origin
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.lexicon.model import PartOfSpeech, Word

_QUARTERS = ("Q1", "Q2", "Q3", "Q4")


def verification(bench: Bench) -> Iterator[Result]:
    proposed = [word for word, label in bench.task.labels.items() if label.origin is Origin.PROPOSED]
    verified = {pos: words for pos in bench.words if (words := [word for word in proposed if word.pos is pos])}
    if verified:
        yield from _confidence(bench, verified)
        proposals = {pos: _proposals(bench, pos) for pos in verified}
        yield from _coverage(bench, verified, proposals)
        yield from _overlap(proposals)
        bench.notes.append(
            "People checked only the words that the article's own classifiers proposed. `n` under coverage counts a "
            "system's proposals in the whole vocabulary; its precision is among those that were checked."
        )


def _confidence(bench: Bench, verified: Mapping[PartOfSpeech, list[Word]]) -> Iterator[Result]:
    model = ShifterModel(bench.space, bench.gold)
    panels: dict[str, dict[str, dict[str, float]]] = {}
    for pos, words in verified.items():
        confidences = {f"SVM {groups}": _margins(bench, groups, words) for groups in _svm_groups(pos)}
        confidences[f"{bench.system}, gold only"] = model.probabilities(words)
        for name, confidence in confidences.items():
            quarters = np.array_split(np.array(bench.truth(words))[np.argsort(-confidence)], len(_QUARTERS))
            precisions = {
                each: percentage(hits.tolist()) or 0.0 for each, hits in zip(_QUARTERS, quarters, strict=True)
            }
            panels.setdefault(pos, {})[name] = precisions
            title = "Precision by confidence quarter (section 6.1)"
            yield Result(title, name, f"bootstrapped {pos}s", len(words), dict(precisions))
    if bench.plots:
        draw_bars(bench.plots / "shifter-confidence.svg", panels, "confidence, highest first", "precision")


def _coverage(
    bench: Bench, verified: Mapping[PartOfSpeech, list[Word]], proposals: Mapping[PartOfSpeech, dict[str, set[Word]]]
) -> Iterator[Result]:
    panels: dict[str, dict[str, dict[str, float]]] = {}
    for pos, words in verified.items():
        for name, proposed in proposals[pos].items():
            hits = bench.truth([word for word in words if word in proposed])
            counts = {"confirmed": sum(hits), "rejected": len(hits) - sum(hits), "unchecked": len(proposed) - len(hits)}
            for outcome, count in counts.items():
                panels.setdefault(pos, {}).setdefault(outcome, {})[name] = count
            found = [word in proposed for word in words if bench.task.labels[word].shifts]
            measures: dict[str, Measure] = {**counts, "precision": percentage(hits), "coverage": percentage(found)}
            yield Result("Coverage (section 6.1.1)", name, f"proposed {pos}s", len(proposed), measures)
    if bench.plots:
        draw_bars(bench.plots / "shifter-coverage.svg", panels, "classifier", "proposed words")


def _overlap(proposals: Mapping[PartOfSpeech, dict[str, set[Word]]]) -> Iterator[Result]:
    for pos, systems in proposals.items():
        for (first, ours), (second, theirs) in combinations(systems.items(), 2):
            shared = percentage([word in ours and word in theirs for word in ours | theirs])
            measures: dict[str, Measure] = {"both": len(ours & theirs), "overlap": shared}
            yield Result(
                "Overlap (section 6.1.1)", f"{first} or {second}", f"proposed {pos}s", len(ours | theirs), measures
            )


def _proposals(bench: Bench, pos: PartOfSpeech) -> dict[str, set[Word]]:
    """The words outside the gold standard that each of the article's classifiers calls shifters."""
    words = [word for word in bench.features.rows if word.pos is pos and word not in bench.gold]
    answers = {f"SVM {groups}": _margins(bench, groups, words) > 0 for groups in _svm_groups(pos)}
    if pos is not PartOfSpeech.VERB:
        answers["VerbLex"] = bench.features.verblex(words, bench.verb_lexicon)
    return {name: {words[place] for place in np.flatnonzero(shifts)} for name, shifts in answers.items()}


def _svm_groups(pos: PartOfSpeech) -> list[str]:
    return ["T+G"] if pos is PartOfSpeech.VERB else ["T+G", "T+G+V"]


def _margins(bench: Bench, groups: str, words: Sequence[Word]) -> Floats:
    return Svm(bench.features, bench.gold, groups, bench.verb_lexicon).margins(words)
