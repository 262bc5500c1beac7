"""The tables that the annotator takes from an edition. They are derived once, and stored beside it."""

import hashlib
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from sentilemon.errors import EditionError
from sentilemon.home import PACKAGE_DATA, made_once
from sentilemon.lexicon.reader import Lexicon
from sentilemon.subprocesses import run_in_subprocess
from sentilemon.text.cues import Cue
from sentilemon.text.matcher import Lookout, Matcher

WORD_WEIGHTS = PACKAGE_DATA / "scores" / "weights.csv"


class Reach(Struct, frozen=True, array_like=True, gc=False):
    """The polarities that a shifter can shift at all, and how far from it they may stand."""

    polarities: frozenset[int]
    left: int
    right: int
    is_only_verb: bool


class Term(Struct, frozen=True, array_like=True, gc=False):
    """What is asked of every word. Lookups in large tables are the main cost of a text, so one gives all of it."""

    is_notable: bool = False  # it has one of the next three, as most words do not
    weight: float = 0.0  # what it adds to the score
    is_trigger: bool = False  # a shifter, a negation word or a word of emphasis
    lookout: Lookout | None = None  # if the search for an MWE starts from it
    polarity: int = 0
    is_overt: bool = False  # its polarity is more than latent
    is_evaluative: bool = False  # an overtly polar word, a negation word or a set phrase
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
    idioms: frozenset[str]
    literal: dict[str, str]  # MWEs that are a shifter and its scope, such as "give up hope", with that shifter

    def term(self, key: str) -> Term:
        return self.terms.get(key, UNKNOWN)


class _Stored(Struct):
    """Many keys share their term with many others. Stored once, it also takes memory once."""

    rest: Vocabulary
    distinct: list[Term]
    keys: list[str]
    places: list[int]


def ensure_vocabulary(lexicon: Lexicon) -> None:
    """Derive the tables, if they are missing, in a subprocess, since that takes four times their memory."""
    if not (path := _path(lexicon)).exists():
        run_in_subprocess("the annotator's tables", partial(made_once, path, partial(_write, lexicon)))


def _path(lexicon: Lexicon) -> Path:
    return lexicon.derived_path(f"vocabulary-{_recipe()}.msgpack")


def load_vocabulary(lexicon: Lexicon) -> Vocabulary:
    path = made_once(_path(lexicon), partial(_write, lexicon))
    try:
        stored = msgspec.msgpack.decode(path.read_bytes(), type=_Stored)
    except msgspec.DecodeError as error:
        raise EditionError(f"{path} is damaged ({error}). Delete it, and it will be made again.") from error
    stored.rest.terms.update(zip(stored.keys, map(stored.distinct.__getitem__, stored.places), strict=True))
    return stored.rest


def _write(lexicon: Lexicon, path: Path) -> None:
    from sentilemon.text.derivation import derive, read_weights

    vocabulary = derive(lexicon, read_weights(WORD_WEIGHTS))
    distinct: dict[Term, int] = {}
    places = [distinct.setdefault(term, len(distinct)) for term in vocabulary.terms.values()]
    stored = _Stored(msgspec.structs.replace(vocabulary, terms={}), list(distinct), list(vocabulary.terms), places)
    path.write_bytes(msgspec.msgpack.encode(stored))


def _recipe() -> str:
    """Changes with the rules and the weights, so that no release reads another's tables."""
    files = (*sorted(Path(__file__).parent.glob("*.py")), WORD_WEIGHTS)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
