"""Decide which polar words are shifted, and by what."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sentilemon.text import negation
from sentilemon.text.cues import LATENT, OVERT, Cue, Force
from sentilemon.text.reading import Reading, Turn
from sentilemon.text.scopes import scope
from sentilemon.text.vocabulary import Vocabulary

_TALLEST_STACK = 4
# "Not good" is about as strong as "bad", but "not bad" is weaker than "good".
_NEGATED_POSITIVE, _NEGATED_NEGATIVE = -1.0, -0.5
# What a shifter makes is about as strong whatever it shifted: "lost a job", "lost all hope".
_SHIFTED_KEYS = {1: "<shifted to positive>", -1: "<shifted to negative>"}
SHIFTED_WEIGHTS = {_SHIFTED_KEYS[1]: 0.5, _SHIFTED_KEYS[-1]: -0.6}


class _Reach(NamedTuple):
    """The keys that a shifter can shift at all, and how far from it they may stand."""

    polar: frozenset[str]
    left: int
    right: int


class Shifting:
    """The operators of a vocabulary: its negation words and, if `shifters` is set, its shifters."""

    def __init__(self, vocabulary: Vocabulary, shifters: bool) -> None:
        @cache
        def affected(on_positive: Force, on_negative: Force) -> frozenset[str]:
            sample = Cue("", None, "", on_positive, on_negative, frozenset())
            values = {value for value in (-OVERT, -LATENT, LATENT, OVERT) if sample.shifts(value, "N")}
            return frozenset(key for key, value in vocabulary.polarities.items() if value in values)

        self._reaches: dict[str, _Reach] = {}
        for key, places in vocabulary.readings.items() if shifters else ():
            cues = [cue if cue and cue.scopes else None for cue in map(vocabulary.cues.__getitem__, places)]
            if found := list(filter(None, cues)):
                polar = affected(max(cue.on_positive for cue in found), max(cue.on_negative for cue in found))
                self._reaches[key] = _reach(
                    polar, cues[0], cues[2], vocabulary.possible_tags.get(key, "e" if " " in key else "N")
                )
        self.operators = negation.WORDS.union(self._reaches)

    def apply(self, reading: Reading, places: Iterable[int]) -> list[Turn]:
        """Apply those of the words at `places` that are operators to the reading's score."""
        keys = reading.keys
        governors: dict[int, int] = {}  # each word's nearest operator
        cues: dict[int, Cue] = {}
        for place in places:
            key = keys[place]
            if key in negation.WORDS:
                governed: Iterable[int] = negation.negated(reading, place, self._reaches)
            elif key in self._reaches and self._has_work(keys, place) and (cue := reading.cue(place)) and cue.scopes:
                cues[place] = cue
                governed = scope(reading, place, cue)
            else:
                continue
            for other in governed:
                if other not in governors or abs(place - other) < abs(governors[other] - other):
                    governors[other] = place
        return _turn(reading, governors, cues) if governors else []

    def _has_work(self, keys: list[str], place: int) -> bool:
        """Whether anything near a shifter could be shifted by it, which saves most sentences from being parsed."""
        polar, left, right = self._reaches[keys[place]]
        after = keys[place + 1 : place + 1 + right]
        return not (
            polar.isdisjoint(after)
            and polar.isdisjoint(keys[place - left if place > left else 0 : place])
            and self.operators.isdisjoint(after[:3])
        )


def _reach(polar: frozenset[str], verb: Cue | None, adjective: Cue | None, tag: str) -> _Reach:
    if verb and tag not in "NAp":
        return _Reach(polar, 9 if "subj" in verb.scopes or tag in "edz" else 1, 9)
    return _Reach(polar, 5 if adjective and tag not in "Np" else 1, 6)


def _turn(reading: Reading, governors: dict[int, int], cues: dict[int, Cue]) -> list[Turn]:
    """Pass each polar word through its operators, from the inside out."""
    keys, polarities = reading.keys, reading.vocabulary.polarities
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
                applies = cues[place].shifts(polarity, reading.structure.tags[target])
                if not applies or reading.is_name(target) or reading.is_name(place):
                    continue
                reading.count_as(target, _shifted_key(reading, place, -sign))
                reading.factors[target] = 1.0
            elif abs(polarity) == OVERT:
                reading.factors[target] *= _NEGATED_POSITIVE if sign > 0 else _NEGATED_NEGATIVE
                if len(stack) == 1:
                    remainder = negation.negated_key(reading, place, target)
            else:
                continue
            turns.append(Turn(place, target, sign))
            spent.add(place)
            reading.count_as(place, remainder)
            polarity = -sign * OVERT
    return turns


def _shifted_key(reading: Reading, shifter: int, after: int) -> str:
    """The result counts once, and as strongly as the shifter would alone: "ruined the fun" is no milder than "ruined"."""
    usual = _SHIFTED_KEYS[after]
    return reading.keys[shifter] if after * reading.values[shifter] > abs(SHIFTED_WEIGHTS[usual]) else usual


def _stack(place: int, governors: dict[int, int]) -> list[int]:
    """A word, its operator, that one's operator, and so on."""
    stack = [place]
    while (place := governors.get(place, -1)) >= 0 and place not in stack and len(stack) <= _TALLEST_STACK:
        stack.append(place)
    return stack
