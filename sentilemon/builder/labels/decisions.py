"""The user's review decisions: a log that only grows, and the labels that follow from it."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from sentilemon.errors import InputError
from sentilemon.home import home
from sentilemon.lexicon.model import Assertion, Attribute, Direction, Evidence, PartOfSpeech, View, Word
from sentilemon.lexicon.records import Record, Source

FORMAT_VERSION = 1
DECISIONS = Source("decisions", "Review decisions", "The publisher's reviewers", "the publisher's own")

UNSURE = "unsure"
Labels = dict[Attribute, bool | str]
# For each question, what each answer asserts. To name a direction is to say yes.
ANSWERS: dict[Attribute, dict[str, Labels]] = {
    Attribute.SHIFTER: {
        "yes": {Attribute.SHIFTER: True},
        "no": {Attribute.SHIFTER: False},
        **{each.value: {Attribute.SHIFTER: True, Attribute.DIRECTION: each.value} for each in Direction},
        UNSURE: {},
    },
    Attribute.VIEW: {**{each.value: {Attribute.VIEW: each.value} for each in View}, UNSURE: {}},
}

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY, lemma TEXT NOT NULL, pos TEXT NOT NULL, language TEXT NOT NULL, question TEXT NOT NULL,
    answer TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL, probability REAL, gloss TEXT
);
CREATE TABLE IF NOT EXISTS undoings (decision INTEGER PRIMARY KEY REFERENCES decisions, time TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_INSERT = """
INSERT INTO decisions VALUES (NULL, :lemma, :pos, :language, :question, :answer, :reviewer, :time, :probability, :gloss)
"""
_HISTORY = "SELECT decisions.*, undoings.time AS undone FROM decisions LEFT JOIN undoings ON decision = id ORDER BY id"


def now() -> datetime:
    return datetime.now(UTC)


def reviewer_name(text: str) -> str:
    name = " ".join(text.split())
    if not name or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
        raise InputError(f"{text!a} is not a reviewer's name")
    return name


class Decision(Struct, frozen=True):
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
    id: int | None = None
    undone: datetime | None = None

    def __post_init__(self) -> None:
        answers = ANSWERS.get(self.question, {})
        if self.answer not in answers:
            raise InputError(f"{self.answer!r} is not an answer for {self.question} ({', '.join(answers)})")

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos, self.language)

    @property
    def slot(self) -> tuple[Word, Attribute, str]:
        """A later decision in the same slot replaces this one."""
        return self.word, self.question, self.reviewer

    @property
    def labels(self) -> Labels:
        return ANSWERS[self.question][self.answer]


class DecisionLog:
    """An SQLite file whose rows are never changed or deleted. Threads and processes may share it."""

    def __init__(self) -> None:
        self.path = home() / "decisions.sqlite"

    def append(self, decisions: Iterable[Decision]) -> list[int]:
        """Store all of the decisions or none. They are on disk when this returns their ids."""
        with self._transaction() as database:
            return [database.execute(_INSERT, msgspec.to_builtins(each)).lastrowid or 0 for each in decisions]

    def undo(self, decision: Decision) -> None:
        """Withdraw a decision. The one that it replaced, if any, stands again."""
        with self._transaction() as database:
            database.execute("INSERT OR IGNORE INTO undoings VALUES (?, ?)", (decision.id, now().isoformat()))

    def history(self) -> list[Decision]:
        """Every decision ever stored, in that order."""
        if not self.path.exists():
            return []
        with self._transaction() as database:
            return msgspec.convert(list(map(dict, database.execute(_HISTORY))), list[Decision])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                database.row_factory = sqlite3.Row
                database.execute("PRAGMA synchronous = EXTRA")
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise InputError(f"{self.path} has format {version}, which is too new. Upgrade Sentilemon.")
                if not version:
                    database.executescript(_SCHEMA)
                yield database
        except (sqlite3.DatabaseError, msgspec.ValidationError) as error:
            raise InputError(f"Cannot use the decisions in {self.path}: {error}.") from error


def standing(history: Iterable[Decision]) -> list[Decision]:
    """Each reviewer's last answer about each word, oldest first."""
    last = {each.slot: each for each in history if not each.undone}
    return sorted(last.values(), key=lambda each: (each.time, each.id))


def ranked_votes(decisions: Sequence[Decision], attribute: Attribute) -> list[tuple[Any, int]]:
    """The values that one word's decisions give, with their votes. The majority leads, and in a tie the latest."""
    newest_first = (each.labels[attribute] for each in reversed(decisions) if attribute in each.labels)
    return Counter(newest_first).most_common()


def by_word(decisions: Iterable[Decision]) -> dict[Word, list[Decision]]:
    grouped = defaultdict(list)
    for decision in decisions:
        grouped[decision.word].append(decision)
    return dict(grouped)


def decision_records() -> list[Record]:
    """One record for each word that a reviewer was sure of. Every value given is asserted, the winner first."""
    records = []
    for word, decisions in sorted(by_word(standing(DecisionLog().history())).items()):
        if assertions := tuple(_assertions(decisions)):
            gloss = next((each.gloss for each in reversed(decisions) if each.gloss), None)
            records.append(Record(*word, assertions=assertions, definition=gloss))
    return records


def _assertions(decisions: Sequence[Decision]) -> Iterator[Assertion]:
    for attribute in (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.VIEW):
        votes = ranked_votes(decisions, attribute)
        voters = sum(count for _, count in votes)
        for value, count in votes:
            # An edition is public, so it counts the reviewers and does not name them.
            reason = f"The answer of {count} of {voters} reviewers." if voters > 1 else None
            yield Assertion(attribute, value, Evidence.HUMAN, DECISIONS.id, reason=reason)
