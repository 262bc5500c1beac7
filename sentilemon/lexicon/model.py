"""Entries, senses and assertions: what an edition holds."""

import unicodedata
from enum import StrEnum
from typing import Literal, NamedTuple
from urllib.parse import quote

from msgspec import Struct

from sentilemon.errors import InputError


class PartOfSpeech(StrEnum):
    VERB = "verb"
    NOUN = "noun"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    OTHER = "other"  # function words, interjections, emoticons, and words that a source labels without a part of speech

    @classmethod
    def parse(cls, name: str) -> "PartOfSpeech":
        try:
            return _PART_OF_SPEECH_NAMES[name.strip().lower()]
        except KeyError:
            raise InputError(f"{name!r} is not a part of speech (verb, noun, adjective, adverb)") from None


OPEN_CLASSES = (PartOfSpeech.VERB, PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE)  # those that the articles study
WORDNET_CLASSES = (*OPEN_CLASSES, PartOfSpeech.ADVERB)
_PART_OF_SPEECH_NAMES = {
    **{pos.value: pos for pos in PartOfSpeech},
    "v": PartOfSpeech.VERB,
    "n": PartOfSpeech.NOUN,
    **dict.fromkeys(("a", "s", "adj"), PartOfSpeech.ADJECTIVE),
    **dict.fromkeys(("r", "adv"), PartOfSpeech.ADVERB),
}


class Evidence(StrEnum):
    HUMAN = "human"
    MODEL_LABELLED = "model-labelled"
    PREDICTED = "predicted"


class Attribute(StrEnum):
    SHIFTER = "shifter"  # True or False
    DIRECTION = "direction"  # a Direction
    SCOPE = "scope"  # one of SCOPES, or pobj_<preposition>; an entry or sense may have several
    VIEW = "view"  # a View
    HOLDER = "holder"  # agent, patient or pobj_<preposition>
    POLARITY = "polarity"  # a Polarity
    NEAREST_SYNSET = "nearest_synset"  # for an MWE that WordNet lacks: a synset's id, or NONE
    MODIFIER = "modifier"  # a Modifier
    FACTOR = "factor"  # what a modifier multiplies the strength of its scope by
    STRENGTH = "strength"  # from -1 to 1, with the sign of the polarity
    DESIRABILITY = "desirability"  # from -1 to 1: whether more of the thing is bad or good
    WEIGHT = "weight"  # what the word adds to a text's score, in place of its strength
    NEGATED_WEIGHT = "negated_weight"  # what it adds besides, where it is negated or shifted
    WARNING_WEIGHT = "warning_weight"  # likewise after an imperative "don't"


WEIGHT_ATTRIBUTES = (Attribute.WEIGHT, Attribute.NEGATED_WEIGHT, Attribute.WARNING_WEIGHT)
# Those that have a field of their own, with one value.
ENTRY_ATTRIBUTES = tuple(each for each in Attribute if each not in (Attribute.SCOPE, *WEIGHT_ATTRIBUTES))
SENSE_ATTRIBUTES = (Attribute.SHIFTER, Attribute.POLARITY, Attribute.VIEW)  # likewise
NUMERIC_ATTRIBUTES = (Attribute.FACTOR, Attribute.STRENGTH, Attribute.DESIRABILITY, *WEIGHT_ATTRIBUTES)
SCOPES = ("subj", "dobj", "comp", "nn", "amod", "head", "clause")
NONE = "none"  # where this wins as view, modifier or nearest synset, the entry has none
LEAST_SHIFT_RATE = 0.001  # of a shifter, which never shifts in none of its uses

Value = bool | str | float
Kind = Literal["idiom", "light-verb", "slang", "emoticon", "emoji"]


class Direction(StrEnum):
    """The polarity that a shifter affects."""

    POSITIVE = "positive"
    NEGATIVE = "negative"
    BOTH = "both"


class View(StrEnum):
    ACTOR = "actor"
    SPEAKER = "speaker"
    BOTH = "both"
    NONE = "none"  # not subjective; an entry for which this wins has no view


class Polarity(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    NEUTRAL = "neutral"

    @classmethod
    def of(cls, number: float) -> "Polarity":
        return cls.POSITIVE if number > 0 else cls.NEGATIVE if number < 0 else cls.NEUTRAL


class Modifier(StrEnum):
    """What a word does to its scope."""

    NEGATION = "negation"
    INTENSIFIER = "intensifier"
    DIMINISHER = "diminisher"
    INCREASE = "increase"
    NONE = "none"


class Word(NamedTuple):
    """What identifies an entry."""

    lemma: str
    pos: PartOfSpeech
    language: str = "en"

    @property
    def id(self) -> str:
        # A literal underscore is escaped, so that two lemmas never share an id.
        name = self.lemma
        if not (name.isascii() and name.isalnum()):
            name = quote(name, safe=" ").replace("_", "%5F").replace(" ", "_")
        return f"{self.language}/{name}-{self.pos}"


_PERSON_SLOTS = "one's someone's somebody's my your his her its our their someone somebody me you him us them"
_REFLEXIVES = "oneself myself yourself himself herself itself ourselves yourselves themselves"
# Possessives and objects share a slot because "her" is both.
_SLOTS = dict.fromkeys(_PERSON_SLOTS.split(), "one's") | dict.fromkeys(_REFLEXIVES.split(), "oneself")
_EMOJI_VARIANTS = dict.fromkeys((0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)))
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def fold(text: str) -> str:
    """`text` without case, accents, curly apostrophes or underscores."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
        # Only Latin, Greek and Cyrillic accents go: other scripts spell with their combining marks.
        text = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
        text = text.encode(errors="replace").decode()  # SQLite refuses lone surrogates
    return text.casefold().replace("_", " ")


def lookup_key(term: str) -> str:
    """The key under which a term is indexed and looked up."""
    words = fold(term).split()
    if len(words) == 1:
        return words[0]
    return " ".join([_SLOTS.get(word, word) for word in words])


def without_emoji_variants(key: str) -> str:
    """A key less the marks that only choose how an emoji is drawn, and its skin tone."""
    return key if key.isascii() else key.translate(_EMOJI_VARIANTS)


def lower_case(word: Word) -> Word:
    return Word(word.lemma.lower(), word.pos, word.language)


def value_text(value: Value) -> str:
    """A value as a label file writes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:g}"


