"""Write decisions to a sheet, and never over anything that the log lacks."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from sentilemon.builder.labels.decisions import (
    ANSWERED,
    ANSWERS,
    UNSURE,
    DecisionLog,
    answer_labels,
    by_word,
    latest_gloss,
    spelling,
    standing,
    winning_answer,
)
from sentilemon.builder.labels.tables import read_tables
from sentilemon.errors import InputError
from sentilemon.exports.table import cell
from sentilemon.home import replacing
from sentilemon.review.imports import Kind, LogIndex
from sentilemon.review.sheets import (
    DECISION_COLUMNS,
    LABEL_COLUMNS,
    OPTIONAL_COLUMNS,
    STAMP_COLUMN,
    Field,
    SheetAnswer,
    Stamp,
    answer_checksum,
    gloss_checksum,
    read_sheet,
)

_NOBODY = "?"  # the reviewer of a row that names none


def export_decisions(path: Path) -> int:
    """Write each reviewer's standing answers, and return how many they are."""
    rows = []
    for each in standing(DecisionLog().history()):
        answers = map((each.labels or {each.question: UNSURE}).get, ANSWERED)
        checksums = [answer_checksum(each.word, each.question, each.reviewer, each.answer)]
        stamp = Stamp(each.time, checksums + ([gloss_checksum(each.word, each.gloss)] if each.gloss else []))
        details = (each.gloss, each.reviewer, each.time.isoformat(), each.probability, str(stamp))
        rows.append((*each.word, *answers, *details))
    _write_table(path, [(*DECISION_COLUMNS, STAMP_COLUMN), *rows])
    return len(rows)


def export_labels(path: Path) -> int:
    """Write a label file of the answers that win, and return how many words it has."""
    rows = []
    for _, decisions in sorted(by_word(standing(DecisionLog().history())).items()):
        word, gloss = spelling(decisions), latest_gloss(decisions)
        if winners := {question: answer for question in ANSWERS if (answer := winning_answer(decisions, question))}:
            labels = {name: value for each in winners for name, value in answer_labels(each, winners[each]).items()}
            checksums = [answer_checksum(word, question, "", answer) for question, answer in winners.items()]
            stamp = Stamp(None, checksums + ([gloss_checksum(word, gloss)] if gloss else []))
            rows.append((*word, *map(labels.get, ANSWERED), gloss, str(stamp)))
    _write_table(path, [(*LABEL_COLUMNS, STAMP_COLUMN), *rows])
    return len(rows)


def _write_table(path: Path, rows: Sequence[Sequence[object]]) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"Cannot write {path}: its name has to end in .csv, .tsv or .xlsx.")
    if path.exists() and path.stat().st_size and (loss := next(_losses(path), None)):
        raise InputError(f"{path} is left as it is, since {loss}. Give another name, or delete it first.")
    cells = [list(map(cell, row)) for row in rows]
    content = _workbook(cells) if suffix == ".xlsx" else _text(cells, "excel-tab" if suffix == ".tsv" else "excel")
    try:
        with replacing(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _text(rows: Sequence[Sequence[object]], dialect: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, dialect).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark


def _workbook(rows: Sequence[Sequence[object]]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        sheet = workbook.add_worksheet("Decisions")
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, 0, 24)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def _losses(path: Path) -> Iterator[str]:
    """Why the file must not be overwritten. It may be a colleague's sheet, or an export that someone has worked in."""
    try:
        sheet = read_sheet(path, _NOBODY)
        rows = [row for table in read_tables(path, lambda cells: "lemma" in cells) for row in table]
    except InputError:
        yield "it is no export, or has a row that cannot be imported"
        return
    if not rows or not set(LABEL_COLUMNS) - OPTIONAL_COLUMNS <= set(sheet.names or rows[0].cells):
        yield "it is no export"
    if len(rows) > sheet.rows + 1 or _has_comments_or_more_sheets(path):
        yield "it has a title, a comment or a second sheet"
    for name, places in sheet.unread.items():
        yield f"its {places[0]} has something under {name or 'no heading'} that the decisions file does not keep"
    for place in sheet.unanswered:
        yield f"its {place} has no answer, and so is not in the decisions file"
    log = LogIndex(DecisionLog(), path)
    for row in map(log.restored, sheet.answers):
        if not _is_stored(log, row, "answer"):
            yield f"its {row.place} has a new answer, which `review import` would store"
        if row.decision.gloss and not _is_stored(log, row, "gloss"):
            yield f"its {row.place} has a new gloss, which `review import` would store"


def _has_comments_or_more_sheets(path: Path) -> bool:
    """Reading a workbook shows neither its comments nor its hidden sheets."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as workbook:
        parts = workbook.namelist()
    return any("comment" in part.lower() for part in parts) or "xl/worksheets/sheet2.xml" in parts


def _is_stored(log: LogIndex, row: SheetAnswer, field: Field) -> bool:
    each = row.decision
    if each.reviewer == _NOBODY:
        votes = log.votes(row)
        current = latest_gloss(votes) if field == "gloss" else winning_answer(votes, each.question)
    else:
        current = getattr(log.standing.get(each.slot), field, None)
    if current == getattr(each, field):
        return True
    return log.kind(row, field) in (Kind.EXPORTED, Kind.IMPORTED, Kind.WINNER) and not log.is_typed_back(row, field)
