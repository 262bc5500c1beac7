"""How a review is going: the model's precision, the effort saved, and how far reviewers agree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct

from sentilemon.builder.labels.decisions import Decision, by_word, ranked_votes
from sentilemon.lexicon.model import Attribute, View, Word
from sentilemon.review.candidates import Probabilities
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
    words: int  # that both were sure of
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
    question, words = queue.question, by_word(queue.decisions)
    verdicts = {word: votes[0][0] for word, each in words.items() if (votes := ranked_votes(each, question))}
    # The first answer's probability is the one from before the model could learn the word.
    judged = [
        (confidence(question, probability), verdict == _expected(question, probability))
        for word, verdict in verdicts.items()
        if (probability := words[word][0].probability) is not None
    ]
    return Figures(
        answers=dict(Counter(each.reviewer for each in queue.decisions).most_common()),
        checked=len(words),
        quarters=quarters(judged),
        effort=effort(len(words), verdicts, queue.probabilities) if question is Attribute.SHIFTER else None,
        agreements=list(_agreements(queue.decisions)),
        disagreements=[
            Disagreement(word, {each.reviewer: each.answer for each in decisions})
            for word, decisions in sorted(words.items())
            if len(decisions) > 1 and any(len(ranked_votes(decisions, each)) > 1 for each in Attribute)
        ],
    )


def _expected(question: Attribute, probability: float) -> bool | View:
    return True if question is Attribute.SHIFTER else View.SPEAKER if probability >= 0.5 else View.ACTOR


def quarters(judged: Sequence[tuple[float, bool]]) -> list[Quarter]:
    """Figure 4 of the shifter article, from pairs of a confidence and whether the word was confirmed."""
    if len(judged) < 4:
        return []
    ranked = sorted(judged, key=lambda pair: -pair[0])
    parts = (ranked[len(ranked) * number // 4 : len(ranked) * (number + 1) // 4] for number in range(4))
    return [
        Quarter(f"Q{number}", part[0][0], part[-1][0], len(part), fmean(confirmed for _, confirmed in part))
        for number, part in enumerate(parts, 1)
    ]


def effort(checked: int, verdicts: dict[Word, bool], probabilities: Probabilities) -> Effort | None:
    """Compare with random order. A word without a verdict counts as a shifter by its probability."""
    found = sum(verdicts.values())
    if not found:
        return None
    shifters = sum(probabilities.values()) + found - sum(probabilities[word] for word in verdicts)
    blind = round(len(probabilities) * found / shifters)
    return Effort(checked, found, blind, 1 - checked / blind)


def cohens_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """None if both gave one and the same answer throughout, which chance explains as well as skill."""
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    by_chance = sum(first[value] * second[value] for value in first) / len(pairs) ** 2
    observed = fmean(one == other for one, other in pairs)
    return (observed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def _agreements(decisions: Sequence[Decision]) -> Iterator[Agreement]:
    values: dict[str, dict[Word, bool | str]] = defaultdict(dict)
    for decision in decisions:
        if decision.labels:
            values[decision.reviewer][decision.word] = decision.labels[decision.question]
    for first, second in combinations(sorted(values), 2):
        if pairs := [(value, values[second][word]) for word, value in values[first].items() if word in values[second]]:
            agreement = fmean(one == other for one, other in pairs)
            yield Agreement(first, second, len(pairs), agreement, cohens_kappa(pairs))
