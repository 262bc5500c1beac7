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
    OTHER = "other"  # function words of MWEs, and words that a source labels without a part of speech

    @classmethod
    def parse(cls, name: str) -> "PartOfSpeech":
        try:
            return _PART_OF_SPEECH_NAMES[name.strip().lower()]
        except KeyError:
            raise InputError(f"{name!r} is not a part of speech (verb, noun, adjective)") from None


OPEN_CLASSES = (PartOfSpeech.VERB, PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE)
_PART_OF_SPEECH_NAMES = {
    **{pos.value: pos for pos in PartOfSpeech},
    "v": PartOfSpeech.VERB,
    "n": PartOfSpeech.NOUN,
    **dict.fromkeys(("a", "s", "adj"), PartOfSpeech.ADJECTIVE),
}


class Evidence(StrEnum):
    HUMAN = "human"
    MODEL_LABELLED = "model-labelled"
    PREDICTED = "predicted"


class Attribute(StrEnum):
    SHIFTER = "shifter"  # True or False
    DIRECTION = "direction"  # a Direction
    SCOPE = "scope"  # subj, dobj, comp or pobj_<preposition>; a sense may have several
    VIEW = "view"  # a View
    HOLDER = "holder"  # agent, patient or pobj_<preposition>
    POLARITY = "polarity"  # a Polarity
    NEAREST_SYNSET = "nearest_synset"  # for an MWE that WordNet lacks


ENTRY_ATTRIBUTES = tuple(each for each in Attribute if each is not Attribute.SCOPE)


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


class Word(NamedTuple):
    """What identifies an entry."""

    lemma: str
    pos: PartOfSpeech
    language: str = "en"

    @property
    def id(self) -> str:
        # A literal underscore is escaped, so that two lemmas never share an id.
        name = quote(self.lemma, safe=" ").replace("_", "%5F").replace(" ", "_")
        return f"{self.language}/{name}-{self.pos}"


_PERSON_SLOTS = "one's someone's somebody's my your his her its our their someone somebody me you him us them"
_REFLEXIVES = "oneself myself yourself himself herself itself ourselves yourselves themselves"
# Possessives and objects share a slot because "her" is both.
_SLOTS = dict.fromkeys(_PERSON_SLOTS.split(), "one's") | dict.fromkeys(_REFLEXIVES.split(), "oneself")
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


def value_text(value: bool | str) -> str:
    """A value as a label file writes it."""
    return value if isinstance(value, str) else "yes" if value else "no"


class Assertion(Struct, frozen=True, gc=False):
    """One source's value for one attribute. A probability is that of yes, or of speaker."""

    attribute: Attribute
    value: bool | str
    evidence: Evidence
    source: str
    probability: float | None = None
    reason: str | None = None

    @property
    def text(self) -> str:
        return value_text(self.value)

    @property
    def probability_of(self) -> str:
        return {Attribute.SHIFTER: "yes", Attribute.VIEW: "speaker"}.get(self.attribute, self.text)


class Sense(Struct, frozen=True, gc=False):
    key: str
    synset: str
    ili: str | None = None
    oewn: str | None = None  # the same synset's id in Open English WordNet
    definition: str | None = None
    examples: tuple[str, ...] = ()
    frequency: int = 0  # uses in WordNet's sense-tagged corpus
    shifter: Assertion | None = None
    scopes: tuple[Assertion, ...] = ()
    other_assertions: tuple[Assertion, ...] = ()

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Every assertion, the chosen ones first."""
        return (*filter(None, (self.shifter,)), *self.scopes, *self.other_assertions)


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
    shift_rate: float | None = None  # the estimated share of its uses that shift; a shifter needs senses for one
    polarity_score: float | None = None  # the model's P(positive) - P(negative)
    disputed: bool = False
    kind: Literal["idiom", "light-verb"] | None = None
    definition: str | None = None
    example: str | None = None
    components: tuple[Component, ...] = ()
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
    def chosen(self) -> tuple[Assertion, ...]:
        winners = (self.shifter, self.direction, self.view, self.holder, self.polarity, self.nearest_synset)
        return tuple(filter(None, winners))

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Every assertion, the chosen ones first."""
        return self.chosen + self.other_assertions
