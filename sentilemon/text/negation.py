"""Negation words, and the one phrase that each of them negates. It comes so soon that no parse is needed."""

from sentilemon.text import english as en
from sentilemon.text.reading import Reading

PHRASES = frozenset({"far from", "anything but", "no longer", "by no means"})
_CONTRACTED = {word for word in en.AUXILIARIES if word.endswith("n't")}
WORDS = PHRASES.union(
    _CONTRACTED,
    (word.replace("'", "") for word in _CONTRACTED),
    en.NEGATIONS,
    en.words("n't noone nowhere cannot non"),
    en.words("barely scarcely rarely seldom less least little few fewer zero"),
)

_FARTHEST = 5  # words that may come before the negated one
_CLAUSE_BREAKS = en.PUNCTUATION | en.SUBORDINATORS | en.SUBJECT_PRONOUNS | en.words("who which and &")
_FINITE = en.words("is was are were 's will") | en.DO
# "I don't think it is good" denies that it is good.
_RAISERS = en.words("think believe say feel find call consider seem imagine suppose sure")
_INVERTING = en.words("nor never neither rarely seldom")  # "nor did I like it"
_ONLY_THE_NEXT_WORD = en.words("less least non little few fewer zero")
# "A nice little camera" and "a few flaws" deny nothing.
_ONLY_BARE = en.words("little few zero")
_BEFORE_BARE = en.AUXILIARIES | en.words("very too so with of but and offers offer provides gives shows makes , . ; :")
# "Not just good", "nothing but trouble", "never had such fun" and "couldn't be happier" affirm.
_AFFIRMING = en.words("only just merely but except")
_AT_THEIR_LIMIT = en.words("never can't cannot cant couldn't couldnt could can ca")
_COMPARATIVES = en.words("more better happier easier simpler nicer prouder worse enough such")
_STATES = en.words("been felt")  # so does "never been so angry"
_DEMONSTRATIVES = en.words("this these")  # "don't buy this junk" takes it for granted that it is junk
_BETWEEN_TARGETS = en.ADVERBS | {"or", "nor"}
_NOTABLE = _CLAUSE_BREAKS | _FINITE | _RAISERS


def negated(reading: Reading, place: int, with_shifters: bool) -> list[int]:
    """The positions that the negation word at `place` governs: the first polar phrase or shifter after it."""
    words, keys, terms, matches = reading.words, reading.keys, reading.terms, reading.matches
    word, before = keys[place], words[place - 1] if place else "."
    start = reading.last(place) + 1
    ahead = words[start : start + _FARTHEST + 1]
    if not ahead:
        return []
    is_idle = (word in _ONLY_BARE and before not in _BEFORE_BARE) or (word == "not" and before in ("if", "or", "why"))
    if (
        is_idle
        or ahead[0] in _AFFIRMING
        or ((word in _AT_THEIR_LIMIT or before in _AT_THEIR_LIMIT) and not _COMPARATIVES.isdisjoint(ahead))
    ):
        reading.count_as(place, "")
        return []
    limit = start + (_FARTHEST if word not in _ONLY_THE_NEXT_WORD else 2 if ahead[0] in ("than", "to") else 0)
    may_open_clause = word in _INVERTING and ahead[0] in en.AUXILIARIES
    plain = None
    other = start
    while other <= limit and other < len(words):
        head = matches[other].verb if other in matches else other
        key, term = keys[head], terms[head]
        if term.is_overt or (term.reach and with_shifters) or key == "without":
            if word == "never" and words[other - 1] == "so" and words[other - 2] in _STATES:
                reading.count_as(place, "")
                return []
            return _phrase(reading, head)
        if key in _DEMONSTRATIVES and plain is not None:
            break
        if key in _NOTABLE:
            if key in _RAISERS and not may_open_clause:
                may_open_clause, limit = True, other + _FARTHEST + 1
            elif _ends_clause(key, may_open_clause, is_near=other <= start + 1 or before in en.PUNCTUATION):
                break
        if plain is None and key and key not in en.FUNCTION_WORDS:
            plain = head
        other += 1
    if plain is not None:
        reading.count_as(plain, negated_key(reading, place, plain))
    return []


def _ends_clause(word: str, may_open_clause: bool, is_near: bool) -> bool:
    """A verb ends the scope unless the negation is its subject: "no part of it is good"."""
    if word in _CLAUSE_BREAKS:
        return not (may_open_clause and word in en.SUBJECT_PRONOUNS)
    return word in _FINITE and not (may_open_clause or is_near)


def _phrase(reading: Reading, first: int) -> list[int]:
    """A polar word, and those that go with it: "not a good solid plan", "neither good nor cheap"."""
    keys = reading.keys
    phrase = [first]
    for other in range(first + 1, min(first + _FARTHEST, len(keys))):
        if reading.terms[other].is_overt:
            phrase.append(other)
        elif keys[other] not in _BETWEEN_TARGETS:
            break
    return phrase


def negated_key(reading: Reading, negation: int, place: int) -> str:
    """Negated words have weights of their own: "does not fit" complains, and "don't waste your time" warns."""
    verb = negation - 1 if reading.word_before(negation) == "do" else negation
    is_warning = reading.words[verb] in ("do", "don't", "dont") and reading.is_imperative(verb)
    return ("don't " if is_warning else "not ") + reading.keys[place]
