"""The user's review decisions: a log that only grows, and the labels that follow from it."""

import re
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.columns import word_key
from sentilemon.errors import InputError
from sentilemon.home import home
from sentilemon.lexicon.model import (
    Assertion,
    Attribute,
    Direction,
    Evidence,
    Modifier,
    PartOfSpeech,
    Polarity,
    Value,
    View,
    Word,
    value_text,
)
from sentilemon.lexicon.records import Record, Source

T = TypeVar("T")
DECISIONS = Source("decisions", "Review decisions", "The publisher's reviewers", "the publisher's own")

UNSURE = "unsure"
Labels = dict[Attribute, Value]
# For each question, what each answer asserts. To name a direction is to say yes.
ANSWERS: dict[Attribute, dict[str, Labels]] = {
    Attribute.SHIFTER: {
        "yes": {Attribute.SHIFTER: True},
        "no": {Attribute.SHIFTER: False},
        **{each.value: {Attribute.SHIFTER: True, Attribute.DIRECTION: each.value} for each in Direction},
        UNSURE: {},
    },
    Attribute.VIEW: {**{each.value: {Attribute.VIEW: each.value} for each in View}, UNSURE: {}},
    Attribute.POLARITY: {**{each.value: {Attribute.POLARITY: each.value} for each in Polarity}, UNSURE: {}},
    Attribute.DESIRABILITY: {UNSURE: {}},
    Attribute.MODIFIER: {**{each.value: {Attribute.MODIFIER: each.value} for each in Modifier}, UNSURE: {}},
}
# These questions also take a number from -1 to 1. To give a strength is to give a polarity.
_SCALED = (Attribute.POLARITY, Attribute.DESIRABILITY)
DETAILS = {Attribute.SHIFTER: Attribute.DIRECTION, Attribute.POLARITY: Attribute.STRENGTH}
ANSWERED = tuple(each for question in ANSWERS for each in (question, DETAILS.get(question)) if each)
Slot = tuple[Word, Attribute, str]  # a word's key, a question and a reviewer's key

_SLOT_COLUMNS = "lemma, pos, language, question, reviewer"
# The statements that lead to each format from the one before it.
_MIGRATIONS = (
    """
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, lemma TEXT NOT NULL, pos TEXT NOT NULL, language TEXT NOT NULL, question TEXT NOT NULL,
        answer TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL, probability REAL, gloss TEXT
    );
    CREATE TABLE undoings (decision INTEGER PRIMARY KEY REFERENCES decisions, time TEXT NOT NULL)
    """,
    # Format 1 does not say which answers came from sheets, so all of them count as imported before.
    f"""
    CREATE TABLE imports (id INTEGER PRIMARY KEY, file TEXT NOT NULL, time TEXT NOT NULL);
    CREATE TABLE undone_imports (import_id INTEGER PRIMARY KEY REFERENCES imports, time TEXT NOT NULL);
    CREATE TABLE imported_cells (
        lemma TEXT NOT NULL, pos TEXT NOT NULL, language TEXT NOT NULL, question TEXT NOT NULL, reviewer TEXT NOT NULL,
        origin TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL, import_id INTEGER REFERENCES imports
    );
    ALTER TABLE decisions ADD blind INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE decisions ADD import_id INTEGER REFERENCES imports;
    INSERT INTO imported_cells SELECT DISTINCT {_SLOT_COLUMNS}, '', 'answer', answer, NULL FROM decisions
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)

# The columns are named, so that SQLite reads the schema again if another writer has just migrated the file.
_ADD_DECISION = """
INSERT INTO decisions (lemma, pos, language, question, answer, reviewer, time, probability, gloss, blind, import_id)
VALUES (:lemma, :pos, :language, :question, :answer, :reviewer, :time, :probability, :gloss, :blind, :import_id)
"""
_ADD_CELL = """
INSERT INTO imported_cells VALUES (:lemma, :pos, :language, :question, :reviewer, :origin, :field, :value, :import_id)
"""
_HISTORY = """
SELECT decisions.*, undoings.time AS undone FROM decisions LEFT JOIN undoings ON decision = id WHERE id >= ? ORDER BY id
"""
_IMPORTS = """
SELECT imports.*, undone_imports.time AS undone FROM imports LEFT JOIN undone_imports ON import_id = id ORDER BY id
"""
_IMPORTED_CELLS = """
SELECT imported_cells.*, file FROM imported_cells LEFT JOIN imports ON import_id = id
LEFT JOIN undone_imports USING (import_id) WHERE undone_imports.time IS NULL ORDER BY imported_cells.rowid
"""
# A corrected gloss is stored as a later copy of its decision, which has to go with it.
_UNDO_IMPORT = f"""
INSERT OR IGNORE INTO undoings
SELECT copies.id, :now FROM decisions AS imported JOIN decisions AS copies USING ({_SLOT_COLUMNS}, answer, time)
WHERE imported.import_id = :id AND copies.id >= imported.id
"""


def now() -> datetime:
    return datetime.now(UTC)


def answer_labels(question: Attribute, answer: str) -> Labels:
    """What an answer asserts."""
    answers = ANSWERS.get(question, {})
    if answer in answers:
        return answers[answer]
    degree = columns.number(answer) if question in _SCALED else None
    if degree is None or abs(degree) > 1:
        choices = [*answers, *["a number from -1 to 1"] * (question in _SCALED)]
        raise InputError(f"{answer!r} is not an answer for {question} ({', '.join(choices)})")
    if question is Attribute.DESIRABILITY:
        return {question: degree}
    return {question: Polarity.of(degree).value} | ({Attribute.STRENGTH: degree} if degree else {})


def plain_answer(question: Attribute, answer: str) -> str:
    """The one way to write what an answer asserts: 0.5 for "0,50", and neutral for a strength of 0."""
    return value_text([*answer_labels(question, answer).values()][-1]) if answer != UNSURE else answer


def _side(value: Value) -> Value:
    """Two numbers agree if their signs do."""
    return Polarity.of(value).value if isinstance(value, float) else value


def reviewer_name(text: str) -> str:
    name = " ".join(text.split())
    if not name or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
        raise InputError(f"{text!a} is not a reviewer's name")
    return name


def reviewer_key(name: str) -> str:
    """Equal for "Ann" and "ann"."""
    return unicodedata.normalize("NFC", name.casefold())


class Decision(Struct, frozen=True, gc=False):
    """One reviewer's answer to one question about one word."""

    lemma: str
    pos: PartOfSpeech
    language: str
    question: Attribute
    answer: str
    reviewer: str
    time: datetime = msgspec.field(default_factory=now)
    probability: float | None = None  # what the model gave the word at the time
    gloss: str | None = None  # the user's own, for a word that no wordnet defines
    blind: bool = False  # given on a page that hid predictions and other reviewers' answers
    import_id: int | None = None
    id: int | None = None
    undone: datetime | None = None

    def __post_init__(self) -> None:
        answer_labels(self.question, self.answer)

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos, self.language)

    @property
    def slot(self) -> Slot:
        """A later decision in the same slot replaces this one."""
        return word_key(self.word), self.question, reviewer_key(self.reviewer)

    @property
    def labels(self) -> Labels:
        return answer_labels(self.question, self.answer)

    @property
    def verdict(self) -> Value | None:
        """The answer without its direction or degree, on which reviewers either agree or do not. None if unsure."""
        return _side(self.labels[self.question]) if self.labels else None


