"""The tables that the annotator takes from an edition, keyed by word form. They are derived once, and stored."""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from sentilemon.home import PACKAGE_DATA, made_once
from sentilemon.lexicon.manifest import damaged
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.cues import Cue

WORD_WEIGHTS = PACKAGE_DATA / "scores" / "weights.csv"


class Vocabulary(Struct, frozen=True):
    """A key is a word form, or the dictionary form of an MWE."""

    possible_tags: dict[str, str]  # a form that is not listed is a noun
    polarities: dict[str, int]
    overt: frozenset[str]  # the keys that are polar wherever they stand
    weights: dict[str, float]  # what a key adds to the score
    cues: list[Cue | None]
    readings: dict[str, tuple[int, int, int]]  # a key's places in `cues` as a verb, a noun and an adjective
    lemmas: dict[str, str]  # of the polar forms that are inflected
    people: frozenset[str]  # nouns for those who can hold an opinion
    literal: dict[str, str]  # MWEs that are a shifter and its scope, such as "give up hope", with that shifter
    expressions: list[str]
    expression_forms: dict[str, list[str]]
    commonness: dict[str, int]  # of the names in `expression_forms`
    fixed_phrases: list[str]


def load_vocabulary(lexicon: Lexicon) -> Vocabulary:
    def write(path: Path) -> None:
        from sentilemon.text.derivation import derive, read_weights

        path.write_bytes(msgspec.msgpack.encode(derive(lexicon, read_weights(WORD_WEIGHTS))))

    path = made_once(lexicon.derived_folder() / f"vocabulary-{_recipe()}.msgpack", write)
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=Vocabulary)
    except msgspec.DecodeError as error:
        raise damaged(lexicon.folder, f"{path} cannot be read, and can be deleted") from error


def _recipe() -> str:
    """Changes with the rules and the weights, so that no release reads another's tables."""
    files = (*sorted(Path(__file__).parent.glob("*.py")), WORD_WEIGHTS)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
