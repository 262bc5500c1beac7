"""Does the sign of a score agree with a review's writer, and do common verbs flip what they should leave alone?"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import eq
from typing import NamedTuple

from sentilemon.builder import published
from sentilemon.builder.learning.cache import cached
from sentilemon.builder.shifters.rankings import NEGATIONS
from sentilemon.builder.sources.reviews import LABELLED_FILES, Review, read_lines, read_reviews, without_ratings
from sentilemon.builder.sources.sampling import Part, stable_hash
from sentilemon.evaluation.annotation import peers
from sentilemon.evaluation.annotation.annotators import DEFAULT, SPACY, Annotators
from sentilemon.evaluation.annotation.offsets import Offsets
from sentilemon.evaluation.metrics import classification_scores, mean_p, percent
from sentilemon.evaluation.reports import Measure, Report, Result
from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon.model import Polarity
from sentilemon.text.annotator import Annotator

VERB_LABELS = PACKAGE_DATA / "evaluation" / "common-verbs.csv"
_REVIEWS_PER_LABEL = 1_000  # of each file
_NEGATIONS = NEGATIONS | {"n't", "cannot", "barely"}
_NEGATION_REACH = 3  # words
_TOKEN = re.compile(r"\w+(?=n't)|n't|[\w-]+|[.,;:!?]")


class VerbUse(NamedTuple):
    sentence: str
    verb: Offsets
    shifted: Offsets | None  # what the verb shifts in this sentence, if anything


def labelled_reviews(part: Part) -> list[Review]:
    """As many positive as negative reviews from each file. A label is a rating, so the text's own rating is struck."""

    def sample() -> Iterator[Review]:
        for file in LABELLED_FILES:
            reviews = read_reviews(file, part)
            rows = sorted(reviews, key=lambda row: stable_hash(f"{file.path}:{row}"))
            for is_positive in (True, False):
                yield from [reviews[row] for row in rows if reviews[row].is_positive is is_positive][
                    :_REVIEWS_PER_LABEL
                ]

    reviews = cached((LABELLED_FILES, _REVIEWS_PER_LABEL, part), list[Review], lambda: list(sample()))
    return [review._replace(text=without_ratings(review.text)) for review in reviews]


def verb_uses(part: Part) -> list[VerbUse]:
    """The model-labelled sentences. The package holds their offsets and labels, and the corpus their text."""
    labels = list(csv.DictReader(VERB_LABELS.read_text(encoding="utf-8").splitlines()))

    def read() -> Iterator[VerbUse]:
        for file in LABELLED_FILES:
            wanted = {int(label["row"]): label for label in labels if label["file"] == file.path}
            for row, line in read_lines(file, part) if wanted else ():
                if label := wanted.get(row):
                    shifted = Offsets.parse(label["shifted"]) if label["shifted"] else None
                    yield VerbUse(Offsets.parse(label["sentence"]).of(line.text), Offsets.parse(label["verb"]), shifted)

    return cached((LABELLED_FILES, labels, part), list[VerbUse], lambda: list(read()))


def evaluate_scores(reviews: Sequence[Review], subset: str, annotators: Annotators, report: Report) -> None:
    texts, truth = [review.text for review in reviews], [review.is_positive for review in reviews]
    variants = annotators.variants | annotators.ablations()
    variants.pop(f"starter, {SPACY}", None)  # parsing the reviews once takes minutes already
    scores = {name: [*map(each.score, peers.progress(texts, name))] for name, each in variants.items()}
    if not annotators.quick:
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
        measures["p"] = None if name == DEFAULT else mean_p(map(eq, truth, said), map(eq, truth, verdicts[DEFAULT]))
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


def evaluate_flips(uses: Sequence[VerbUse], subset: str, annotators: Annotators, report: Report) -> None:
    for name, annotator in annotators.variants.items():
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
