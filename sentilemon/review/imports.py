"""Import a sheet: work out which of its cells are new, and store those."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from pathlib import Path

from msgspec.structs import replace

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.decisions import (
    ANSWERS,
    Decision,
    DecisionLog,
    Import,
    ImportedCell,
    Slot,
    now,
    reviewer_key,
    standing,
)
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.review.sheets import LABEL_COLUMNS, OPTIONAL_COLUMNS, Field, Sheet, SheetAnswer, read_sheet

_TIME_TOLERANCE = timedelta(seconds=1)  # a spreadsheet that takes a time for a date keeps whole seconds


class Kind(Enum):
    """What a cell of a sheet is to the log."""

    TYPED = auto()  # into the sheet, and not imported yet
    IMPORTED = auto()  # typed, and imported before
    EXPORTED = auto()  # untouched since it left this log
    FOREIGN = auto()  # untouched since it left another log, or dated by its author
    WINNER = auto()  # untouched in a file of `export --labels`


class LogIndex:
    """The log as it is before an import, indexed for comparison with one sheet."""

    def __init__(self, log: DecisionLog, path: Path) -> None:
        self.file = str(path.resolve()).encode(errors="replace").decode()
        self.time = now()
        undone = {each.id: each.time for each in log.imports() if each.undone}
        self._undone_imports = undone.keys()
        history = _without_undone_transfers(log.history(), undone)
        self.standing = {each.slot: each for each in standing(history)}
        self._history: dict[Slot, list[Decision]] = defaultdict(list)
        self._by_word: dict[tuple[Word, Attribute], list[Decision]] = defaultdict(list)
        for each in history:
            self._history[slot := each.slot].append(each)
            self._by_word[slot[:2]].append(each)
        self._cells: dict[tuple[Slot, str, Field], list[ImportedCell]] = defaultdict(list)
        for cell in log.imported_cells():
            self._cells[cell.slot, cell.origin, cell.field].append(cell)
        self._texts = {text for each in history for text in (each.lemma, each.reviewer)}
        self._numbers: dict[float | None, str] = {
            number: text for text in self._texts if (number := _number(text)) is not None
        }

    def restored(self, row: SheetAnswer) -> SheetAnswer:
        """A spreadsheet that opens a CSV file turns the word ".22" into 0.22, and the reviewer "01" into 1."""
        if not row.stamp or not self._numbers:
            return row
        lemma, reviewer = (
            text if text in self._texts else self._numbers.get(_number(text), text)
            for text in (row.decision.lemma, row.decision.reviewer)
        )
        return row._replace(decision=replace(row.decision, lemma=lemma, reviewer=reviewer))

    def kind(self, row: SheetAnswer, cell: Field) -> Kind:
        value = getattr(row.decision, cell)
        exported = [getattr(each, cell) for each in self._at_time_of(row)]
        if row.stamp:
            is_untouched = row.matches_stamp(cell)
        else:  # its time tells which decision it came from; a time in the future tells nothing
            is_untouched = bool(row.time and row.time <= self.time) and (not exported or value in exported)
        if is_untouched:
            return Kind.WINNER if not row.time else Kind.EXPORTED if value in exported else Kind.FOREIGN
        # A file may go back to a value that it had before. A copy under another name may simply be old.
        earlier = self._imported_from_file(row, cell)[-1:] or self._cells[row.decision.slot, _origin(row), cell]
        return Kind.IMPORTED if any(each.value == value for each in earlier) else Kind.TYPED

    def is_typed_back(self, row: SheetAnswer, cell: Field) -> bool:
        """Whether this file had another value in the cell when it was last imported."""
        return any(each.value != getattr(row.decision, cell) for each in self._imported_from_file(row, cell)[-1:])

    def is_outdated(self, row: SheetAnswer) -> bool:
        """Whether the reviewer has answered the word, or undone an answer, since the row's own time."""
        past = (each for each in self._history[row.decision.slot] if each.import_id not in self._undone_imports)
        return any(row.time and row.time < (each.undone or each.time) for each in past)

    def votes(self, row: SheetAnswer) -> list[Decision]:
        """Every reviewer's answer to the row's question."""
        return standing(self._by_word[row.decision.slot[:2]])

    def gloss_holder(self, row: SheetAnswer) -> Decision | None:
        """The decision whose gloss the row shows: the reviewer's, or for a row of winning answers the word's."""
        if not row.time and (row.stamp or row.decision.slot not in self.standing):
            return max(self.votes(row), key=lambda each: (bool(each.gloss), each.id), default=None)
        return self.standing.get(row.decision.slot)

    def _at_time_of(self, row: SheetAnswer) -> list[Decision]:
        if not row.time:
            return []
        gaps = [(abs(each.time - row.time), each) for each in self._history[row.decision.slot]]
        least = min([timedelta(0) if row.stamp else _TIME_TOLERANCE, *(gap for gap, _ in gaps)])
        return [each for gap, each in gaps if gap == least]

    def _imported_from_file(self, row: SheetAnswer, cell: Field) -> list[ImportedCell]:
        return [each for each in self._cells[row.decision.slot, _origin(row), cell] if each.file == self.file]