class Import(Struct, frozen=True):
    id: int
    file: str
    time: datetime
    undone: datetime | None


class ImportedCell(Struct, frozen=True, gc=False):
    """An answer or gloss that someone typed into a sheet. It is kept so that it counts only once."""

    lemma: str
    pos: PartOfSpeech
    language: str
    question: Attribute
    reviewer: str
    origin: str  # the time of the exported answer that it was typed over, if there was one
    field: Literal["answer", "gloss"]
    value: str
    file: str | None = None

    @property
    def slot(self) -> Slot:
        return word_key(Word(self.lemma, self.pos, self.language)), self.question, reviewer_key(self.reviewer)


class DecisionLog:
    """An SQLite file whose rows are never changed or deleted. Threads and processes may share it.

    Each method that writes stores everything or nothing, and returns once that is on disk.
    """

    def __init__(self) -> None:
        self.path = home() / "decisions.sqlite"

    def append(self, decisions: Iterable[Decision]) -> None:
        with self._writing() as database:
            database.executemany(_ADD_DECISION, map(msgspec.to_builtins, decisions))

    def add_import(
        self, file: str, time: datetime, decisions: Iterable[Decision], cells: Iterable[ImportedCell]
    ) -> int:
        """Returns the import's id."""
        with self._writing() as database:
            number = database.execute("INSERT INTO imports VALUES (NULL, ?, ?)", (file, time.isoformat())).lastrowid
            for statement, rows in ((_ADD_DECISION, decisions), (_ADD_CELL, cells)):
                database.executemany(statement, (msgspec.to_builtins(each) | {"import_id": number} for each in rows))
            return number or 0

    def undo(self, decision: Decision) -> None:
        """Withdraw a decision. The one that it replaced, if any, stands again."""
        with self._writing() as database:
            database.execute("INSERT OR IGNORE INTO undoings VALUES (?, ?)", (decision.id, now().isoformat()))

    def undo_import(self, number: int) -> None:
        """Withdraw all of an import's decisions. Its sheet can then be imported again."""
        values = {"id": number, "now": now().isoformat()}
        with self._writing() as database:
            database.execute("INSERT OR IGNORE INTO undone_imports VALUES (:id, :now)", values)
            database.execute(_UNDO_IMPORT, values)

    def history(self, first_id: int = 0) -> list[Decision]:
        """Every decision ever stored, in that order."""
        return self._select(list[Decision], _HISTORY, first_id)

    def undone_ids(self) -> set[int]:
        with self._reading() as database:
            return {number for (number,) in database.execute("SELECT decision FROM undoings")}

    def imports(self) -> list[Import]:
        return self._select(list[Import], _IMPORTS)

    def imported_cells(self) -> list[ImportedCell]:
        """Those of the imports that are not undone, oldest first."""
        return self._select(list[ImportedCell], _IMPORTED_CELLS)

    def _select(self, kind: type[T], query: str, *parameters: object) -> T:
        with self._reading() as database:
            database.row_factory = sqlite3.Row
            return msgspec.convert(list(map(dict, database.execute(query, parameters))), kind, strict=False)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """An older format is migrated in memory, so that reading works on a read-only file and never changes one."""
        with self._connection(self.path if self.path.exists() else ":memory:") as database:
            if self._version(database) == FORMAT_VERSION:
                yield database
            else:
                with self._connection(":memory:") as copy:
                    database.backup(copy)
                    self._migrate(copy)
                    yield copy

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connection(self.path) as database:
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("BEGIN IMMEDIATE")
            self._migrate(database)
            yield database

    @contextmanager
    def _connection(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, timeout=30)) as database, database:
                yield database
        except (sqlite3.DatabaseError, msgspec.ValidationError) as error:
            raise InputError(f"Cannot use the decisions in {self.path}: {error}.") from error

    def _version(self, database: sqlite3.Connection) -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise InputError(f"{self.path} has format {version}, which is too new. Upgrade Sentilemon.")
        return version

    def _migrate(self, database: sqlite3.Connection) -> None:
        for version in range(self._version(database), FORMAT_VERSION):
            for statement in _MIGRATIONS[version].split(";"):  # `executescript` would end the transaction
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {version + 1}")


