"""Open an edition and look words up in it."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from sentilemon.errors import InputError
from sentilemon.home import home
from sentilemon.lexicon import format_1
from sentilemon.lexicon.editions import find_edition
from sentilemon.lexicon.manifest import DATABASE, Manifest, damaged, read_manifest
from sentilemon.lexicon.model import Entry, PartOfSpeech, lookup_key, without_emoji_variants

_IRI_STARTS = len(b'{"iri":"')
_BASE_IRI = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%!$&'()*+,;=:@/-]*)?", re.ASCII)
_LOOKUP = "SELECT spelling, json FROM terms JOIN documents USING (entry) WHERE key = ?1 ORDER BY rank"
_FILTERED_LOOKUP = """
    SELECT spelling, json FROM terms JOIN entries USING (entry) JOIN documents USING (entry)
    WHERE key = ?1 AND pos = coalesce(?2, pos) AND language = coalesce(?3, language) ORDER BY rank
"""
_decode = msgspec.json.Decoder(Entry).decode
_encode = msgspec.json.Encoder().encode


def checked_base_iri(iri: str) -> str:
    if not _BASE_IRI.fullmatch(iri):
        raise InputError(f"{iri!r} is not a base IRI. Give one such as https://example.org/lexicon/.")
    return iri if iri.endswith("/") else iri + "/"


class Lexicon:
    """An edition, opened for reading. Safe to share between threads."""

    def __init__(self, folder: str | Path, base_iri: str | None = None) -> None:
        self.folder = Path(folder).absolute()
        self.manifest: Manifest = read_manifest(Path(folder))
        self._set_base_iri(base_iri or self.manifest.base_iri)
        self._is_format_1 = self.manifest.format_version == 1
        self._idle: list[sqlite3.Connection] = []
        self.check()

    @classmethod
    def open(cls, edition: str | Path | None = None, *, base_iri: str | None = None) -> Self:
        """Open an edition by folder or name. The default is the current one, at first the starter edition."""
        return cls(find_edition(edition or "current"), base_iri)

    def with_base_iri(self, base_iri: str) -> Self:
        """The same open edition under another base IRI. The two share their connections."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._set_base_iri(base_iri)
        return other

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[Path, str]]:
        return Lexicon, (self.folder, self.base_iri)

    def __len__(self) -> int:
        return self.manifest.counts["entries"]

    def __contains__(self, term: object) -> bool:
        """Whether a lookup finds the term, or the edition has the entry."""
        return self.entry(term.id) == term if isinstance(term, Entry) else bool(self._find(str(term), None, None))

    def __iter__(self) -> Iterator[Entry]:
        return self.entries()

    def lookup(self, term: str, pos: str | None = None, language: str | None = None) -> list[Entry]:
        """The entries for a word, expression, sense key, synset or ILI, best match first.

        Case, accents, inflection, `_` for a space and "his" for "one's" do not matter.
        """
        return [_decode(document) for document in self._find(term, pos, language)]

    def lookup_json(self, term: str, pos: str | None = None, language: str | None = None) -> bytes:
        """`lookup` as the JSON object that the API and the command line give."""
        entries = b",".join(self._find(term, pos, language))
        try:
            return b'{"query":%b,"entries":[%b]}' % (_encode(term), entries)
        except UnicodeEncodeError:
            raise InputError(f"{term!a} is not valid Unicode text.") from None

    def entry(self, entry_id: str) -> Entry | None:
        """The entry with this id, such as `en/deny-verb`."""
        found = self.entries_where("id = ?", (entry_id,))
        return found[0] if found else None

    def entries_where(self, condition: str, parameters: Sequence[object] = ()) -> list[Entry]:
        """The entries that meet an SQL condition on the `entries` table, which may end in ORDER BY or LIMIT."""
        query = f"SELECT json FROM entries JOIN documents USING (entry) WHERE {condition}"
        return [_decode(self._with_base(stored)) for (stored,) in self.select(query, parameters)]

    def entries(self, condition: str = "true", parameters: Sequence[object] = ()) -> Iterator[Entry]:
        """Stream the entries that meet an SQL condition, English first and then alphabetically."""
        return map(_decode, self.documents(condition, parameters))

    def documents(self, condition: str = "true", parameters: Sequence[object] = ()) -> Iterator[bytes]:
        """`entries`, each as JSON."""
        query = f"SELECT json FROM entries JOIN documents USING (entry) WHERE {condition} ORDER BY entry"
        return (self._with_base(stored) for (stored,) in self.stream(query, parameters))

    def inflected_forms(self) -> Iterable[tuple[str, str]]:
        """Every inflected form, with the id of its entry."""
        return self.select("SELECT spelling, id FROM terms JOIN entries USING (entry) WHERE kind = 1")

    def check(self) -> None:
        """Raise an `EditionError` if the database is gone, cut short or unreadable."""
        list(self.stream("SELECT 1 FROM terms LIMIT 1"))  # by a new connection, as an open one outlives its file

    def derived_path(self, name: str) -> Path:
        """Where a file made from this edition is, or is to go: beside it, or in the cache if it is read-only."""
        relative = Path("derived", self.manifest.content_hash[:12], name)
        own, cached = self.folder / relative, home() / "cache" / relative
        for path in (own, cached):
            if os.access(path, os.R_OK):
                return path
        folders = (self.folder / parent for parent in relative.parents)
        deepest = next((folder for folder in folders if os.access(folder, os.F_OK)), self.folder)
        return own if os.access(deepest, os.W_OK) else cached

    def select(self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        """The rows of an SQL query on the edition's tables, which `writer` describes."""
        try:
            try:
                connection = self._idle.pop()  # the last one used, whose pages are mapped already
            except IndexError:
                connection = self._connect()
            rows: list[Any] = connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise damaged(self.folder, error) from error
        self._idle.append(connection)
        return rows

    def stream(self, query: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        """`select`, in constant memory."""
        try:
            # Not through the mapped file, whose pages would stay in this process's memory.
            with closing(self._connect(mapped_bytes=0)) as connection:
                yield from connection.execute(query, parameters)
        except sqlite3.DatabaseError as error:
            raise damaged(self.folder, error) from error

    def _connect(self, mapped_bytes: int = 2_000_000_000) -> sqlite3.Connection:
        address = (self.folder / DATABASE).as_uri() + "?mode=ro&immutable=1"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False, factory=_Connection)
        connection.execute(f"PRAGMA mmap_size = {mapped_bytes}")
        if self._is_format_1:
            connection.execute(format_1.ENTRIES_VIEW)
        return connection

    def _set_base_iri(self, base_iri: str) -> None:
        self.base_iri = checked_base_iri(base_iri)
        self._iri_start = b'{"iri":"' + self.base_iri.encode()

    def _with_base(self, stored: bytes) -> bytes:
        if self._is_format_1:
            stored = format_1.upgraded(stored)
        return self._iri_start + stored[_IRI_STARTS:]

    def _find(self, term: str, pos: str | None, language: str | None) -> list[bytes]:
        pos = None if pos is None else PartOfSpeech.parse(pos).value
        key, language = lookup_key(term), language.lower() if language else None
        rows = self._matches(key, pos, language)
        if not rows and (plain := without_emoji_variants(key)) != key:
            rows = self._matches(plain, pos, language)
        if len(rows) > 1:
            typed = (term.strip(), term.strip().replace("_", " "))
            rows.sort(key=lambda row: row[0] not in typed)
        return [self._with_base(stored) for _, stored in rows]

    def _matches(self, key: str, pos: str | None, language: str | None) -> list[tuple[str, bytes]]:
        """The spelling and the stored entry of each term with this key, by rank."""
        return self.select(_FILTERED_LOOKUP, (key, pos, language)) if pos or language else self.select(_LOOKUP, (key,))


class _Connection(sqlite3.Connection):
    """Closes itself when its lexicon goes, which would otherwise warn from Python 3.13 on."""

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # it failed to open
            self.close()
