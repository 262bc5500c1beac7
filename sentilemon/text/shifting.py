"""Decide which polar words are shifted, and by what."""

from collections.abc import Iterable
from typing import NamedTuple

from sentilemon.text import negation
from sentilemon.text.cues import OVERT, Cue
from sentilemon.text.reading import Reading
from sentilemon.text.scopes import scope

_TALLEST_STACK = 4
# "Not good" is about as strong as "bad", but "not bad" is weaker than "good".
_NEGATED_POSITIVE, _NEGATED_NEGATIVE = -1.0, -0.5
# What a shifter makes is about as strong whatever it shifted: "lost a job", "lost all hope".
_SHIFTED_KEYS = {1: "<shifted to positive>", -1: "<shifted to negative>"}
SHIFTED_WEIGHTS = {_SHIFTED_KEYS[1]: 0.5, _SHIFTED_KEYS[-1]: -0.6}


class Turn(NamedTuple):
    shifter: int
    target: int
    before: int  # 1 or -1


def shift(reading: Reading, operators: Iterable[int], shifter_keys: frozenset[str]) -> list[Turn]:
    """Apply the negation words and shifters at `operators` to the reading's score."""
    keys, polarities = reading.keys, reading.vocabulary.polarities
    governors: dict[int, int] = {}  # each word's nearest operator
    cues: dict[int, Cue] = {}
    for place in operators:
        if keys[place] in negation.WORDS:
            governed: Iterable[int] = negation.negated(reading, place, shifter_keys)
        elif (cue := reading.cue(place)) and (cue.on_positive or cue.on_negative):
            cues[place] = cue
            governed = scope(reading, place, cue)
        else:
            continue
        for other in governed:
            if other not in governors or abs(place - other) < abs(governors[other] - other):
                governors[other] = place
    stacks = [_stack(place, governors) for place in governors if keys[place] in polarities]
    if len(stacks) > 1:
        stacks.sort(key=len, reverse=True)
    turns: list[Turn] = []
    spent: set[int] = set()  # shifters that have shifted, whose own polarity no longer counts
    for target, *stack in stacks:
        if target in spent:
            continue
        polarity = polarities[keys[target]]
        for place in stack:
            sign = 1 if polarity > 0 else -1
            remainder = ""
            if place in cues:
                if not cues[place].shifts(polarity, reading.structure.tags[target]):
                    continue
                if reading.is_name(target) or reading.is_name(place):
                    continue
                reading.scored[target], reading.factors[target] = _shifted_key(reading, place, -sign), 1.0
            elif abs(polarity) == OVERT:
                reading.factors[target] *= _NEGATED_POSITIVE if sign > 0 else _NEGATED_NEGATIVE
                if len(stack) == 1:
                    remainder = negation.negated_key(reading, place, target)
            else:
                continue
            turns.append(Turn(place, target, sign))
            spent.add(place)
            reading.scored[place] = remainder
            polarity = -sign * OVERT
    return turns


def _shifted_key(reading: Reading, shifter: int, after: int) -> str:
    """The result counts once, and as strongly as the shifter would alone: "ruined the fun" is no milder than "ruined"."""
    weights, own, usual = reading.vocabulary.weights, reading.scored[shifter], _SHIFTED_KEYS[after]
    return own if after * weights.get(own, 0) > after * weights[usual] else usual


def _stack(place: int, governors: dict[int, int]) -> list[int]:
    """A word, its operator, that one's operator, and so on."""
    stack = [place]
    while (place := governors.get(place, -1)) >= 0 and place not in stack and len(stack) <= _TALLEST_STACK:
        stack.append(place)
    return stack