def _without_undone_transfers(history: list[Decision], undone_imports: Mapping[int, datetime]) -> list[Decision]:
    """What an undone import brought from another log is foreign again, so that it can be imported again."""
    originals: dict[tuple[Word, str, datetime], Decision] = {}
    kept = []
    for each in history:
        original = originals.setdefault((each.word, each.reviewer, each.time), each)
        # A typed answer has the time of its import, and a transferred one its own.
        if not each.undone or undone_imports.get(original.import_id or 0, each.time) == each.time:
            kept.append(each)
    return kept


def _origin(row: SheetAnswer) -> str:
    return row.time.isoformat(timespec="seconds") if row.time else ""


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


@dataclass
class ImportReport:
    sheet: Sheet
    id: int | None = None  # None if there was nothing to store
    added: list[Decision] = field(default_factory=list)
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)  # the earlier answers that added ones take the place of
    glosses: int = 0  # how many were added or corrected
    outdated: list[str] = field(default_factory=list)  # the places of rows that the log has newer values for
    winners: int = 0  # untouched answers of `export --labels`

    @property
    def credited(self) -> Counter[str]:
        return count_by_reviewer(self.added)


def count_by_reviewer(decisions: Iterable[Decision]) -> Counter[str]:
    """How many of the decisions each reviewer has."""
    names: dict[str, str] = {}
    return Counter(names.setdefault(reviewer_key(each.reviewer), each.reviewer) for each in decisions)


def import_decisions(
    path: Path,
    reviewer: str,
    language: str = "en",
    *,
    encoding: str | None = None,
    is_own: bool = False,
    force: bool = False,
) -> ImportReport:
    """Add what was typed into the sheet, and the answers that it brings from another log. A bad sheet adds nothing.

    `reviewer` and `language` are for the rows that name none. `is_own` says that the sheet is that reviewer's work, so
    that it may change nobody else's answer. With `force`, every cell counts as just typed.
    """
    sheet = read_sheet(path, reviewer, columns.language(language), encoding)
    if not sheet.answers:
        raise InputError(f"{path} has no answers. It needs the columns lemma, pos, and one of {', '.join(ANSWERS)}.")
    log = DecisionLog()
    importer = _Importer(LogIndex(log, path), ImportReport(sheet), reviewer if is_own else None, force)
    rows = [importer.before.restored(row) for row in sheet.answers]
    try:
        # Dated answers go first, in their order, since a typed one is newer than all of them.
        for row, kind in sorted(((row, importer.kind(row)) for row in rows), key=importer.age):
            importer.add(row, kind)
    except InputError as error:
        raise InputError(f"{path} {error}. Nothing was imported.") from error
    if importer.decisions or importer.cells:
        importer.report.id = log.add_import(
            importer.before.file, importer.before.time, importer.decisions, importer.cells
        )
    return importer.report


