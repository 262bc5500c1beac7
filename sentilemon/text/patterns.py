"""The word orders in which an MWE can appear, and what may stand between its words."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sentilemon.text import english as en
from sentilemon.text.english import phrases, verbs

SUBJECT_SLOT = "<subject>"
_SUBJECT_ONE = re.compile(r"(?:(?<=than )|(?<=what )|(?<= as )|(?<=before ))one(?= )")  # more than one can chew
_FUNCTION_WORDS = en.PREPOSITIONS | en.PARTICLES | en.COORDINATORS
_PHRASE_BREAKS = (
    en.PUNCTUATION | en.PREPOSITIONS | en.COORDINATORS | en.SUBORDINATORS | en.AUXILIARIES | en.SUBJECT_PRONOUNS
) | {"who", "which"}
_NOUN_PHRASE_BREAKS = _PHRASE_BREAKS - {"of"}
_MODIFIER_BREAKS = _PHRASE_BREAKS | en.PARTICLES | (en.OBJECT_PRONOUNS - {"her"})
_DEFINITE = en.ARTICLES | en.POSSESSIVES - {"'"}
_PASSIVE_AUXILIARIES = en.BE | en.GET | {"'s"}
_BEFORE_A_FRONTED_VERB = en.AUXILIARIES | en.GET | en.RELATIVES | en.SUBJECT_PRONOUNS | {"to", "you", "'s"}


class Gap(NamedTuple):
    """What may come between two words of an expression."""

    longest: int
    allows: Callable[[Sequence[str]], bool]


def _are_modifiers(between: Sequence[str]) -> bool:
    if len(between) < 2:
        return _MODIFIER_BREAKS.isdisjoint(between)
    if len(between) > 2 and between[-2] in ("and", ",", "-") and between[-1] not in en.FUNCTION_WORDS:
        between = between[:-2]  # "a clean and immediate break"
    # An article after another word starts a second phrase: "made the team a promise".
    return _MODIFIER_BREAKS.isdisjoint(between) and not any(
        word in en.ARTICLES and not (before in en.QUANTIFIERS or en.is_adverb(before))
        for before, word in pairwise(between)
    )


def _are_adverbs(between: Sequence[str]) -> bool:
    return not between or all(word in phrases.FILLERS or en.is_adverb(word) for word in between)


def _is_bare(between: Sequence[str]) -> bool:
    return _are_modifiers(between) and _DEFINITE.isdisjoint(between)


def _is_definite(between: Sequence[str]) -> bool:
    return _are_modifiers(between) and not en.DETERMINERS.isdisjoint(between)


def _is_possessed(between: Sequence[str]) -> bool:
    return _MODIFIER_BREAKS.isdisjoint(between) and not en.POSSESSIVES.isdisjoint(between)


def _is_object(between: Sequence[str]) -> bool:
    if not between:
        return True
    is_gerund = len(between) == 1 and between[0].endswith("ing") and not between[0].endswith("thing")
    return _NOUN_PHRASE_BREAKS.isdisjoint(between) and between[-1] not in ("a", "an", "the", "of") and not is_gerund


def _links_fronted_object(between: Sequence[str]) -> bool:
    """Whether a noun is the object of the verb after these words: "were finally", "that he has"."""
    is_linked = _PASSIVE_AUXILIARIES.isdisjoint(between) != en.SUBJECT_PRONOUNS.isdisjoint(between)
    return is_linked and all(word in _BEFORE_A_FRONTED_VERB or en.is_adverb(word) for word in between)


def _after_an_object(gap: Gap) -> Gap:
    def allows(between: Sequence[str]) -> bool:
        return gap.allows(between) or any(
            _is_object(between[:cut]) and gap.allows(between[cut:]) for cut in range(1, min(len(between), 3) + 1)
        )

    return Gap(gap.longest + 2, allows)


ADVERBS = Gap(2, _are_adverbs)
PUNCTUATED = Gap(1, en.PUNCTUATION.issuperset)
BARE = Gap(2, _is_bare)
PLURAL = Gap(2, lambda between: _is_bare(between) or (len(between) == 1 and between[0] in _DEFINITE))
INDEFINITE = Gap(4, _are_modifiers)
DEFINITE = Gap(3, _is_definite)
POSSESSED = Gap(4, _is_possessed)
OBJECT = Gap(4, _is_object)
PRONOUN = Gap(1, en.OBJECT_PRONOUNS.issuperset)
FRONTED = Gap(4, _links_fronted_object)
_DETERMINER_GAPS = {"a": INDEFINITE, "an": INDEFINITE, "the": DEFINITE} | dict.fromkeys(
    phrases.POSSESSIVE_SLOTS, POSSESSED
)


class Step(NamedTuple):
    gap: Gap  # before the word
    word: str


class Pattern(NamedTuple):
    steps: tuple[Step, ...]
    verb: int  # which step inflects


def steps(expression: str) -> Iterator[Step]:
    verb, *rest = _SUBJECT_ONE.sub(SUBJECT_SLOT, expression.lower().replace("-", " ").replace(",", "")).split()
    yield Step(ADVERBS, verb)
    gap, previous = None, verb
    has_slot = False
    for word in rest:
        if word in phrases.OBJECT_SLOTS:
            has_slot = True
        elif word in _DETERMINER_GAPS:
            gap = _DETERMINER_GAPS[word]
        else:
            follows_verb = previous is verb
            if gap:
                takes_object = has_slot or (follows_verb and verb in verbs.TAKE_A_RECIPIENT)
                gap = _after_an_object(gap) if takes_object else gap
            elif has_slot or (follows_verb and word in _FUNCTION_WORDS and verb not in verbs.INTRANSITIVE):
                gap = OBJECT
            elif word in _FUNCTION_WORDS or word in en.OBJECT_PRONOUNS or verb == "be":
                gap = ADVERBS
            else:  # "pull the strings" is the idiom, but "take the place" is not "take place"
                gap = PLURAL if word.endswith("s") and not word.endswith("ss") else BARE
            yield Step(PUNCTUATED if previous + "," in expression else gap, word.removesuffix("'s"))
            gap, previous, has_slot = None, word, False


def patterns(expression: str) -> list[Pattern]:
    """The expression as the dictionary has it, then with its particle moved, and with its object in front."""
    verb, *rest = steps(expression)
    if len(rest) == 1 and rest[0].word in en.PREPOSITIONS and rest[0].gap is OBJECT and "some" not in expression:
        rest = [Step(PRONOUN, rest[0].word)]  # "do it in", but not "do the work in a day"
    orders = [rest]
    if len(rest) >= 2 and verb.word not in verbs.INTRANSITIVE:
        first, second, *tail = rest
        if first.word in phrases.MOVABLE_PARTICLES and second.word not in _FUNCTION_WORDS and not tail:
            orders.append([second, Step(ADVERBS, first.word)])
        elif second.word in phrases.MOVABLE_PARTICLES and first.gap not in (ADVERBS, BARE, OBJECT) and not tail:
            orders.append([Step(ADVERBS, second.word), first])
    found = [Pattern((verb, *order), 0) for order in orders]
    for order in orders:
        length = next((place for place, step in enumerate(order) if step.word in _FUNCTION_WORDS), len(order))
        if length and verb.word not in verbs.INTRANSITIVE | {"have"} and order[0].word not in en.OBJECT_PRONOUNS:
            found.append(Pattern((*order[:length], Step(FRONTED, verb.word), *order[length:]), length))
    return found
