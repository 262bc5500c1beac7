"""The tables that the annotator takes from an edition."""

from msgspec import Struct

from sentilemon.text.cues import Cue
from sentilemon.text.matcher import Matcher, Prefilter


class Reach(Struct, frozen=True, array_like=True, gc=False):
    """The polarities that a shifter can shift at all, and how far from it they may stand."""

    polarities: frozenset[int]
    left: int
    right: int
    is_only_verb: bool


class Degree(Struct, frozen=True, array_like=True, gc=False):
    factor: float
    is_adverb: bool  # it may follow its word: "helped a lot"
    is_homograph: bool  # of a polar word: "pretty bad", but "a pretty dress"


class Term(Struct, frozen=True, array_like=True, gc=False):
    """What is asked of every word. Lookups in large tables are the main cost of a text, so one gives all of it."""

    is_notable: bool = False  # it has one of the next three, as most words do not
    weight: float = 0.0  # what it adds to the score
    is_trigger: bool = False  # a shifter, a modifier or a word of emphasis
    prefilter: Prefilter | None = None  # if the search for an MWE starts from it
    polarity: int = 0
    is_overt: bool = False  # its polarity is more than latent
    is_evaluative: bool = False  # a polar word or a negation word
    is_negation: bool = False
    degree: Degree | None = None  # if it is an intensifier or a diminisher
    negated_weight: float = 0.0  # what it also adds where it is negated or shifted
    warning_weight: float = 0.0  # likewise after an imperative "don't"
    tag: str = "N"  # its possible tags
    reach: Reach | None = None  # if it is a shifter
    gives_view: bool = False
    cues: tuple[int, int, int] = (0, 0, 0)  # as a verb, a noun and an adjective: places in `Vocabulary.cues`


UNKNOWN = Term()


class Expressions(Struct, frozen=True):
    """What a `Matcher` is made from."""

    verbal: list[str]
    fixed: list[str]
    forms: dict[str, list[str]]
    commonness: dict[str, int]

    def matcher(self) -> Matcher:
        return Matcher(self.verbal, fixed=self.fixed, forms=self.forms, commonness=self.commonness)


class Vocabulary(Struct, frozen=True):
    """A key is a word form, or the dictionary form of an MWE."""

    terms: dict[str, Term]
    cues: list[Cue | None]
    lemmas: dict[str, str]  # of the polar forms that are inflected
    people: frozenset[str]  # nouns for those who can hold an opinion
    expressions: Expressions
    symbols: frozenset[str]  # spellings that are one token, though they have marks or capitals
    symbol_parts: frozenset[str]  # a token of each when it is split, without which a text has none of them
    idioms: frozenset[str]
    literal: dict[str, str]  # MWEs that are a shifter and its scope, such as "give up hope", with that shifter

    def term(self, key: str) -> Term:
        return self.terms.get(key, UNKNOWN)