@dataclass
class _Importer:
    """Collects what one import stores."""

    before: LogIndex
    report: ImportReport
    owner: str | None
    force: bool
    decisions: list[Decision] = field(default_factory=list)
    cells: list[ImportedCell] = field(default_factory=list)
    _typed: dict[Slot, SheetAnswer] = field(default_factory=dict)

    def kind(self, row: SheetAnswer) -> Kind:
        if self.force:
            return Kind.TYPED
        # Without its stamps, a file of `export --labels` is known by its columns and by the answers in it.
        is_label_file = not self.owner and set(self.report.sheet.names) | OPTIONAL_COLUMNS == set(LABEL_COLUMNS)
        if is_label_file and any(each.answer == row.decision.answer for each in self.before.votes(row)):
            return Kind.WINNER
        return self.before.kind(row, "answer")

    def age(self, judged: tuple[SheetAnswer, Kind]) -> datetime:
        row, kind = judged
        return row.time if row.time and kind in (Kind.EXPORTED, Kind.FOREIGN) else self.before.time

    def add(self, row: SheetAnswer, kind: Kind) -> None:
        if kind in (Kind.TYPED, Kind.IMPORTED):
            self._check_is_only_answer(row)
        if kind is Kind.TYPED:
            self._remember(row, "answer")
        has_new_gloss = bool(row.decision.gloss) and (self.force or self.before.kind(row, "gloss") is Kind.TYPED)
        if has_new_gloss:
            self._remember(row, "gloss")

        earlier = self.before.standing.get(row.decision.slot)
        if kind is Kind.WINNER:
            self.report.winners += 1
        elif earlier and earlier.answer == row.decision.answer:
            self.report.unchanged += 1
        elif kind is Kind.TYPED:
            gloss = row.decision.gloss if has_new_gloss or not earlier else earlier.gloss or row.decision.gloss
            return self._answer(row.place, replace(row.decision, time=self.before.time, gloss=gloss), earlier)
        elif kind is Kind.FOREIGN and row.time and not self.before.is_outdated(row):
            return self._answer(row.place, replace(row.decision, time=min(row.time, self.before.time)), earlier)
        else:
            self.report.outdated.append(row.place)
        return self._gloss(row, has_new_gloss)

    def _answer(self, place: str, decision: Decision, earlier: Decision | None) -> None:
        if earlier:
            change = f"{earlier.reviewer}'s answer for {earlier.lemma} from {earlier.answer} to {decision.answer}"
            if self.owner and reviewer_key(self.owner) != reviewer_key(earlier.reviewer):
                raise InputError(
                    f"{place} would change {change}. If it is {self.owner}'s answer, put that name under reviewer. "
                    "If not, leave out --reviewer"
                )
            self.report.replaced.append(change)
        self.report.added.append(decision)
        self._store(decision)

    def _gloss(self, row: SheetAnswer, is_new: bool) -> None:
        """A new gloss goes on a copy of the decision, which keeps its time and so wins no tie by it."""
        holder, gloss = self.before.gloss_holder(row), row.decision.gloss
        if not holder or not gloss or gloss == holder.gloss:
            return
        if is_new:
            self.report.glosses += 1
            self._store(replace(holder, gloss=gloss))
        elif self.report.outdated[-1:] != [row.place]:
            self.report.outdated.append(row.place)

    def _store(self, decision: Decision) -> None:
        self.decisions.append(decision)
        self.before.standing[decision.slot] = decision

    def _remember(self, row: SheetAnswer, cell: Field) -> None:
        each = row.decision
        self.cells.append(
            ImportedCell(*each.word, each.question, each.reviewer, _origin(row), cell, getattr(each, cell))
        )

    def _check_is_only_answer(self, row: SheetAnswer) -> None:
        each = row.decision
        first = self._typed.setdefault(each.slot, row)
        if first.decision.answer != each.answer:
            raise InputError(
                f"{row.place}: {each.reviewer} gave {each.lemma} another answer on {first.place}. Keep one"
            )


def past_imports() -> list[tuple[Import, Counter[str]]]:
    """Each import, with the number of decisions that it stored for each reviewer."""
    log = DecisionLog()
    stored = defaultdict(list)
    for decision in log.history():
        stored[decision.import_id].append(decision)
    return [(each, count_by_reviewer(stored[each.id])) for each in log.imports()]


def undo_import(number: int | None) -> tuple[Import, Counter[str]]:
    """Take back an import: by default the latest that stored a decision and is not undone."""
    imports = {each.id: (each, stored) for each, stored in past_imports() if not each.undone}
    if number is None:
        number = max((each.id for each, stored in imports.values() if stored), default=None)
    if number is None or number not in imports:
        raise InputError("There is no such import to undo. `sentilemon review imports` lists them.")
    DecisionLog().undo_import(number)
    return imports[number]
