"""Words that change how much their neighbours count toward the score, without shifting them."""

from collections.abc import Callable

from sentilemon.text import english as en
from sentilemon.text.cues import OVERT
from sentilemon.text.reading import Reading

DEGREES = {
    **dict.fromkeys(
        en.words("""very so really extremely highly truly totally absolutely completely utterly incredibly super most
        especially exceptionally terribly awfully deeply thoroughly seriously remarkably insanely"""),
        1.4,
    ),
    **dict.fromkeys(en.words("pretty quite rather"), 1.0),
    **dict.fromkeys(en.words("slightly somewhat fairly mildly kinda bit minor slight occasional"), 0.6),
}
# These do not mean what their polar or negation words do. They have only the weight that reviews give them.
_SET_PHRASES = """as well, kind of, sort of, pretty much, no matter, at least, great deal, not to mention, no wonder,
    at best, nothing short of, nothing less than, can't wait, can't help, no doubt, no idea, so far, supposed to,
    never again, one star, 1 star, two stars, 2 stars, four stars, 4 stars, five stars, 5 stars"""
SET_PHRASES = frozenset(phrase.strip() for phrase in _SET_PHRASES.split(","))
POLAR_SYMBOLS = {
    **dict.fromkeys(en.words(":) :-) ;) ;-) \u2764 \u263a 👍 👏 😀 😁 😃 😄 😊 😍 🙂 🥰 🎉 💕 💯"), OVERT),
    **dict.fromkeys(en.words(":( :-( \u2639 👎 💔 💩 😒 😞 😠 😡 😢 😤 😩 🙁 🙄 🤢 🤬 🤮"), -OVERT),
}
EXCESS = "<too much>"
_CONTRASTS = en.words("but however")
_BEFORE_A_VERB = en.SUBJECT_PRONOUNS | en.DO | en.MODALS | en.words("you to not n't really also who people never")
_CLAUSE_ENDS = en.PUNCTUATION | _CONTRASTS
_LONGEST_CLAUSE = 25
_CONTRARY = -0.3  # the factor of what is said not to be so


def _degree(reading: Reading, place: int, following: str) -> None:
    word = reading.keys[place]
    if following not in en.PUNCTUATION and (word != "pretty" or reading.terms[place + 1].tag not in "NnpCE"):
        reading.factors[place + 1] *= DEGREES[word]
        reading.mute(place)


def _only_as_verb(reading: Reading, place: int, following: str) -> None:
    before, earlier = reading.word_before(place), reading.word_before(place - 1)
    is_verb = before in _BEFORE_A_VERB or (en.is_adverb(before) and earlier in en.SUBJECT_PRONOUNS)
    is_request = before in ("would", "'d") and earlier in ("i", "we")  # "I would like a refund"
    if is_request or not is_verb:
        reading.mute(place)


def _only_of_things(reading: Reading, place: int, following: str) -> None:
    if reading.word_before(place) in ("i", "he", "she", "we", "who"):
        reading.mute(place)


def _interjection(reading: Reading, place: int, following: str) -> None:
    if following == "," and reading.word_before(place) in en.PUNCTUATION:
        reading.mute(place)


def _excess(reading: Reading, place: int, following: str) -> None:
    if following not in en.FUNCTION_WORDS and reading.word_before(place) not in ("not", "isn't", "never", "wasn't"):
        reading.count_as(place, EXCESS)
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
        (DEGREES, _degree),
        (("like", "please"), _only_as_verb),
        (("works", "worked"), _only_of_things),
        (("well",), _interjection),
        (("too",), _excess),
        (_CONTRASTS, _contrast),
        (("although", "though", "despite"), _concession),
        (("wish",), _wish),
        (("would", "could", "might", "should"), _modal),
        (("if", "unless", "expected", "expecting", "hoped", "hoping"), _condition),
    )
    for word in words
}
