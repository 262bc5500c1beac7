"""The rows of a review sheet, and the stamp by which a row tells what it held when it was exported."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, Self

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.decisions import (
    ANSWERED,
    ANSWERS,
    DETAILS,
    UNSURE,
    Decision,
    answer_labels,
    plain_answer,
    reviewer_key,
    reviewer_name,
)
from sentilemon.builder.labels.files import named_rows, row_fields, row_word
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Evidence, Word, value_text

Field = Literal["answer", "gloss"]
LABEL_COLUMNS = ("lemma", "pos", "language", *ANSWERED, "gloss")
# A file without these is still known as an export.
OPTIONAL_COLUMNS = {Attribute.POLARITY, Attribute.STRENGTH, Attribute.DESIRABILITY, Attribute.MODIFIER}
# A column named `probability` would mark the file as a model's output.
DECISION_COLUMNS = (*LABEL_COLUMNS, "reviewer", "time", "model_probability")
STAMP_COLUMN = "exported"
_READ_COLUMNS = {*DECISION_COLUMNS, STAMP_COLUMN, "verb", "origin", "evidence"} | {
    f"{each}_evidence" for each in ANSWERED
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
        unread += [DETAILS[each.decision.question] for each in answers if _has_stray_detail(fields, each)]
        for name in unread:
            sheet.unread.setdefault(name, []).append(row.place)
        if not answers:
            sheet.unanswered.append(row.place)
        sheet.answers += answers
        sheet.rows += 1
        sheet.names = names
    return sheet


def _sheet_answers(place: str, fields: Mapping[str, str], reviewer: str) -> Iterator[SheetAnswer]:
    for question in ANSWERS:
        if (answer := _answer(fields, question)) is None:
            continue
        _check_is_human(fields, question if fields.get(question) else DETAILS[question])
        if fields.get("sense"):
            raise InputError("it is about one sense, and a decision is about a word. `build --labels` takes such a row")
        stamp = Stamp.parse(fields[STAMP_COLUMN]) if fields.get(STAMP_COLUMN) else None
        decision = Decision(
            *row_word(fields),
            question,
            answer,
            reviewer_name(fields.get("reviewer") or reviewer),
            probability=columns.probability(fields.get("model_probability", "")),
            gloss=columns.text(fields.get("gloss", "")) or None,
        )
        row = SheetAnswer(place, decision, stamp.time if stamp else _time(fields.get("time", "")), stamp)
        if question is Attribute.POLARITY and decision.labels and _has_stray_detail(fields, row):
            raise InputError(f"the strength {fields['strength']} does not fit the polarity {answer}. Clear one of them")
        yield row


def _answer(fields: Mapping[str, str], question: Attribute) -> str | None:
    """The direction or strength, if it says all that the row does. An empty cell is no answer, unlike unsure."""
    value, detail = columns.value(question, fields.get(question, "")), _detail(fields, question)
    if not fields.get(question):
        return detail
    if value is None:
        return UNSURE
    if detail is None or fields.get(f"{DETAILS[question]}_evidence", "") not in ("", Evidence.HUMAN):
        return value_text(value)
    return detail if answer_labels(question, detail)[question] == value else value_text(value)


def _detail(fields: Mapping[str, str], question: Attribute) -> str | None:
    value = columns.value(DETAILS[question], fields.get(DETAILS[question], "")) if question in DETAILS else None
    return None if value is None else plain_answer(question, value_text(value))


def _has_stray_detail(fields: Mapping[str, str], answer: SheetAnswer) -> bool:
    """Whether a direction or strength was typed that does not fit the answer, and is not left over from an export."""
    each = answer.decision
    if (detail := _detail(fields, each.question)) is None:
        return False
    former = Decision(*each.word, each.question, detail, each.reviewer)
    return former.verdict != each.verdict and not answer._replace(decision=former).matches_stamp("answer")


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
