"""Negation words, and the one phrase that each of them negates. It comes so soon that no parse is needed."""

from sentilemon.lexicon.model import Attribute
from sentilemon.text import english as en
from sentilemon.text.english import clauses, verbs
from sentilemon.text.reading import Reading

_FARTHEST = 5  # words that may come before the negated one
_NOTABLE = clauses.BREAKS | clauses.FINITE | verbs.RAISE_NEGATION


def negated(reading: Reading, place: int, with_shifters: bool) -> list[int]:
    """The positions that the negation word at `place` governs: the first polar phrase or shifter after it."""
    words, keys, terms, matches = reading.words, reading.keys, reading.terms, reading.matches
    word, before = keys[place], words[place - 1] if place else "."
    start = reading.last(place) + 1
    ahead = words[start : start + _FARTHEST + 1]
    if not ahead:
        return []
    is_idle = (word in clauses.ONLY_BARE and before not in clauses.BEFORE_BARE) or (
        word == "not" and before in clauses.BEFORE_AN_ELLIPSIS
    )
    if (
        is_idle
        or ahead[0] in clauses.AFFIRMING
        or ((word in clauses.AT_THEIR_LIMIT or before in clauses.AT_THEIR_LIMIT) and _has_comparative(reading, ahead))
    ):
        reading.count_as(place, 0.0)
        return []
    limit = start + (_FARTHEST if word not in clauses.ONLY_THE_NEXT_WORD else 2 if ahead[0] in ("than", "to") else 0)
    may_open_clause = word in clauses.INVERTING and ahead[0] in en.AUXILIARIES
    plain = None
    other = start
    while other <= limit and other < len(words):
        head = matches[other].verb if other in matches else other
        key, term = keys[head], terms[head]
        if term.is_overt or (term.reach and with_shifters) or (term.is_negation and term.tag == "E"):
            if word == "never" and words[other - 1] == "so" and words[other - 2] in clauses.STATES:
                reading.count_as(place, 0.0)
                return []
            return _phrase(reading, head)
        if key in en.NEAR_DEMONSTRATIVES and plain is not None:  # "don't buy this junk" grants that it is junk
            break
        if key in _NOTABLE:
            if key in verbs.RAISE_NEGATION and not may_open_clause:
                may_open_clause, limit = True, other + _FARTHEST + 1
            elif _ends_clause(key, may_open_clause, is_near=other <= start + 1 or before in en.PUNCTUATION):
                break
        if plain is None and key and key not in en.FUNCTION_WORDS:
            plain = head
        other += 1
    if plain is not None:
        count_negated(reading, plain, place, plain)
    return []


def _has_comparative(reading: Reading, words: list[str]) -> bool:
    vocabulary = reading.vocabulary
    return any(
        word in clauses.COMPARATIVES
        or (word.endswith("er") and word in vocabulary.lemmas and vocabulary.term(word).tag == "A")
        for word in words
    )


def _ends_clause(word: str, may_open_clause: bool, is_near: bool) -> bool:
    """A verb ends the scope unless the negation is its subject: "no part of it is good"."""
    if word in clauses.BREAKS:
        return not (may_open_clause and word in en.SUBJECT_PRONOUNS)
    return word in clauses.FINITE and not (may_open_clause or is_near)


def _phrase(reading: Reading, first: int) -> list[int]:
    """A polar word, and those that go with it: "not a good solid plan", "neither good nor cheap"."""
    keys = reading.keys
    phrase = [first]
    for other in range(first + 1, min(first + _FARTHEST, len(keys))):
        if reading.terms[other].is_overt:
            phrase.append(other)
        elif keys[other] not in clauses.BETWEEN_CONJUNCTS:
            break
    return phrase


def count_negated(reading: Reading, place: int, operator: int, negated: int) -> None:
    """Count at `place` what a word weighs when negated: "does not fit" complains, and "don't bother" warns."""
    key, term = reading.keys[negated], reading.terms[negated]
    verb = operator - 1 if reading.word_before(operator) == "do" else operator
    if reading.words[verb] in ("do", "don't", "dont") and reading.is_imperative(verb):
        reading.count_as(place, term.warning_weight, (key, Attribute.WARNING_WEIGHT))
    else:
        reading.count_as(place, term.negated_weight, (key, Attribute.NEGATED_WEIGHT))
