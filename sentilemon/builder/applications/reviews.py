"""Does the sign of a score agree with a review's writer, and do common verbs flip what they should leave alone?"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate

from sentilemon.builder import published
from sentilemon.builder.applications import peers
from sentilemon.builder.applications.contenders import DEFAULT, SPACY, Contenders
from sentilemon.builder.applications.measures import percent
from sentilemon.builder.applications.reviewfiles import Review, VerbUse
from sentilemon.builder.applications.significance import accuracy_p
from sentilemon.builder.results import Measure, Report, Result, classification_scores
from sentilemon.lexicon.model import Polarity
from sentilemon.text.annotator import Annotator

_NEGATIONS = {"not", "no", "never", "n't", "cannot", "without", "nor", "neither", "none", "nothing", "hardly", "barely"}
_NEGATION_REACH = 3  # words
_TOKEN = re.compile(r"\w+(?=n't)|n't|[\w-]+|[.,;:!?]")


def evaluate_scores(reviews: Sequence[Review], subset: str, contenders: Contenders, report: Report) -> None:
    texts, truth = [review.text for review in reviews], [review.is_positive for review in reviews]
    annotators = contenders.variants | contenders.ablations()
    annotators.pop(f"starter, {SPACY}", None)  # parsing the reviews once takes minutes already
    scores = {name: [*map(each.score, peers.progress(texts, name))] for name, each in annotators.items()}
    if not contenders.quick:
        with peers.unless_missing("VADER", report.notes):
            scores["VADER"] = peers.vader(texts)
            threshold = best_threshold(scores["VADER"], truth)
            scores["VADER best threshold"] = [score - threshold for score in scores["VADER"]]
            report.notes.append(f"VADER's best threshold, {threshold:.2f}, is chosen on the very reviews measured.")
        listed = published.polarities()
        scores["word count with negation"] = [word_count(text, listed) for text in texts]
    verdicts = {name: [score > 0 for score in each] for name, each in scores.items()}
    for name, said in verdicts.items():
        overall = classification_scores(truth, said)
        measures: dict[str, Measure] = {"accuracy": overall["accuracy"], "macro_f1": overall["macro_f1"]}
        measures |= _accuracy_by_collection(reviews, said)
        measures["p"] = None if name == DEFAULT else accuracy_p(truth, said, verdicts[DEFAULT])
        report.results.append(Result("Reviews", name, subset, len(reviews), measures))


def _accuracy_by_collection(reviews: Sequence[Review], verdicts: Sequence[bool]) -> dict[str, float | None]:
    hits: dict[str, list[bool]] = {}
    for review, verdict in zip(reviews, verdicts, strict=True):
        hits.setdefault(review.collection, []).append(verdict == review.is_positive)
    return {collection: percent(each) for collection, each in hits.items() if len(hits) > 1}


def best_threshold(scores: Sequence[float], truth: Sequence[bool]) -> float:
    """The score above which calling a text positive is right most often."""
    gains: Counter[float] = Counter({min(scores) - 1: 0})
    for score, is_positive in zip(scores, truth, strict=True):
        gains[score] += -1 if is_positive else 1
    thresholds = sorted(gains)
    return max(zip(accumulate(gains[each] for each in thresholds), thresholds, strict=True))[1]


def word_count(text: str, polarities: Mapping[str, Polarity]) -> float:
    """Positive less negative words. A negation reverses the next few words, up to a punctuation mark."""
    total = negated = 0
    for token in _TOKEN.findall(text.lower().replace("\u2019", "'")):
        if token in polarities:
            total += 1 if (polarities[token] is Polarity.POSITIVE) != (negated > 0) else -1
        negated = _NEGATION_REACH if token in _NEGATIONS else 0 if token in ".,;:!?" else negated - 1
    return total


def evaluate_flips(uses: Sequence[VerbUse], subset: str, contenders: Contenders, report: Report) -> None:
    for name, annotator in contenders.variants.items():
        flips = judge_flips(uses, annotator)
        measures: dict[str, Measure] = {
            "wrong_flips": percent(False in each for each in flips),
            "shifts_found": percent(True in each for use, each in zip(uses, flips, strict=True) if use.shifted),
        }
        report.results.append(Result("Common shifter verbs (model-labelled)", name, subset, len(uses), measures))
    report.notes.append(
        "`wrong_flips` is the share of all sentences in which the verb flips a word that it should leave alone. "
        f"`shifts_found` is a share of the {sum(bool(use.shifted) for use in uses)} in which it does shift."
    )


def judge_flips(uses: Sequence[VerbUse], annotator: Annotator) -> list[list[bool]]:
    """For each use, whether each word that the annotator lets the verb shift is labelled as shifted."""
    annotations = annotator.annotate_all(use.sentence for use in uses)
    return [
        [
            use.shifted is not None and use.shifted.overlaps(shift.scope)
            for shift in annotation.shifts
            if use.verb.overlaps(shift.shifter)
        ]
        for use, annotation in zip(uses, annotations, strict=True)
    ]