def standing(history: Iterable[Decision]) -> list[Decision]:
    """Each reviewer's last answer about each word, oldest first."""
    last = {each.slot: each for each in history if not each.undone}
    return sorted(last.values(), key=lambda each: (each.time, each.id))


def ranked_votes(decisions: Sequence[Decision], attribute: Attribute) -> list[tuple[Value, int]]:
    """The values that one word's decisions give, with their votes. The majority leads, and in a tie the latest.

    Numbers are ranked by the votes for their sign first.
    """
    newest_first = [each.labels[attribute] for each in reversed(decisions) if attribute in each.labels]
    sides = [side for side, _ in Counter(map(_side, newest_first)).most_common()]
    return sorted(Counter(newest_first).most_common(), key=lambda vote: sides.index(_side(vote[0])))


def winning_answer(decisions: Sequence[Decision], question: Attribute) -> str | None:
    """The values that an edition would choose, as one of the answers to the question."""
    if not (votes := ranked_votes(decisions, question)):
        return None
    agreeing = [each for each in decisions if each.labels.get(question) == votes[0][0]]
    details = ranked_votes(agreeing, DETAILS[question]) if question in DETAILS else []
    return value_text((details or votes)[0][0])


def by_word(decisions: Iterable[Decision]) -> dict[Word, list[Decision]]:
    """Grouped by `word_key`, so that all spellings of a word share their votes."""
    grouped = defaultdict(list)
    for decision in decisions:
        grouped[word_key(decision.word)].append(decision)
    return dict(grouped)


def spelling(decisions: Iterable[Decision]) -> Word:
    """The spelling with the fewest leading capitals, since spreadsheets add them. Lower case sorts last."""
    return max(each.word for each in decisions)


def latest_gloss(decisions: Iterable[Decision]) -> str | None:
    latest = max((each for each in decisions if each.gloss), key=lambda each: each.id or 0, default=None)
    return latest.gloss if latest else None


def decision_records() -> list[Record]:
    """One record for each word that a reviewer was sure of. Every value given is asserted, the winner first."""
    records = [
        Record(*spelling(decisions), assertions=assertions, definition=latest_gloss(decisions))
        for decisions in by_word(standing(DecisionLog().history())).values()
        if (assertions := tuple(_assertions(decisions)))
    ]
    return sorted(records, key=lambda record: record.word)


def _assertions(decisions: Sequence[Decision]) -> Iterator[Assertion]:
    for attribute in ANSWERED:
        votes = ranked_votes(decisions, attribute)
        voters = sum(count for _, count in votes)
        for value, count in votes:
            # An edition is public, so it counts the reviewers and does not name them.
            reason = f"The answer of {count} of {voters} reviewers." if voters > 1 else None
            yield Assertion(attribute, value, Evidence.HUMAN, DECISIONS.id, reason=reason)
