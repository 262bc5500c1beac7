"""A record is what one source says about one word. Every reader and every model yields records."""

import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from sentilemon.errors import InputError
from sentilemon.home import replacing
from sentilemon.lexicon.model import Assertion, Attribute, Kind, PartOfSpeech, Value, Word

# The reasons on the published lemma labels, which say how each word came to be labelled.
SAMPLED = "Part of the random sample that forms the gold standard."
VERIFIED = "Proposed by a classifier, then checked by a person."


class Source(Struct, frozen=True):
    """Who is credited for the assertions that carry this `id`, and on what terms."""

    id: str
    title: str
    credit: str
    licence: str
    url: str | None = None


class SenseRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    key: str  # a label may give the synset or the ILI here instead
    synset: str = ""  # a label needs only the key
    ili: str | None = None
    oewn: str | None = None
    definition: str | None = None
    examples: tuple[str, ...] = ()
    frequency: int = 0
    assertions: tuple[Assertion, ...] = ()
    usual: bool = False  # labelled as the sense that the word usually has
    derivations: tuple[str, ...] = ()  # sense keys
    antonyms: tuple[str, ...] = ()  # sense keys
    hypernyms: tuple[str, ...] = ()  # synsets


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    lemma: str
    pos: PartOfSpeech
    language: str = "en"
    assertions: tuple[Assertion, ...] = ()
    senses: tuple[SenseRecord, ...] = ()
    definition: str | None = None
    example: str | None = None
    kind: Kind | None = None
    polarity_score: float | None = None
    forms: tuple[str, ...] = ()
    misspellings: tuple[str, ...] = ()
    definition_language: str | None = None  # if it is not the word's

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos, self.language)

    def value(self, attribute: Attribute) -> Value | None:
        return next((each.value for each in self.assertions if each.attribute is attribute), None)


def write_records(path: Path, records: Iterable[Record], *, compression: int = 1) -> None:
    """Write xz-compressed JSON Lines. `compression` runs from 0 (fast) to 9 (small)."""
    path.parent.mkdir(parents=True, exist_ok=True)
    encode = msgspec.json.Encoder().encode
    with replacing(path) as partial, lzma.open(partial, "wb", preset=compression) as file:
        file.writelines(encode(record) + b"\n" for record in records)


def read_records(path: Path) -> Iterator[Record]:
    try:
        with lzma.open(path) as lines:
            yield from map(msgspec.json.Decoder(Record).decode, lines)
    except (lzma.LZMAError, EOFError, msgspec.DecodeError) as error:
        raise InputError(f"{path} is damaged ({error}). Run `sentilemon bootstrap` again.") from error
