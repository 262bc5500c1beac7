"""Decide which polar words are shifted, and by what."""

from collections.abc import Iterable

from sentilemon.lexicon.model import Attribute
from sentilemon.text import negation
from sentilemon.text.cues import OVERT, Cue
from sentilemon.text.english import phrases
from sentilemon.text.reading import Flip, Reading
from sentilemon.text.scopes import scope
from sentilemon.text.vocabulary import Reach

_TALLEST_STACK = 4
# "Not good" is about as strong as "bad", but "not bad" is weaker than "good".
_NEGATED_NEGATIVE = -0.4
_USUAL_RESULT = 0.5


def shift(reading: Reading, places: Iterable[int], with_shifters: bool) -> list[Flip]:
    """Apply the negation words and shifters at `places` to the reading's score."""
    terms = reading.terms
    governors: dict[int, int] = {}  # each word's nearest operator
    cues: dict[int, Cue] = {}
    for place in places:
        reach = terms[place].reach
        if terms[place].is_negation:
            governed: Iterable[int] = negation.negated(reading, place, with_shifters)
        elif (
            reach and with_shifters and _has_work(reading, place, reach) and (cue := reading.cue(place)) and cue.scopes
        ):
            cues[place] = cue
            governed = scope(reading, place, cue)
        else:
            continue
        for other in governed:
            if other not in governors or abs(place - other) < abs(governors[other] - other):
                governors[other] = place
    return _turn(reading, governors, cues) if governors else []


def _has_work(reading: Reading, place: int, reach: Reach) -> bool:
    """Whether anything near a shifter could be shifted by it, which saves most sentences from being parsed."""
    if reach.is_only_verb and place and reading.keys[place - 1] in phrases.BEFORE_A_NOUN:
        return False
    terms, polarities = reading.terms, reach.polarities
    before = terms[place - reach.left if place > reach.left else 0 : place]
    after = terms[place + 1 : place + 1 + reach.right]
    for term in before + after:
        if term.polarity in polarities:
            return True
    for term in after[:3]:  # noqa: SIM110 (a loop takes half the time of `any`)
        if term.reach:
            return True
    return False


def _turn(reading: Reading, governors: dict[int, int], cues: dict[int, Cue]) -> list[Flip]:
    """Pass each polar word through its operators, from the inside out."""
    terms = reading.terms
    stacks = []
    for place in governors:
        # An emoji or an interjection comments on the whole sentence, wherever it stands.
        if terms[place].polarity and terms[place].tag != ".":
            stacks.append(_stack(place, governors))
    if len(stacks) > 1:
        stacks.sort(key=len, reverse=True)
    flips: list[Flip] = []
    spent: set[int] = set()  # shifters that have shifted, whose own polarity no longer counts
    for target, *stack in stacks:
        if target in spent:
            continue
        polarity = terms[target].polarity
        for depth, place in enumerate(stack):
            sign = 1 if polarity > 0 else -1
            if place in cues:
                applies = cues[place].shifts(polarity, reading.tag(target))
                if not applies or _is_in_title(reading, target) or _is_in_title(reading, place):
                    continue
                _count_result(reading, target, place, -sign)
            elif abs(polarity) == OVERT:
                reading.factors[target] *= _NEGATED_NEGATIVE if sign < 0 and not depth else -1.0
            else:
                continue
            flips.append(Flip(place, target, sign))
            spent.add(place)
            negation.count_negated(reading, place, place, stack[depth - 1] if depth else target)
            polarity = -sign * OVERT
    return flips


def _is_in_title(reading: Reading, place: int) -> bool:
    neighbours = range(max(place - 1, 0), min(place + 2, len(reading.words)))
    return reading.is_name(place) and sum(map(reading.is_name, neighbours)) > 1


def _count_result(reading: Reading, target: int, shifter: int, after: int) -> None:
    """A result weighs the same whatever was shifted, and no less than the shifter would alone."""
    if after * (weight := reading.terms[shifter].weight) >= _USUAL_RESULT:
        reading.count_as(target, weight, (reading.keys[shifter], Attribute.WEIGHT))
    else:
        reading.count_as(target, after * _USUAL_RESULT)
    reading.factors[target] = reading.factors[shifter]


def _stack(place: int, governors: dict[int, int]) -> list[int]:
    """A word, its operator, that one's operator, and so on."""
    stack = [place]
    while (place := governors.get(place, -1)) >= 0 and place not in stack and len(stack) <= _TALLEST_STACK:
        stack.append(place)
    return stack
