"""Decide which polar words are shifted, and by what."""

from collections.abc import Iterable
from typing import NamedTuple

from sentilemon.text import negation
from sentilemon.text.cues import OVERT, Cue, Force
from sentilemon.text.reading import Reading
from sentilemon.text.scopes import scope

_TALLEST_STACK = 4
# "Not good" is about as strong as "bad", but "not bad" is weaker than "good".
_NEGATED_POSITIVE, _NEGATED_NEGATIVE = -1.0, -0.5
SHIFTED_KEYS = {1: "<shifted to positive>", -1: "<shifted to negative>"}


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
            if place in cues:
                if not _shifts(cues[place], polarity, reading, target):
                    continue
                reading.scored[target], reading.factors[target] = SHIFTED_KEYS[-sign], 1.0
            elif abs(polarity) == OVERT:
                reading.factors[target] *= _NEGATED_POSITIVE if sign > 0 else _NEGATED_NEGATIVE
            else:
                continue
            turns.append(Turn(place, target, sign))
            spent.add(place)
            reading.scored[place] = ""
            polarity = -sign * OVERT
    return turns


def _stack(place: int, governors: dict[int, int]) -> list[int]:
    """A word, its operator, that one's operator, and so on."""
    stack = [place]
    while (place := governors.get(place, -1)) >= 0 and place not in stack and len(stack) <= _TALLEST_STACK:
        stack.append(place)
    return stack


def _shifts(cue: Cue, polarity: int, reading: Reading, target: int) -> bool:
    force = cue.on_positive if polarity > 0 else cue.on_negative
    is_noun = reading.structure.tags[target] == "N"
    if force is Force.STRONG:
        return is_noun or abs(polarity) == OVERT
    return force is Force.WEAK and is_noun and abs(polarity) == OVERT
