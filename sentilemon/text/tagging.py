"""A part-of-speech tagger that needs no model: each word's possible classes, narrowed by its neighbours.

A text's tags are a string with one letter a word, so that a regular expression can describe a phrase.

    N noun         V active verb      B be           D determiner       I subject pronoun   T to
    A adjective    P passive verb     H have         S my, their        O object pronoun    F of
    R adverb       G verb in -ing     M modal, do    Z possessive 's    U it, you, nobody   E other preposition
    Q particle     C and, or          W who, which   K because, but     , comma             . other punctuation

A word with several readings starts with a lower-case letter:

    n, v, x  mostly noun, mostly verb, only verb     a  adjective or verb    h  her    t  that    l  like
    m, w, y  the same, ending in -s                  g  ends in -ing         s  's     q  a lone apostrophe
    e        past tense or participle                j, d  like g and e, but mostly an adjective
    z        like v, and its own participle          p  a plural noun        b  back
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech
from sentilemon.text.english import verbs
from sentilemon.text.vocabulary import Term

_RARE = 0.5  # a plural with fewer uses is not worth its memory
_STARTS_OBJECT = "DSOUh"
_NOMINAL = "NAnmpad"
_FINITE = "BHMexyz"


def possible_tags(form: str, uses: Mapping[PartOfSpeech, float], is_past: bool) -> str:
    """The letter that a word starts with, given how common each of its readings is."""
    verb, noun, adjective = (uses.get(pos, 0) for pos in OPEN_CLASSES)
    if not verb:
        if uses.get(PartOfSpeech.ADVERB, 0) > 2 * (noun + adjective) or (form[-2:] == "ly" and not noun + adjective):
            return "R"
        return "A" if adjective > noun or not noun else "p" if _ends_in_s(form) and noun > _RARE else "N"
    if form in verbs.OWN_PARTICIPLES:
        return "z"
    if is_past and noun <= verb:
        return "d" if adjective > verb / 2 else "e"
    if form.endswith("ing") and not is_past and len(form) > 4 and form not in verbs.NOT_GERUNDS:
        return "j" if adjective > verb / 4 else "n" if noun > 3 * verb else "g"
    if adjective > max(noun, verb / 10):
        return "a"
    if _ends_in_s(form):
        return "y" if not noun else "m" if noun > verb else "w"
    return "x" if not noun else "n" if noun > verb else "v"


def _ends_in_s(word: str) -> bool:
    return word[-1] == "s" and word[-2:] != "ss"


class _Context(NamedTuple):
    before: str  # the last tag that is no adverb
    after: str  # the letter that the next word starts with
    has_verb: bool  # whether the clause has had its verb
    follows_plural: bool


def _noun_or_verb(own: str, context: _Context) -> str:
    before, after, has_verb, follows_plural = context
    if before in "DSZAF" and not (own in "xy" and before in "DA" and after not in _FINITE + ".,F"):
        return "V" if before == "A" and not has_verb and after in _STARTS_OBJECT else "N"
    if before in "IMWU" or (after in _STARTS_OBJECT and before not in "BE" and not (has_verb and before in "NV")):
        return "V"
    if before == "T":
        return "V" if own in "xv" or (own == "n" and after in _NOMINAL + "vwQ") else "N"
    if before == "E" and own == "x":
        return "V" if after not in ".,s" + _FINITE else "N"
    if before in "EGHBP" or (before == "Q" and own not in "xy") or (after in "FBHMs" and own not in "xy"):
        return "N"
    if before == "N":
        agrees = follows_plural != (own in "ymw")
        is_likely = after not in _FINITE if own in "vw" else after in "ATQRNpa"
        return "V" if own in "xy" or (agrees and is_likely and not has_verb) else "N"
    if before == "V":
        return "V" if own == "x" and after not in ".," else "N"
    if before in "C," and has_verb and own in "vw":  # a second verb, or a second noun?
        return "N" if after in ".,C" else "V"
    return "V" if own in "xyvw" and after not in _FINITE + "sw" else "N"


def _participle(own: str, context: _Context) -> str:
    before, after, has_verb, _ = context
    if before in "DSZAF" or (before in "VGETP" and after in _NOMINAL + "v"):
        return "V" if before in "AD" and after in _STARTS_OBJECT else "A"
    if before in "BVG":
        return "P"
    if before in "HIUWM" or after in _STARTS_OBJECT:
        return "V"
    if before in "NO":
        return "P" if has_verb else "V"
    return "A" if own == "d" else "V"


def _gerund(own: str, context: _Context) -> str:
    before, after, *_ = context
    if own == "j":
        return "G" if after in "DSOh" and before not in "DS" else "A"
    if before in "DSZA" and after not in _STARTS_OBJECT:
        return "A" if after in _NOMINAL else "N"
    return "N" if before in "FN." and after in ".,CFBwy" else "G"


def _choose(own: str, context: _Context) -> str:
    before, after, has_verb, follows_plural = context
    match own:
        case "n" | "v" | "x" | "m" | "w" | "y":
            return _noun_or_verb(own, context)
        case "b":
            return "N" if before in "DSZA" else "Q"
        case "p":
            return "N"
        case "z":
            return (
                _participle("e", context)
                if before in "BH"
                else _noun_or_verb("v", context._replace(follows_plural=True))
            )
        case "e" | "d":
            return _participle(own, context)
        case "g" | "j":
            return _gerund(own, context)
        case "a":
            return "V" if before in "IMT" or (after in "DSOh" and before not in "BDS") else "A"
        case "l":
            return "V" if before in "IMTW" or (before in "UN" and not has_verb and after in _STARTS_OBJECT) else "E"
        case "h":
            return "S" if after in _NOMINAL + "vwj" else "O"
        case "t":
            if before in "N," and after in _FINITE + "wvRms":
                return "W"
            return "D" if before in "EFT.K" or after in ".,BMs" or (before in "VG" and after in "Nn") else "K"
        case "s":
            return "Z" if before in "NA" and after not in "DSRT" else "H" if before == "I" and after == "e" else "B"
        case _:
            return "Z" if before == "N" and follows_plural and after in _NOMINAL + "vw" else "R"


class _State(dict[str, tuple[str, "_State"]]):
    """The tagger while it waits to tag a word. The next word's letter gives that tag, and the next state.

    States are made on first need, so tagging soon costs one dictionary lookup a word.
    """

    __slots__ = ("_waiting",)

    def __init__(self, own: str, before: str, has_verb: bool, follows_plural: bool) -> None:
        self._waiting = own, before, has_verb, follows_plural

    def __missing__(self, after: str) -> tuple[str, "_State"]:
        own, before, has_verb, follows_plural = self._waiting
        tag = own if own < "a" else _choose(own, _Context(before, after, has_verb, follows_plural))
        if tag != "R":
            before, has_verb, follows_plural = tag, tag in "VBHPG" or (has_verb and tag not in ".K,"), own in "pmw"
        if after < "a" and after != "R":  # its tag is settled; the fewer states, the faster they are reached
            before, follows_plural = ".", False
        self[after] = step = _step(tag, after, before, has_verb, follows_plural)
        return step


_state = cache(_State)
_START = _state(".", ".", False, False)


@cache
def _step(tag: str, own: str, before: str, has_verb: bool, follows_plural: bool) -> tuple[str, _State]:
    return tag, _state(own, before, has_verb, follows_plural)


def choose_tags(terms: Iterable[Term]) -> str:
    """One tag a word, and two full stops, so that a look past either end finds punctuation."""
    state, tags = _START, ""
    for term in terms:
        tag, state = state[term.tag]
        tags += tag
    return (tags + state["."][0])[1:] + ".."
