"""How a review is going: the model's precision, the effort saved, and how far reviewers agree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from operator import itemgetter
from statistics import fmean

from msgspec import Struct

from sentilemon.lexicon.model import Attribute, Value, View, Word
from sentilemon.review.ballots import Ballot
from sentilemon.review.candidates import Scores
from sentilemon.review.queue import Queue, confidence


class Quarter(Struct, frozen=True):
    """A quarter of the checked words, by the confidence that the model had when they were checked."""

    name: str
    highest: float
    lowest: float
    checked: int
    precision: float


class Effort(Struct, frozen=True):
    checked: int
    found: int
    blind: int  # the checks that would find as many shifters in random order
    saved: float  # as a share of those


class Agreement(Struct, frozen=True):
    first: str
    second: str
    words: int  # that both were sure of before they could see each other's answer
    agreement: float
    kappa: float | None

    @property
    def kappa_text(self) -> str:
        return "undefined" if self.kappa is None else f"{self.kappa:.2f}"


class Disagreement(Struct, frozen=True):
    word: Word
    answers: dict[str, str]  # by reviewer


class Figures(Struct, frozen=True):
    answers: dict[str, int]  # by reviewer
    checked: int
    quarters: list[Quarter]
    effort: Effort | None
    agreements: list[Agreement]
    disagreements: list[Disagreement]


def figures(queue: Queue) -> Figures:
    question, ballots = queue.question, queue.ballots.values()
    verdicts = {word: each.verdict for word, each in queue.ballots.items() if each.verdict is not None}
    judged = [
        (confidence(question, each.probability), each.verdict == _expected(question, each.probability))
        for each in ballots
        if each.verdict is not None and each.probability is not None and queue.selection.task.is_bootstrapped
    ]
    return Figures(
        answers=dict(Counter(chain.from_iterable(each.answers for each in ballots)).most_common()),
        checked=len(ballots),
        quarters=quarters(judged),
        effort=effort(len(ballots), verdicts, queue.scores) if question is Attribute.SHIFTER else None,
        agreements=list(_agreements(ballots)),
        disagreements=[
            Disagreement(ballot.word, {name: each.answer for name, each in ballot.answers.items()})
            for ballot in sorted((each for each in ballots if each.disputed), key=lambda each: each.word)
        ],
    )


def _expected(question: Attribute, probability: float) -> bool | View:
    return True if question is Attribute.SHIFTER else View.SPEAKER if probability >= 0.5 else View.ACTOR


def quarters(judged: Sequence[tuple[float, bool]]) -> list[Quarter]:
    """Figure 4 of the shifter article, from pairs of a confidence and whether the word was confirmed."""
    if len(judged) < 4:
        return []
    ranked = sorted(judged, key=itemgetter(0), reverse=True)
    parts = (ranked[len(ranked) * number // 4 : len(ranked) * (number + 1) // 4] for number in range(4))
    return [
        Quarter(f"Q{number}", part[0][0], part[-1][0], len(part), fmean([confirmed for _, confirmed in part]))
        for number, part in enumerate(parts, 1)
    ]


def effort(checked: int, verdicts: dict[Word, Value], scores: Scores) -> Effort | None:
    """Compare with random order. A word without a verdict counts as a shifter by its probability."""
    found = sum(map(bool, verdicts.values()))
    if not found:
        return None
    shifters = found + sum(score.probability for word, score in scores.items() if word not in verdicts)
    blind = round(len(scores) * found / shifters)
    return Effort(checked, found, blind, 1 - checked / blind)


def cohens_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """None if both gave the same single answer throughout, for which kappa is undefined."""
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    by_chance = sum(first[value] * second[value] for value in first) / len(pairs) ** 2
    observed = fmean(one == other for one, other in pairs)
    return (observed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def _agreements(ballots: Iterable[Ballot]) -> Iterator[Agreement]:
    by_reviewers = defaultdict(list)
    for values in (each.independent for each in ballots if len(each.independent) > 1):
        for first, second in combinations(sorted(values), 2):
            by_reviewers[first, second].append((values[first], values[second]))
    for reviewers, pairs in sorted(by_reviewers.items()):
        yield Agreement(*reviewers, len(pairs), fmean(one == other for one, other in pairs), cohens_kappa(pairs))
