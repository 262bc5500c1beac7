"""Write a draft as an edition folder."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from sentilemon.errors import EditionError, InputError
from sentilemon.home import flush_to_disk
from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.manifest import DATABASE, FORMAT_VERSION, MANIFEST, Imprint, Manifest
from sentilemon.lexicon.model import Assertion, Entry, Evidence, PartOfSpeech, fold, lookup_key, without_emoji_variants

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA page_size = 16384;

-- Each entry as the API answers it, less the base IRI. The other tables only find rows of this one.
CREATE TABLE documents (entry INTEGER PRIMARY KEY, json BLOB NOT NULL);

CREATE TABLE entries (
    entry INTEGER PRIMARY KEY, id TEXT NOT NULL, lemma TEXT NOT NULL, pos TEXT NOT NULL, language TEXT NOT NULL,
    folded TEXT NOT NULL, frequency INTEGER NOT NULL, disputed INTEGER NOT NULL,
    shifter INTEGER, shifter_evidence TEXT, shifter_probability REAL,
    direction TEXT, direction_evidence TEXT, direction_probability REAL,
    view TEXT, view_evidence TEXT, view_probability REAL,
    polarity TEXT, polarity_evidence TEXT, polarity_probability REAL,
    modifier TEXT, modifier_evidence TEXT, modifier_probability REAL,
    strength REAL, strength_evidence TEXT, strength_probability REAL,
    desirability REAL, desirability_evidence TEXT, desirability_probability REAL,
    entry_kind TEXT
);

-- What a lookup can name: lemmas (kind 0), inflected forms (1), and sense keys, synsets and ILIs (2).
CREATE TABLE terms (
    key TEXT, rank INTEGER, kind INTEGER, spelling TEXT, entry INTEGER, PRIMARY KEY (key, rank)
) WITHOUT ROWID;
CREATE TEMPORARY TABLE unranked (key, kind, capitalised, rarity, few_senses, entry, spelling);

CREATE VIRTUAL TABLE full_text USING fts5 (lemma, definitions, content='', tokenize='porter unicode61');
"""
_INDEXES = """
INSERT INTO terms SELECT key, entry + ((((kind * 2 + capitalised) << 16) + 65535 + max(rarity, -65535) << 8)
    + 255 + max(few_senses, -255) << 32), kind, spelling, entry FROM unranked ORDER BY 1, 2;
CREATE UNIQUE INDEX entries_by_id ON entries (id);
CREATE INDEX entries_by_folded ON entries (folded);
"""
_FILTERED = ("shifter", "direction", "view", "polarity", "modifier", "strength", "desirability")


def write_edition(folder: Path, draft: Draft, imprint: Imprint) -> Manifest:
    """Write into the new folder `folder`. The caller renames it when this returns."""
    if not len(draft):
        raise InputError("The edition would have no entries. Give at least one label.")
    folder.mkdir(parents=True)
    encode = msgspec.json.Encoder().encode
    content = hashlib.sha256(encode(imprint))
    counts: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    try:
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            database.executescript(_SCHEMA)
            for number, (entry, forms) in enumerate(draft.entries(), 1):
                document = encode(entry)
                content.update(document + encode(sorted(forms)))
                counts.update(_tallies(entry))
                languages[entry.language] += 1
                _insert(database, number, entry, document)
                commonness = draft.commonness(entry.word)
                database.executemany(
                    "INSERT INTO unranked VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [(key, kind, *commonness, number, text) for key, (kind, text) in _terms(entry, forms)],
                )
            database.executescript(_INDEXES)
    except sqlite3.OperationalError as error:
        raise EditionError(f"Cannot write the edition in {folder.parent}: {error}.") from error
    manifest = Manifest(
        **msgspec.structs.asdict(imprint),
        format_version=FORMAT_VERSION,
        content_hash=content.hexdigest(),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        languages=dict(languages),
        counts=dict(sorted(counts.items())),
        checksums={DATABASE: checksum(folder / DATABASE)},
    )
    (folder / MANIFEST).write_bytes(msgspec.json.format(encode(manifest)) + b"\n")
    for name in (DATABASE, MANIFEST):
        flush_to_disk(folder / name)
    return manifest


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _insert(database: sqlite3.Connection, number: int, entry: Entry, document: bytes) -> None:
    database.execute("INSERT INTO documents VALUES (?, ?)", (number, document))
    frequency = sum(sense.frequency for sense in entry.senses)
    row: list[object] = [
        number,
        entry.id,
        *map(str, entry.word),
        fold(entry.lemma),
        frequency,
        entry.disputed,
    ]
    for name in _FILTERED:
        row += _columns(getattr(entry, name))
    row.append(entry.kind)
    database.execute(f"INSERT INTO entries VALUES ({', '.join('?' * len(row))})", row)
    definitions = filter(None, (entry.definition, *(sense.definition for sense in entry.senses)))
    database.execute(
        "INSERT INTO full_text (rowid, lemma, definitions) VALUES (?, ?, ?)",
        (number, entry.lemma, "; ".join(definitions)),
    )


def _columns(assertion: Assertion | None) -> tuple[object, ...]:
    if assertion is None:
        return None, None, None
    return assertion.value, assertion.evidence.value, assertion.probability


def _terms(entry: Entry, forms: set[str]) -> Iterator[tuple[str, tuple[int, str]]]:
    """Each lookup key of the entry, with its kind and spelling. Of two with one key, the lower kind stays."""
    identifiers = (name for sense in entry.senses for name in (sense.key, sense.synset, sense.ili) if name)
    terms = {lookup_key(name): (2, "") for name in identifiers}
    terms |= {lookup_key(form): (1, form) for form in sorted(forms)}
    terms[lookup_key(entry.lemma)] = (0, entry.lemma)
    plain = {without_emoji_variants(key): term for key, term in terms.items() if not key.isascii()}
    return iter((plain | terms).items())


def _tallies(entry: Entry) -> Iterator[str]:
    yield "entries"
    if entry.components:
        yield "multiword_expressions"
    if entry.shifter and entry.shifter.value:
        yield "shifters"
    if entry.shifter and entry.shifter.evidence is Evidence.HUMAN:
        yield "human_shifter_labels"
    if entry.view:
        yield "views"
    if entry.pos is PartOfSpeech.ADVERB:
        yield "adverbs"
    if entry.modifier:
        yield "modifiers"
    if entry.strength:
        yield "strengths"
    if entry.desirability:
        yield "desirabilities"
    yield from ["forms"] * (len(entry.forms) + len(entry.misspellings))
    if entry.disputed:
        yield "disputed"
    for sense in entry.senses:
        yield "senses"
        yield from ["relations"] * (len(sense.derivations) + len(sense.antonyms) + len(sense.hypernyms))
        if sense.shifter and sense.shifter.value and sense.shifter.evidence is Evidence.HUMAN:
            yield "human_shifting_senses"