class Assertion(Struct, frozen=True, gc=False):
    """One source's value for one attribute. A probability is that of yes, or of speaker."""

    attribute: Attribute
    value: Value
    evidence: Evidence
    source: str
    probability: float | None = None
    reason: str | None = None

    @property
    def text(self) -> str:
        return value_text(self.value)

    @property
    def number(self) -> float:
        """The value of a numeric attribute."""
        return float(self.value)

    @property
    def is_label(self) -> bool:
        return self.evidence is not Evidence.PREDICTED

    @property
    def probability_of(self) -> str:
        return {Attribute.SHIFTER: "yes", Attribute.VIEW: "speaker"}.get(self.attribute, self.text)


class SenseLink(Struct, frozen=True, gc=False):
    """A sense of another entry in the same edition."""

    entry: str
    synset: str


class Sense(Struct, frozen=True, gc=False):
    key: str
    synset: str
    ili: str | None = None
    oewn: str | None = None  # the same synset's id in Open English WordNet
    definition: str | None = None
    examples: tuple[str, ...] = ()
    frequency: int = 0  # uses in WordNet's sense-tagged corpus
    rank: int = 0  # its place in the wordnet's order of the entry's senses, from 1
    shifter: Assertion | None = None
    scopes: tuple[Assertion, ...] = ()
    polarity: Assertion | None = None
    view: Assertion | None = None
    derivations: tuple[SenseLink, ...] = ()
    antonyms: tuple[SenseLink, ...] = ()
    hypernyms: tuple[str, ...] = ()  # synsets
    other_assertions: tuple[Assertion, ...] = ()

    @property
    def chosen(self) -> tuple[Assertion, ...]:
        return tuple(filter(None, (self.shifter, *self.scopes, self.polarity, self.view)))

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Every assertion, the chosen ones first."""
        return self.chosen + self.other_assertions


class Component(Struct, frozen=True, gc=False):
    """One word of an MWE, and the id of that word's entry."""

    text: str
    entry: str


class Entry(Struct, frozen=True, gc=False):
    """A lemma with a part of speech and a language. Each attribute holds the assertion that won."""

    iri: str  # stays first: the reader puts the base IRI in front of it without decoding the rest
    id: str
    lemma: str
    pos: PartOfSpeech
    language: str
    shifter: Assertion | None = None
    direction: Assertion | None = None
    view: Assertion | None = None
    holder: Assertion | None = None
    polarity: Assertion | None = None
    nearest_synset: Assertion | None = None
    modifier: Assertion | None = None
    factor: Assertion | None = None
    strength: Assertion | None = None
    desirability: Assertion | None = None
    weights: tuple[Assertion, ...] = ()  # at most one of each of WEIGHT_ATTRIBUTES
    scopes: tuple[Assertion, ...] = ()  # as a shifter or modifier, in any sense
    shift_rate: float | None = None  # the estimated share of its uses that shift; a shifter needs senses for one
    polarity_score: float | None = None  # the model's P(positive) - P(negative)
    disputed: bool = False
    kind: Kind | None = None
    definition: str | None = None
    definition_language: str | None = None  # if it is not the entry's
    example: str | None = None
    forms: tuple[str, ...] = ()  # inflected forms and other spellings
    misspellings: tuple[str, ...] = ()
    components: tuple[Component, ...] = ()
    usual_sense: str | None = None  # the key of the sense whose polarity and view are the entry's
    senses: tuple[Sense, ...] = ()
    other_assertions: tuple[Assertion, ...] = ()

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos, self.language)

    @property
    def gloss(self) -> str | None:
        """Its own definition, or else that of its first sense."""
        return self.definition or next((sense.definition for sense in self.senses), None)

    @property
    def with_senses(self) -> "tuple[Entry | Sense, ...]":
        """All that can have assertions: the entry, and then its senses."""
        return self, *self.senses

    @property
    def shift_share(self) -> str | None:
        """A shifter's shift rate as a percentage, which never rounds to nothing."""
        if self.shift_rate is None or not (self.shifter and self.shifter.value):
            return None
        return f"{self.shift_rate:.0%}" if self.shift_rate >= 0.01 else "under 1%"

    @property
    def chosen(self) -> tuple[Assertion, ...]:
        winners = (self.shifter, self.direction, self.view, self.holder, self.polarity, self.nearest_synset)
        degrees = (self.modifier, self.factor, self.strength, self.desirability)
        return tuple(filter(None, (*winners, *degrees, *self.weights, *self.scopes)))

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Every assertion, the chosen ones first."""
        return self.chosen + self.other_assertions
