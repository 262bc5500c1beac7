"""The one reader of users' label files: `--labels`, `--seeds`, `--candidates` and `--gold`."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from sentilemon.builder.labels import columns, lexicons
from sentilemon.builder.labels.lexicons import Fields
from sentilemon.builder.labels.rows import averaged, merged, row_record
from sentilemon.builder.labels.tables import Row, read_tables
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, PartOfSpeech, Word, fold
from sentilemon.lexicon.records import Record
from sentilemon.lexicon.resolution import implied

log = logging.getLogger(__name__)
_PROBLEMS_SHOWN = 10
# The last column of the authors' layout. Only in their gold standard did people give the direction too.
_ORIGINS: dict[str, dict[str, str]] = {
    "BOOTSTRAPPED": {"direction_evidence": Evidence.PREDICTED},
    "HUMAN": {"direction_evidence": Evidence.PREDICTED},
    "MODEL_LABELLED": {"direction_evidence": Evidence.PREDICTED, "evidence": Evidence.MODEL_LABELLED},
    "PREDICTED": {"evidence": Evidence.PREDICTED},
}


class Spelling(NamedTuple):
    """A row that does not name an entry: it lacks the part of speech, or its word may be inflected."""

    record: Record
    pos: PartOfSpeech | None


class LabelFile(NamedTuple):
    records: list[Record]
    spellings: list[Spelling]
    licence: str  # these two are empty unless the file states them
    credit: str
    notes: list[str]  # on how it was read


class _Table(NamedTuple):
    start: Row  # the header, or the first row of a layout that has none
    names: Sequence[str]
    rows: Sequence[Row]


def source_id(path: Path) -> str:
    """What the file's assertions name as their source."""
    return "-".join(["file", *re.findall("[a-z0-9]+", fold(path.stem))])


def read_labels(
    path: Path, required: Attribute | None = None, *, language: str = "en", encoding: str | None = None
) -> list[Record]:
    """One record a word, in the file's order. Every word has to have its part of speech.

    `language` is that of the rows that name none, and picks the code pages of a text file unless `encoding` names one.
    With `required`, the file must have that column, and only the words that have such a label are returned.
    """
    reader = _Reader(path, language, source_id(path))
    for place, fields in reader.filled(named_rows(path, required, language=reader.language, encoding=encoding)):
        reader.add(place, fields)
    reader.check()
    records = list(reader.records.values())
    wanted = [record for record in records if required is None or record.value(required) is not None]
    if not wanted:
        raise InputError(f"{path} has no {f'{required} labels' if required else 'words'} under its header.")
    if len(wanted) < len(records):
        log.info("%s: left out %d words that have no %s label.", path, len(records) - len(wanted), required)
    return wanted


def read_label_file(path: Path, *, language: str = "en", encoding: str | None = None, source: str) -> LabelFile:
    """A file for an edition, which may also be a published lexicon, and may leave out parts of speech."""
    reader = _Reader(path, language, source)
    sheets = read_tables(path, _layout, lexicons.has_columns, language=reader.language, encoding=encoding)
    has_table = any(next(_tables(rows), None) for rows in sheets)
    lexicon = None if has_table else lexicons.read_lexicon(path, sheets, reader.problems)
    rows, notes = lexicon or (list(map(_with_score, reader.filled(_named_rows(path, sheets, ["lemma"])))), [])
    if scale := lexicons.scale_scores(path, rows):
        notes.append(scale)
    for place, fields in rows:
        reader.add(place, fields, is_spelling=bool(lexicon) or not fields.get("pos"), may_repeat=bool(lexicon or scale))
    reader.check()
    if lexicon or scale:
        notes += reader.average_repeats()
    if not reader.records and not reader.spellings:
        raise InputError(f"{path} has no words under its header.")
    licence, credit = (lexicon and lexicons.makers_terms(path)) or reader.terms.values()
    if lexicon:
        own = "It states no terms, so it counts as your own work. If it is not, give --licence and --credit to suit it."
        notes.append(f"Credited to {credit}, under {licence}." if licence else own)
    spellings = [Spelling(record, pos) for (_, pos), record in reader.spellings.items()]
    return LabelFile(list(reader.records.values()), spellings, licence, credit, notes)


def _with_score(row: tuple[str, Fields]) -> tuple[str, Fields]:
    """A polarity may be a number. Beside labels, a column named score may be about any of them, and is ignored."""
    place, fields = row
    score = fields.pop("score", "")
    if columns.number(fields.get("polarity", "")) is not None:
        return place, fields | {"score": fields["polarity"]}
    return place, fields | {"score": score} if fields.keys().isdisjoint(columns.ATTRIBUTES) else fields


