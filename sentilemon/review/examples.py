"""Corpus sentences for the word under review, from a full-text index that is made once."""

import hashlib
import logging
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sentilemon.errors import InputError
from sentilemon.home import cache_folder, made_once
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import PartOfSpeech, Word

log = logging.getLogger(__name__)

_SHOWN = 4
_READABLE_LENGTHS = range(20, 200)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_SLOT = re.compile(r"\b(?:(?:some)?one's|oneself|someone|something)\b")
_SLOT_LENGTH = 3  # in words
# The index has no parts of speech. English uses that follow one of these words are likely to have the right one.
_CUES = {
    PartOfSpeech.VERB: ("to", "will", "would", "not", "has", "have", "it", "they"),
    PartOfSpeech.NOUN: ("a", "an", "the", "no", "its"),
    PartOfSpeech.ADJECTIVE: ("is", "was", "very", "too", "so"),
}
# Texts have no line breaks, so line breaks can mark the matches.
_SEARCH = "SELECT highlight(sentences, 0, char(10), char(10)) FROM sentences(?) LIMIT 20"


class Examples:
    """`words` are those whose irregular forms should be found too."""

    def __init__(self, corpus: Sequence[Path], words: Iterable[Word]) -> None:
        from sentilemon.builder.corpus.texts import corpus_files, corpus_texts  # needs more than the base install

        versions = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in corpus_files(corpus)]
        name = hashlib.sha256(repr(versions).encode()).hexdigest()[:16]
        self._index = made_once(cache_folder("examples") / name, lambda path: _write_index(path, corpus_texts(corpus)))
        self._inflector = Inflector(words)

    def of(self, word: Word) -> list[list[str]]:
        """Each sentence in pieces, of which every second one is a use of the word."""
        forms = [word.lemma, *sorted(self._inflector.forms(word))]
        anywhere = " OR ".join(map(_pattern, forms))
        cued = [_pattern(f"{cue} {form}") for cue in _CUES.get(word.pos, ()) for form in forms]
        found: dict[str, list[str]] = {}
        with closing(sqlite3.connect(self._index)) as index:
            # What stands after NOT is not highlighted, so a double negation requires a cue without marking it.
            likely = [f"({anywhere}) NOT (({anywhere}) NOT ({' OR '.join(cued)}))"] if cued else []
            for query in (*likely, anywhere):
                for (sentence,) in index.execute(_SEARCH, (query,)):
                    found.setdefault(sentence.replace("\n", "").lower(), sentence.split("\n"))
        return list(found.values())[:_SHOWN]


def _pattern(form: str) -> str:
    """An FTS5 query for a form, whose slots ("make up one's mind") any few words may fill."""
    fixed = [phrase for phrase in _SLOT.split(form) if phrase.strip()] or [form]
    quoted = " ".join('"' + phrase.replace('"', '""') + '"' for phrase in fixed)
    return f"NEAR({quoted}, {_SLOT_LENGTH})"


def _sentences(texts: Iterable[str]) -> Iterator[tuple[str]]:
    return ((each,) for text in texts for each in _SENTENCE_END.split(text) if len(each) in _READABLE_LENGTHS)


def _write_index(path: Path, texts: Iterable[str]) -> None:
    log.info("Indexing the corpus for examples. This happens once.")
    try:
        with closing(sqlite3.connect(path)) as index, index:
            index.execute("PRAGMA journal_mode = OFF")
            index.execute("CREATE VIRTUAL TABLE sentences USING fts5 (text, columnsize=0)")
            index.executemany("INSERT INTO sentences VALUES (?)", _sentences(texts))
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot write the corpus index in {path.parent}: {error}.") from error
