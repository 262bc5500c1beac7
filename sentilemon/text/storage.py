"""Derive the annotator's tables once, and store them beside the edition."""

import hashlib
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from sentilemon.errors import EditionError
from sentilemon.home import made_once
from sentilemon.lexicon import shipped
from sentilemon.lexicon.reader import Lexicon
from sentilemon.subprocesses import run_in_subprocess
from sentilemon.text.vocabulary import Term, Vocabulary


class _Stored(Struct):
    """Many keys share their term with many others. Stored once, it also takes memory once."""

    rest: Vocabulary
    distinct: list[Term]
    keys: list[str]
    indices: list[int]


def why_no_annotation(lexicon: Lexicon) -> str | None:
    """The reason, if the edition cannot annotate."""
    languages = lexicon.manifest.languages
    if any(tag.partition("-")[0] == "en" for tag in languages):
        return None
    return (
        f"This edition has no English words (it has {', '.join(languages) or 'no words at all'}), and only English "
        "text can be annotated. Use an edition with English, such as the starter edition."
    )


def ensure_vocabulary(lexicon: Lexicon) -> None:
    """Derive the tables, if they are missing, in a subprocess, since that takes four times their memory."""
    if not why_no_annotation(lexicon) and not (path := _path(lexicon)).exists():
        run_in_subprocess("the annotator's tables", partial(made_once, path, partial(_write, lexicon)))


def _path(lexicon: Lexicon) -> Path:
    return lexicon.derived_path(f"vocabulary-{_recipe()}.msgpack")


def load_vocabulary(lexicon: Lexicon) -> Vocabulary:
    if reason := why_no_annotation(lexicon):
        raise EditionError(reason)
    path = made_once(_path(lexicon), partial(_write, lexicon))
    try:
        stored = msgspec.msgpack.decode(path.read_bytes(), type=_Stored)
    except msgspec.DecodeError as error:
        raise EditionError(f"{path} is damaged ({error}). Delete it, and it will be made again.") from error
    stored.rest.terms.update(zip(stored.keys, map(stored.distinct.__getitem__, stored.indices), strict=True))
    return stored.rest


def _write(lexicon: Lexicon, path: Path) -> None:
    from sentilemon.text.derivation import derive

    vocabulary = derive(lexicon)
    distinct: dict[Term, int] = {}
    indices = [distinct.setdefault(term, len(distinct)) for term in vocabulary.terms.values()]
    stored = _Stored(msgspec.structs.replace(vocabulary, terms={}), list(distinct), list(vocabulary.terms), indices)
    path.write_bytes(msgspec.msgpack.encode(stored))


def _recipe() -> str:
    """Changes with the rules and with what an edition may borrow, so that no release reads another's tables."""
    files = (*sorted(Path(__file__).parent.rglob("*.py")), *shipped.EDITION_LABELS, shipped.WEIGHTS)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