class _Reader:
    """Gathers a file's rows by word, and its mistakes."""

    def __init__(self, path: Path, language: str, source: str) -> None:
        self.path, self.source = path, source
        # The authors' files give their language in the name.
        self.language = "de" if path.name.startswith("shifters.german.") else language
        self.records: dict[Word, Record] = {}
        self.spellings: dict[tuple[Word, PartOfSpeech | None], Record] = {}
        self.terms = {"licence": "", "credit": ""}
        self.problems: list[str] = []
        self._first_labels: dict[object, tuple[str, Assertion]] = {}

    def filled(self, rows: Iterable[tuple[Row, Sequence[str]]]) -> Iterator[tuple[str, Fields]]:
        for row, names in rows:
            try:
                yield row.place, row_fields(row, names, self.language)
            except InputError as error:
                self.problems.append(f"{self.path} {row.place}: {error}.")

    def add(self, place: str, fields: Fields, *, is_spelling: bool = False, may_repeat: bool = False) -> None:
        fields = {"language": self.language, "pos": ""} | fields
        try:
            fields["lemma"] = columns.content("lemma", fields["lemma"])
            word = row_word(fields | {"pos": PartOfSpeech.OTHER} if is_spelling and not fields["pos"] else fields)
            record = row_record(word, fields, self.source)
            self.terms = {name: _stated_once(name, known, fields.get(name, "")) for name, known in self.terms.items()}
        except InputError as error:
            self.problems.append(f"{self.path} {place}: {error}.")
            return
        if not may_repeat:
            self._check_agrees(place, record, fields)
        if is_spelling:
            if record == Record(*word):
                return  # it says nothing, and names no entry
            key = word, word.pos if fields["pos"] else None
            self.spellings[key] = merged(self.spellings[key], record) if key in self.spellings else record
        else:
            self.records[word] = merged(self.records[word], record) if word in self.records else record

    def _check_agrees(self, place: str, record: Record, fields: Fields) -> None:
        # Each row of the CSV dump is an entry of its own, even if only a capital sets it apart.
        word = record.word if fields.get("id") == record.word.id else columns.word_key(record.word)
        parts = [("", (*record.assertions, *implied(record))), *((each.key, each.assertions) for each in record.senses)]
        for sense, label in ((sense, label) for sense, labels in parts for label in labels):
            key = word, bool(fields["pos"]), sense, label.attribute
            first_place, first = self._first_labels.setdefault(key, (place, label))
            if first.value != label.value and label.attribute is not Attribute.SCOPE:
                name = f"{record.lemma} ({sense or record.pos})" if fields["pos"] else record.lemma
                self.problems.append(
                    f"{self.path} {place}: {name} has {label.attribute} {label.text}, "
                    f"which contradicts {first.text} on {first_place}. Keep one of them."
                )
                return

    def average_repeats(self) -> list[str]:
        """Published lexicons list some words twice. Returns a note on those that cannot be averaged."""
        listed = [*self.records.values(), *self.spellings.values()]
        self.records = {key: mean for key, each in self.records.items() if (mean := averaged(each))}
        self.spellings = {key: mean for key, each in self.spellings.items() if (mean := averaged(each))}
        torn = [each.lemma for each in listed if averaged(each) is None]
        return (
            [f"Left out words that it labels in two ways ({len(torn):,}): {shorten(', '.join(torn), 200)}"]
            if torn
            else []
        )

    def check(self) -> None:
        if problems := self.problems:
            more = [f"... and {len(problems) - _PROBLEMS_SHOWN} more."] if len(problems) > _PROBLEMS_SHOWN else []
            raise InputError("\n".join(problems[:_PROBLEMS_SHOWN] + more))


def _stated_once(name: str, known: str, typed: str) -> str:
    stated = columns.text(typed)
    if known and stated and known != stated:
        raise InputError(f"the {name} {stated!r} differs from {known!r} above. Make one file for each")
    return known or stated


def _layout(cells: Sequence[str]) -> Sequence[str] | None:
    return columns.header(cells) or columns.headerless_layout(cells)


def named_rows(
    path: Path, required: Attribute | None, *, language: str = "en", encoding: str | None = None
) -> Iterator[tuple[Row, Sequence[str]]]:
    """Each row of words, with the names of its columns."""
    sheets = read_tables(path, _layout, language=language, encoding=encoding)
    return _named_rows(path, sheets, ["lemma", "pos", *([required] if required else [])])


def _named_rows(path: Path, sheets: list[list[Row]], needed: list[str]) -> Iterator[tuple[Row, Sequence[str]]]:
    sheets = [rows for rows in sheets if rows]
    found = [list(_tables(rows)) for rows in sheets]
    tables = list(chain.from_iterable(found))
    names = ", ".join(needed) if len(needed) > 1 else "lemma, pos and a label such as shifter, polarity or strength"
    starts = f"A label file starts with the names of its columns: {names}."
    if not tables:
        raise InputError(f"{path} {f'{sheets[0][0].place}: found no header' if sheets else 'is empty'}. {starts}")
    for rows in (rows for rows, own in zip(sheets, found, strict=True) if not own):
        if words := [row for row in rows if any(_fits(row, table.names) for table in tables)]:
            raise InputError(f"{path} {words[0].place}: found words but no header. Give the sheet one, or hide it.")
        log.warning("%s %s: the sheet is left out, since it has no header.", path, rows[0].place)
    if any(needed[-1] in table.names for table in tables):  # each attribute may have a sheet of its own
        needed = needed[:2]
    for table in tables:
        _check_columns(path, table, needed)
        for row in table.rows:
            if not columns.is_comment(row.cells, is_word=row.cells[0][:1] == "#" and _fits(row, table.names)):
                yield row, table.names


