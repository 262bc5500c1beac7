"""A part-of-speech tagger that needs no model: each word's possible classes, narrowed by its neighbours.

A text's tags are a string with one letter a word, so that a regular expression can describe a phrase.

    N noun         V active verb      B be           D determiner       I subject pronoun   T to
    A adjective    P passive verb     H have         S my, their        O object pronoun    F of
    R adverb       G verb in -ing     M modal, do    Z possessive 's    U it, you, nobody   E other preposition
    Q particle     C and, or          W who, which   K because, but     , comma             . other punctuation

A word with several readings starts with a lower-case letter:

    n, v  noun or verb, and which is commoner     a  adjective or verb      h  her     t  that    l  like
    m, w  the same, ending in -s                  g  ends in -ing           s  's      q  a lone apostrophe
    e     past tense or participle                j  -ing, mostly adjective d  participle, mostly adjective
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat

from sentilemon.lexicon.model import PartOfSpeech
from sentilemon.text import english as en

VERBS = "VPG"
_CLOSED_CLASSES = (
    ("R", en.ADVERBS | en.words("* _ / \\ $ % # @ + = ~")),
    ("D", en.DETERMINERS | en.words("two three four five six ten")),
    ("S", en.POSSESSIVES),
    ("U", en.PERSONAL_PRONOUNS | en.INDEFINITE_PRONOUNS),
    ("O", en.OBJECT_PRONOUNS),
    ("U", {"it", "you"}),
    ("I", en.SUBJECT_PRONOUNS),
    ("Q", en.PARTICLES),
    ("E", en.PREPOSITIONS),
    ("C", en.COORDINATORS),
    ("W", en.RELATIVES),
    ("K", en.SUBORDINATORS),
    ("B", en.BE),
    ("H", en.HAVE),
    ("M", en.DO | en.MODALS),
    (".", en.PUNCTUATION),
)
CLOSED_TAGS = {word: tag for tag, members in _CLOSED_CLASSES for word in members}
CLOSED_TAGS |= {",": ",", "to": "T", "of": "F", "her": "h", "that": "t", "like": "l", "'s": "s", "'": "q"}

_STARTS_OBJECT = "DSOUh"
_NOMINAL = "NAnmad"
_FINITE = "VBHMe"


def possible_tags(form: str, uses: Mapping[PartOfSpeech, float], is_past: bool) -> str:
    """The letter that a word starts with, given how common each of its readings is."""
    verb, noun, adjective = (uses.get(PartOfSpeech(name), 0) for name in ("verb", "noun", "adjective"))
    if not verb:
        return "R" if en.is_adverb(form) and not noun else "A" if adjective > noun else "N"
    if is_past and noun <= verb:
        return "d" if adjective > verb / 2 else "e"
    if form.endswith("ing") and len(form) > 5:
        return "j" if adjective > verb / 4 else "n" if noun > 3 * verb else "g"
    if adjective > max(noun, verb / 10):
        return "a"
    if not noun:
        return "V"
    return ("m" if noun > verb else "w") if form.endswith("s") and form[-2:] != "ss" else "n" if noun > verb else "v"


def _noun_or_verb(before: str, own: str, after: str) -> str:
    if before in "DSZAF" or (before == "E" and after not in _STARTS_OBJECT):
        return "N"
    if before in "IMWU" or (after in _STARTS_OBJECT and before != "B"):
        return "V"
    if before == "T":
        return "V" if own == "v" or (own == "n" and after in "NAnmaQ") else "N"
    if before in "VGHBP" or after in "FBHM":
        return "N"
    if before == "N" and own in "mw":
        return "V" if (own == "w" and after not in "Ve") or after in "AT" else "N"
    return "V" if own in "vw" and after not in _FINITE else "N"


def _participle(before: str, own: str, after: str) -> str:
    if before in "DSZAF" or (before in "VGETP" and after in _NOMINAL + "v"):
        return "V" if before == "A" and after in _STARTS_OBJECT else "A"
    if before in "BVG":
        return "P"
    if before in "HIUWM" or after in _STARTS_OBJECT:
        return "V"
    return "A" if own == "d" and before != "N" else "V"


def _gerund(before: str, own: str, after: str) -> str:
    if own == "j":
        return "G" if after in "DSOh" and before not in "DS" else "A"
    if before in "DSZA" and after not in _STARTS_OBJECT:
        return "A" if after in _NOMINAL else "N"
    return "N" if before in "VFN" and after in ".,CF" else "G"


@cache
def _choose(before: str, own: str, after: str) -> str:
    """The tag of a word, given the last tag that is no adverb and the letter that the next word starts with."""
    match own:
        case "n" | "v" | "m" | "w":
            return _noun_or_verb(before, own, after)
        case "e" | "d":
            return _participle(before, own, after)
        case "g" | "j":
            return _gerund(before, own, after)
        case "a":
            return "V" if before in "IMT" or (after in "DSOh" and before not in "BDS") else "A"
        case "l":
            return "V" if before in "IMTW" or (before == "U" and after in _STARTS_OBJECT) else "E"
        case "h":
            return "S" if after in _NOMINAL + "vwj" else "O"
        case "t":
            if before in "N," and after in _FINITE + "wvRm":
                return "W"
            return "D" if before in "EFT.K" or after in ".,BMs" or (before in "VG" and after in "Nn") else "K"
        case "s":
            return "Z" if before in "NA" and after not in "DSRT" else "B"
        case _:
            return "Z" if before == "N" and after in _NOMINAL + "vw" else "R"


def tag(words: Sequence[str], possible: Mapping[str, str]) -> str:
    """One tag a word, and two full stops, so that a look past either end finds punctuation."""
    tags = [*map(possible.get, words, repeat("N")), ".", "."]
    before = "."
    for place, own in enumerate(tags):
        if own >= "a":
            own = tags[place] = _choose(before, own, tags[place + 1])
        if own != "R":
            before = own
    return "".join(tags)
