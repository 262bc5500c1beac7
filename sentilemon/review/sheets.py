"""Carry decisions to and from a spreadsheet."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.decisions import (
    UNSURE,
    Decision,
    DecisionLog,
    decision_records,
    now,
    reviewer_name,
    standing,
)
from sentilemon.builder.labels.files import named_rows, row_fields, row_word
from sentilemon.errors import InputError
from sentilemon.home import replacing
from sentilemon.lexicon.model import Attribute, Evidence, Word
from sentilemon.lexicon.spreadsheet import cell

_ANSWER_COLUMNS = (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.VIEW)
_LABEL_COLUMNS = ("lemma", "pos", "language", *_ANSWER_COLUMNS, "gloss")
# A column named `probability` would mark the file as a model's output.
_DECISION_COLUMNS = (*_LABEL_COLUMNS, "reviewer", "time", "model_probability")
_ANYONE = "?"  # the reviewer of a row that names none


class ImportReport(NamedTuple):
    added: int
    unchanged: int
    replaced: list[str]  # the earlier answers that some of the added ones take the place of
    outdated: list[str]  # the places of rows that the same reviewer has since changed or undone


def export_decisions(path: Path) -> int:
    """Write each reviewer's standing answers, and return how many they are."""
    rows = []
    for each in standing(DecisionLog().history()):
        answers = map((each.labels or {each.question: UNSURE}).get, _ANSWER_COLUMNS)
        rows.append((*each.word, *answers, each.gloss, each.reviewer, each.time.isoformat(), each.probability))
    _write_table(path, [_DECISION_COLUMNS, *rows])
    return len(rows)


def export_labels(path: Path) -> int:
    """Write a label file of the answers that win, and return how many words it has."""
    rows = [(*each.word, *map(each.value, _ANSWER_COLUMNS), each.definition) for each in decision_records()]
    _write_table(path, [_LABEL_COLUMNS, *rows])
    return len(rows)


def _write_table(path: Path, rows: Sequence[Sequence[object]]) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"Cannot write {path}: its name has to end in .csv, .tsv or .xlsx.")
    if path.exists() and path.stat().st_size:
        _check_loses_nothing(path)
    cells = [list(map(cell, row)) for row in rows]
    with replacing(path) as partial:
        if suffix == ".xlsx":
            _write_workbook(partial, cells)
        else:
            # Excel reads UTF-8 only after a byte-order mark.
            with partial.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file, "excel-tab" if suffix == ".tsv" else "excel").writerows(cells)


def _check_loses_nothing(path: Path) -> None:
    """The file may be a colleague's sheet, or an export that was edited and not yet imported."""
    refusal = f"{path} is left as it is"
    try:
        rows = _read(path, _ANYONE, "en")
        is_export = bool(rows) or not any(named_rows(path, None))
    except InputError:
        is_export = False
    if not is_export:
        raise InputError(f"{refusal}, since it is no export. Give another name, or delete it first.")
    history = DecisionLog().history()
    known = {(each.word, each.question, who, each.answer) for each in history for who in (each.reviewer, _ANYONE)}
    for place, each in rows:
        if (*each.slot, each.answer) not in known:
            raise InputError(f"{refusal}, since its {place} has a new answer. Import it first, or give another name.")


def _write_workbook(path: Path, rows: Sequence[list[object]]) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Decisions")
    sheet.freeze_panes = "B2"
    for row in rows:
        sheet.append(row)
    workbook.save(path)


def import_decisions(path: Path, reviewer: str, language: str = "en", *, edits_others: bool = True) -> ImportReport:
    """Add the sheet's new and edited answers. A bad sheet adds nothing.

    `reviewer` and `language` are for the rows that name none. Without `edits_others`, nobody else's answer may change.
    """
    log = DecisionLog()
    history = log.history()
    answers = {each.slot: each.answer for each in standing(history)}
    by_time = sorted(history, key=lambda each: each.undone or each.time)
    last_changed = {each.slot: each.undone or each.time for each in by_time}
    rows = _read(path, reviewer, columns.language(language))
    if not rows:
        raise InputError(f"{path} has no answers. It needs the columns lemma, pos, and shifter or view.")
    changed = [(place, each) for place, each in rows if answers.get(each.slot) != each.answer]
    outdated = [place for place, each in changed if each.time < last_changed.get(each.slot, each.time)]
    new = [(place, each) for place, each in changed if each.time >= last_changed.get(each.slot, each.time)]
    replaced = []
    for place, each in new:
        if earlier := answers.get(each.slot):
            change = f"{each.reviewer}'s answer for {each.lemma} from {earlier} to {each.answer}"
            if each.reviewer != reviewer and not edits_others:
                raise InputError(
                    f"{path} {place} would change {change}. If it is {reviewer}'s answer, clear the columns reviewer "
                    "and time. If not, leave out --reviewer. Nothing was imported."
                )
            replaced.append(change)
    log.append(each for _, each in new)
    return ImportReport(len(new), len(rows) - len(changed), replaced, outdated)


def _read(path: Path, reviewer: str, language: str) -> list[tuple[str, Decision]]:
    rows: dict[tuple[Word, Attribute, str], tuple[str, Decision]] = {}
    for row, names in named_rows(path, None):
        try:
            for decision in _decisions(row_fields(row, names, language), reviewer):
                place, first = rows.setdefault(decision.slot, (row.place, decision))
                if first.answer != decision.answer:
                    raise InputError(f"{decision.reviewer} gave {decision.lemma} another answer on {place}. Keep one")
        except InputError as error:
            raise InputError(f"{path} {row.place}: {error}. Nothing was imported.") from error
    return list(rows.values())


def _decisions(fields: Mapping[str, str], reviewer: str) -> Iterator[Decision]:
    for question, answer in _answers(fields):
        _check_is_human(fields, question)
        yield Decision(
            *row_word(fields),
            question,
            answer,
            reviewer_name(fields.get("reviewer") or reviewer),
            _time(fields.get("time", "")),
            columns.probability(fields.get("model_probability", "")),
            columns.text(fields.get("gloss", "")) or None,
        )


def _answers(fields: Mapping[str, str]) -> Iterator[tuple[Attribute, str]]:
    """An empty cell is no answer, which differs from unsure."""
    shifter, direction, view = (columns.value(each, fields.get(each, "")) for each in _ANSWER_COLUMNS)
    if fields.get(Attribute.SHIFTER) and not shifter:
        yield Attribute.SHIFTER, UNSURE if shifter is None else "no"
    elif shifter or direction:
        is_human = fields.get("direction_evidence", "") in ("", Evidence.HUMAN)
        yield Attribute.SHIFTER, str(direction) if direction and is_human else "yes"
    if fields.get(Attribute.VIEW):
        yield Attribute.VIEW, str(view or UNSURE)


def _check_is_human(fields: Mapping[str, str], question: Attribute) -> None:
    if "probability" in fields:
        raise InputError(
            "the column probability marks a model's output. Keep only the rows that a person has checked, and "
            "rename it to model_probability"
        )
    evidence = columns.evidence(fields.get(f"{question}_evidence") or fields.get("evidence") or Evidence.HUMAN)
    if evidence is not Evidence.HUMAN:
        raise InputError(f"the label is {evidence}, and a decision is a person's. `build --labels` takes such a file")


def _time(text: str) -> datetime:
    try:
        # A clock that runs ahead would make every later answer look outdated.
        return min(datetime.fromisoformat(text).astimezone(UTC), now()) if text else now()
    except ValueError:
        raise InputError(f"{text!r} is not a time such as 2027-01-31T14:05:00+01:00. Correct or clear it") from None