def _check_columns(path: Path, table: _Table, needed: Sequence[str]) -> None:
    place, names = f"{path} {table.start.place}", table.names
    if errors := [cell for cell in table.start.cells if columns.is_error(cell) and table.start not in table.rows]:
        raise InputError(f"{place}: a column is headed {errors[0]}. Type its name.")
    if missing := [name for name in needed if name not in _fields(table.start, names)]:
        raise InputError(f"{place}: the column {missing[0]} is missing. It needs {', '.join(needed)}.")
    if repeated := [name for name in names if name in columns.COLUMNS and names.count(name) > 1]:
        raise InputError(f"{place}: there are two columns {repeated[0]}. Keep one of them.")
    for name in sorted(set(names) - columns.COLUMNS):
        for meant in get_close_matches(name, columns.COLUMNS.difference(names), n=1, cutoff=0.85):
            log.warning("%s: the column %s is ignored. Did you mean %s?", place, name, meant)


def _tables(rows: Sequence[Row]) -> Iterator[_Table]:
    """The tables of a sheet. What stands above the first is a title."""
    for number, row in enumerate(rows):
        below = (each for each in islice(rows, number + 1, None) if not columns.is_comment(each.cells))
        if columns.header(row.cells):
            if columns.is_comment(row.cells) and columns.header(next(below, row).cells):
                continue  # a comment that describes the columns
            yield from _headed_tables(rows[number:])
            return
        if layout := columns.headerless_layout(row.cells):
            if layout == ("verb", "shifter") and _is_unknown_header(row, list(below)):
                return
            # A wider row above the first good one is a faulty label or header, not a title.
            yield _Table(row, layout, [each for each in rows[:number] if len(each.cells) > 1] + [*rows[number:]])
            return


def _headed_tables(rows: Sequence[Row]) -> Iterator[_Table]:
    """Files that were joined repeat their header, perhaps with another part of speech as its first column."""
    first, *others = rows[0].cells
    names = {first.lower(), *(columns.POS_COLUMNS if first.lower() in columns.POS_COLUMNS else ())}
    starts = [number for number, row in enumerate(rows) if row.cells[1:] == others and row.cells[0].lower() in names]
    for start, end in pairwise([*starts, len(rows)]):
        header = rows[start]
        unnamed = [""] * (header.width - len(header.cells))  # columns of notes
        yield _Table(header, [*(columns.header(header.cells) or ()), *unnamed], rows[start + 1 : end])


def _is_unknown_header(first: Row, below: Sequence[Row]) -> bool:
    """Whether `first`, such as "Wort,Shifter", heads labels that are written in another way than its own."""
    label = first.cells[1]
    cases = {(row.cells[1].isupper(), row.cells[1].islower()) for row in below if columns.headerless_layout(row.cells)}
    return label.lower() == "shifter" and bool(below) and (label.isupper(), label.islower()) not in cases


def _fits(row: Row, names: Sequence[str]) -> bool:
    """Whether a row would be a word under these columns."""
    fields = _fields(row, names)
    if "pos" in names:
        return bool(fields.get("lemma")) and columns.is_part_of_speech(fields["pos"])
    if any(columns.number(fields.get(name, "")) is not None for name in ("score", "polarity")):
        return True
    try:
        return any(columns.values(each, fields.get(each, "")) for each in columns.ATTRIBUTES)
    except InputError:
        return False


def _fields(row: Row, names: Sequence[str]) -> dict[str, str]:
    fields = dict(zip_longest(names, row.cells[: len(names)], fillvalue=""))
    if "lemma" not in fields:
        name = next(filter(columns.POS_COLUMNS.get, names))
        fields |= {"lemma": fields.pop(name), "pos": fields.get("pos") or name}
    return fields


def row_fields(row: Row, names: Sequence[str], language: str) -> dict[str, str]:
    """A row's cells by their column. `language` stands in where the row names none."""
    if len(row.cells) > len(names):
        raise InputError(f"it has {len(row.cells)} cells for {len(names)} columns. Quote text that holds the separator")
    fields = {name: columns.content(name, typed) for name, typed in _fields(row, names).items()}
    fields["language"] = fields.get("language") or language
    return _ORIGINS.get(fields.get("origin", "").upper(), {}) | fields


def row_word(fields: Mapping[str, str]) -> Word:
    if fields["lemma"] and not fields["pos"]:
        raise InputError(f"{fields['lemma']!r} has no part of speech (verb, noun, adjective, adverb)")
    return Word(
        columns.lemma(fields["lemma"]), columns.part_of_speech(fields["pos"]), columns.language(fields["language"])
    )
