"""Words that change how much their neighbours count toward the score, without shifting them."""

from collections.abc import Callable

from sentilemon.text import english as en
from sentilemon.text.english import clauses
from sentilemon.text.reading import Reading
from sentilemon.text.vocabulary import Degree

_CLAUSE_ENDS = en.PUNCTUATION | clauses.CONTRASTS
_LONGEST_CLAUSE = 25
_CONTRARY = -0.3  # the factor of what is said not to be so
_EXCESS = -0.5  # "too" makes a complaint of any word
_GRADABLE = "AadjeR"  # possible tags, as `tagging` describes them


def grade(reading: Reading, place: int, degree: Degree) -> None:
    """Let an intensifier or a diminisher scale the next word or, at the end of a clause, the one before it."""
    terms, scope = reading.terms, reading.last(place) + 1
    following = reading.words[scope] if scope < len(terms) else "."
    if reading.keys[place] in clauses.EXCESS:
        _excess(reading, place, following)
    elif following in en.PUNCTUATION:
        if degree.is_adverb and place and not degree.is_homograph:
            reading.factors[place - 1] *= degree.factor
    elif not degree.is_homograph or reading.word_terms[scope].tag in _GRADABLE:
        reading.factors[scope] *= degree.factor
        is_opposed = terms[scope].is_overt and terms[scope].weight * terms[place].weight < 0  # "terribly good"
        if degree.is_homograph or (degree.is_adverb and is_opposed):
            reading.mute(place)


def _only_as_verb(reading: Reading, place: int, following: str) -> None:
    before, earlier = reading.word_before(place), reading.word_before(place - 1)
    is_verb = before in clauses.BEFORE_A_VERB or (en.is_adverb(before) and earlier in en.SUBJECT_PRONOUNS)
    is_request = before in ("would", "'d") and earlier in ("i", "we")  # "I would like a refund"
    if is_request or not is_verb:
        reading.mute(place)


def _interjection(reading: Reading, place: int, following: str) -> None:
    if following == "," and reading.word_before(place) in en.PUNCTUATION:
        reading.mute(place)


def _excess(reading: Reading, place: int, following: str) -> None:
    if following not in en.FUNCTION_WORDS and not (place and reading.terms[place - 1].is_negation):
        reading.count_as(place, _EXCESS)
        reading.factors[place + 1] = 0.0
        if reading.keys[place + 2 : place + 3] == ["to"]:  # "too slow to enjoy"
            _scale(reading, place + 3, _CONTRARY)


def _contrast(reading: Reading, place: int, following: str) -> None:
    """What comes after "but" is what the writer means."""
    _scale(reading, place - 1, 0.5, en.SENTENCE_ENDS, way=-1)
    _scale(reading, place + 1, 1.25, en.SENTENCE_ENDS)


def _concession(reading: Reading, place: int, following: str) -> None:
    _scale(reading, place + 1, 0.5)


def _wish(reading: Reading, place: int, following: str) -> None:
    """To say "I wish it worked" is to say that it does not."""
    if following not in ("you", "to"):
        _scale(reading, place, _CONTRARY)


def _modal(reading: Reading, place: int, following: str) -> None:
    """What "would have been great" was not."""
    if following in ("have", "'ve"):
        _scale(reading, place, _CONTRARY)
    elif reading.keys[place] == "should":
        _condition(reading, place, following)


def _condition(reading: Reading, place: int, following: str) -> None:
    _scale(reading, place + 1, 0.3)


def _scale(reading: Reading, place: int, factor: float, ends: frozenset[str] = _CLAUSE_ENDS, way: int = 1) -> None:
    """Scale the words from `place` to the nearest of `ends`, going right (1) or left (-1)."""
    keys, factors = reading.keys, reading.factors
    if way > 0:
        clause = keys[place : place + _LONGEST_CLAUSE]
    else:
        clause = keys[max(place + 2 - _LONGEST_CLAUSE, 0) : place + 1][::-1]
    for key in clause:
        if key in ends:
            break
        factors[place] *= factor
        place += way


# Each is given the word's position and the key after it.
RULES: dict[str, Callable[[Reading, int, str], None]] = {
    word: rule
    for words, rule in (
        (clauses.VERBS_OR_FUNCTION_WORDS, _only_as_verb),
        (clauses.DISCOURSE_MARKERS, _interjection),
        (clauses.CONTRASTS, _contrast),
        (clauses.CONCESSIONS, _concession),
        (clauses.WISHES, _wish),
        (clauses.PAST_MODALS, _modal),
        (clauses.CONDITIONS, _condition),
    )
    for word in words
}
