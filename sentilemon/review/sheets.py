"""The rows of a review sheet, and the stamp by which a row tells what it held when it was exported."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, Self

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.decisions import UNSURE, Decision, reviewer_key, reviewer_name
from sentilemon.builder.labels.files import named_rows, row_fields, row_word
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Evidence, Word

Field = Literal["answer", "gloss"]
ANSWER_COLUMNS = (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.VIEW)
LABEL_COLUMNS = ("lemma", "pos", "language", *ANSWER_COLUMNS, "gloss")
# A column named `probability` would mark the file as a model's output.
DECISION_COLUMNS = (*LABEL_COLUMNS, "reviewer", "time", "model_probability")
STAMP_COLUMN = "exported"
_READ_COLUMNS = {*DECISION_COLUMNS, STAMP_COLUMN, "verb", "origin", "evidence"} | {
    f"{each}_evidence" for each in ANSWER_COLUMNS
}
_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


def answer_checksum(word: Word, question: Attribute, reviewer: str, answer: str) -> str:
    return _checksum(word, question, reviewer_key(reviewer), answer)


def gloss_checksum(word: Word, gloss: str) -> str:
    return _checksum(word, " ".join(gloss.split()))


def _checksum(word: Word, *parts: str) -> str:
    return hashlib.blake2s("\n".join((*columns.word_key(word), *parts)).encode(), digest_size=4).hexdigest()


class Stamp(NamedTuple):
    """The cell `exported`. It means the same on any computer, and no spreadsheet takes it for a number or a date."""

    time: datetime | None  # of the exported decision; None for a row of winning answers, which is no one's vote
    checksums: Sequence[str]  # of the answers and the gloss

    def __str__(self) -> str:
        start = f"t{(self.time - _EPOCH) // _MICROSECOND:013x}" if self.time else "labels"
        return "-".join([start, *self.checksums])

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch("(?:t([0-9a-f]{13})|labels)((?:-[0-9a-f]{8})+)", text.lower())
        if not found:
            raise InputError(f"{text!r} is not what an export writes under {STAMP_COLUMN}. Restore or clear it")
        return cls(_EPOCH + int(found[1], 16) * _MICROSECOND if found[1] else None, found[2].split("-")[1:])


class SheetAnswer(NamedTuple):
    """A row has one for each question that it answers."""

    place: str
    decision: Decision
    time: datetime | None  # the row's own: from its stamp, or else from the column `time`
    stamp: Stamp | None

    def matches_stamp(self, cell: Field) -> bool:
        each, checksums = self.decision, self.stamp.checksums if self.stamp else ()
        if cell == "gloss":
            return gloss_checksum(each.word, each.gloss or "") in checksums
        return answer_checksum(each.word, each.question, each.reviewer if self.time else "", each.answer) in checksums


@dataclass
class Sheet:
    answers: list[SheetAnswer] = field(default_factory=list)
    rows: int = 0
    names: Sequence[str] = ()  # of the columns of its last table
    unanswered: list[str] = field(default_factory=list)  # the places of rows without an answer
    unread: dict[str, list[str]] = field(default_factory=dict)  # the places of other filled cells, by column


def read_sheet(path: Path, reviewer: str, language: str = "en", encoding: str | None = None) -> Sheet:
    """`reviewer` and `language` are for the rows that name none."""
    sheet = Sheet()
    for row, names in named_rows(path, None, language=language, encoding=encoding):
        try:
            fields = row_fields(row, names, language)
            answers = list(_sheet_answers(row.place, fields, reviewer))
        except InputError as error:
            raise InputError(f"{path} {row.place}: {error}. Nothing was imported.") from error
        unread = [name for name, text in zip(names, row.cells, strict=False) if text and name not in _READ_COLUMNS]
        if any(_has_stray_direction(fields, each) for each in answers):
            unread.append(Attribute.DIRECTION)
        for name in unread:
            sheet.unread.setdefault(name, []).append(row.place)
        if not answers:
            sheet.unanswered.append(row.place)
        sheet.answers += answers
        sheet.rows += 1
        sheet.names = names
    return sheet


def _sheet_answers(place: str, fields: Mapping[str, str], reviewer: str) -> Iterator[SheetAnswer]:
    for question, answer in _answers(fields):
        _check_is_human(fields, question)
        stamp = Stamp.parse(fields[STAMP_COLUMN]) if fields.get(STAMP_COLUMN) else None
        decision = Decision(
            *row_word(fields),
            question,
            answer,
            reviewer_name(fields.get("reviewer") or reviewer),
            probability=columns.probability(fields.get("model_probability", "")),
            gloss=columns.text(fields.get("gloss", "")) or None,
        )
        yield SheetAnswer(place, decision, stamp.time if stamp else _time(fields.get("time", "")), stamp)


def _answers(fields: Mapping[str, str]) -> Iterator[tuple[Attribute, str]]:
    """An empty cell is no answer, which differs from unsure."""
    shifter, direction, view = (columns.value(each, fields.get(each, "")) for each in ANSWER_COLUMNS)
    if fields.get(Attribute.SHIFTER) and not shifter:
        yield Attribute.SHIFTER, UNSURE if shifter is None else "no"
    elif shifter or direction:
        is_human = fields.get("direction_evidence", "") in ("", Evidence.HUMAN)
        yield Attribute.SHIFTER, str(direction) if direction and is_human else "yes"
    if fields.get(Attribute.VIEW):
        yield Attribute.VIEW, str(view or UNSURE)


def _has_stray_direction(fields: Mapping[str, str], answer: SheetAnswer) -> bool:
    """Whether a direction was typed beside a no or an unsure, and is not just left over from an exported yes."""
    each, direction = answer.decision, columns.value(Attribute.DIRECTION, fields.get(Attribute.DIRECTION, ""))
    if not direction or each.question is not Attribute.SHIFTER or each.labels.get(Attribute.SHIFTER):
        return False
    former = Decision(*each.word, each.question, str(direction), each.reviewer)
    return not answer._replace(decision=former).matches_stamp("answer")


def _check_is_human(fields: Mapping[str, str], question: Attribute) -> None:
    if "probability" in fields:
        raise InputError(
            "the column probability marks a model's output. Keep only the rows that a person has checked, and "
            "rename it to model_probability"
        )
    evidence = columns.evidence(fields.get(f"{question}_evidence") or fields.get("evidence") or Evidence.HUMAN)
    if evidence is not Evidence.HUMAN:
        raise InputError(f"the label is {evidence}, and a decision is a person's. `build --labels` takes such a file")


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text).astimezone(UTC) if text else None
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a time such as 2027-01-31T14:05:00+01:00. Correct or clear it") from None
