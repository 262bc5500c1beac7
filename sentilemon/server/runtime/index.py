"""A copy of an edition's lookup tables that is read without SQLite.

SQLite releases the interpreter lock at each step of a lookup. Under load granian's thread takes it each time, and the
switches between threads cost more than the lookup.
"""

import mmap
import struct
from array import array
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import msgspec
from marisa_trie import HUGE_CACHE, BytesTrie

from sentilemon.errors import EditionError
from sentilemon.exports.derived import derived_path
from sentilemon.home import made_once
from sentilemon.lexicon.reader import Lexicon
from sentilemon.subprocesses import run_in_subprocess

_TERMS = "SELECT key, spelling, pos, language, entry FROM terms JOIN entries USING (entry) ORDER BY key, rank"
# The file holds each entry's JSON from after the base IRI, then a trie from each key to its matches, then where the
# trie starts.
_TRIE_START = struct.Struct("<Q")
_decode_matches = msgspec.msgpack.Decoder(list[tuple[str, str, str, int, int]]).decode


def indexed(lexicon: Lexicon) -> Lexicon:
    """The same edition, with its lookups answered from the copy. A missing one is made in a subprocess."""

    def write_in_subprocess(path: Path) -> None:
        run_in_subprocess("the lookup index", partial(_write, lexicon, path))

    return _IndexedLexicon(lexicon, made_once(derived_path(lexicon, "lookup-index"), write_in_subprocess))


def _write(lexicon: Lexicon, path: Path) -> None:
    with path.open("wb") as file:
        ends = array("Q", [0])  # entries are numbered from 1
        for document in lexicon.documents():
            ends.append(ends[-1] + file.write(document.partition(lexicon.base_iri.encode())[2]))
        matches = (
            (key, msgspec.msgpack.encode([(*match, ends[entry - 1], ends[entry]) for _, *match, entry in terms]))
            for key, terms in groupby(lexicon.stream(_TERMS), itemgetter(0))
        )
        trie = BytesTrie(matches, num_tries=1, cache_size=HUGE_CACHE)  # twice the size and the speed of the default
        file.write(bytes(-file.tell() % 8))  # the trie is read in aligned words
        start = file.tell()
        file.writelines((trie.tobytes(), _TRIE_START.pack(start)))


class _IndexedLexicon(Lexicon):
    def __init__(self, lexicon: Lexicon, index: Path) -> None:
        super().__init__(lexicon.folder, lexicon.base_iri)
        try:
            with index.open("rb") as file:
                self._mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            (start,) = _TRIE_START.unpack(self._mapped[-_TRIE_START.size :])
            self._trie = BytesTrie().map(memoryview(self._mapped)[start : -_TRIE_START.size])
        except (ValueError, RuntimeError, struct.error) as error:
            raise EditionError(f"{index} is damaged ({error}). Delete it, and it will be made again.") from error

    def _with_base(self, stored: bytes) -> bytes:
        # A whole document comes from SQLite, and may be of an older format. Those of the index are upgraded already.
        return super()._with_base(stored) if stored.startswith(b"{") else self._iri_start + stored

    def _matches(self, key: str, pos: str | None, language: str | None) -> list[tuple[str, bytes]]:
        return [
            (spelling, self._mapped[start:end])
            for packed in self._trie.get(key, ())
            for spelling, its_pos, its_language, start, end in _decode_matches(packed)
            if pos in (None, its_pos) and language in (None, its_language)
        ]
