"""The one reader of users' label files: `--labels`, `--seeds`, `--candidates` and `--gold`."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.tables import Row, read_tables
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, Word, fold
from sentilemon.lexicon.records import SAMPLED, VERIFIED, Record

log = logging.getLogger(__name__)
_PROBLEMS_SHOWN = 10
_KINDS: dict[str, Literal["idiom", "light-verb"]] = {"idiom": "idiom", "light-verb": "light-verb"}
# The last column of the authors' layout. Only in their gold standard did people give the direction too.
_ORIGINS: dict[str, dict[str, str]] = {
    "BOOTSTRAPPED": {"direction_evidence": Evidence.PREDICTED},
    "HUMAN": {"direction_evidence": Evidence.PREDICTED},
    "MODEL_LABELLED": {"direction_evidence": Evidence.PREDICTED, "evidence": Evidence.MODEL_LABELLED},
    "PREDICTED": {"evidence": Evidence.PREDICTED},
}
_REASONS = {"GOLD_STANDARD": SAMPLED, "BOOTSTRAPPED": VERIFIED}


class LabelFile(NamedTuple):
    records: list[Record]
    licence: str  # these two are empty unless the file states them
    credit: str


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
    """One record a word, in the file's order.

    `language` is that of the rows that name none, and picks the code pages of a text file unless `encoding` names one.
    With `required`, the file must have that column, and only the words that have such a label are returned.
    """
    return read_label_file(path, required, language=language, encoding=encoding, source=source_id(path)).records


def read_label_file(
    path: Path, required: Attribute | None = None, *, language: str, encoding: str | None = None, source: str
) -> LabelFile:
    """`read_labels`, with the terms that the file states."""
    if path.name.startswith("shifters.german."):  # the authors' files give their language in the name
        language = "de"
    records: dict[Word, Record] = {}
    terms = {"licence": "", "credit": ""}
    first_labels: dict[tuple[Word, Attribute], tuple[str, Assertion]] = {}
    problems = []
    for row, names in named_rows(path, required, language=language, encoding=encoding):
        try:
            fields = row_fields(row, names, language)
            record = _record(fields, source)
            terms = {name: _stated_once(name, known, fields.get(name, "")) for name, known in terms.items()}
        except InputError as error:
            problems.append(f"{path} {row.place}: {error}.")
            continue
        for label in record.assertions:
            place, first = first_labels.setdefault((columns.word_key(record.word), label.attribute), (row.place, label))
            if first.value != label.value:
                problems.append(
                    f"{path} {row.place}: {record.lemma} ({record.pos}) has {label.attribute} {label.text}, "
                    f"which contradicts {first.text} on {place}. Keep one of them."
                )
        records[record.word] = _merged(records[record.word], record) if record.word in records else record
    if problems:
        more = [f"... and {len(problems) - _PROBLEMS_SHOWN} more."] if len(problems) > _PROBLEMS_SHOWN else []
        raise InputError("\n".join(problems[:_PROBLEMS_SHOWN] + more))
    wanted = [record for record in records.values() if required is None or record.value(required) is not None]
    if not wanted:
        raise InputError(f"{path} has no {f'{required} labels' if required else 'words'} under its header.")
    if len(wanted) < len(records):
        log.info("%s: left out %d words that have no %s label.", path, len(records) - len(wanted), required)
    return LabelFile(wanted, **terms)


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
    needed = ["lemma", "pos", *([required] if required else [])]
    sheets = [rows for rows in read_tables(path, _layout, language=language, encoding=encoding) if rows]
    found = [list(_tables(rows)) for rows in sheets]
    tables = list(chain.from_iterable(found))
    starts = f"A label file starts with the names of its columns: {', '.join(needed)}."
    if not tables:
        raise InputError(f"{path} {f'{sheets[0][0].place}: found no header' if sheets else 'is empty'}. {starts}")
    for rows in (rows for rows, own in zip(sheets, found, strict=True) if not own):
        if words := [row for row in rows if any(_fits(row, table.names) for table in tables)]:
            raise InputError(f"{path} {words[0].place}: found words but no header. Give the sheet one, or hide it.")
        log.warning("%s %s: the sheet is left out, since it has no header.", path, rows[0].place)
    if any(required in table.names for table in tables):  # each attribute may have a sheet of its own
        needed = ["lemma", "pos"]
    for table in tables:
        _check_columns(path, table, needed)
        for row in table.rows:
            if not columns.is_comment(row.cells, _fields(row, table.names)["pos"] if len(row.cells) > 1 else ""):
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
    try:
        return any(columns.value(each, fields.get(each, "")) is not None for each in columns.ATTRIBUTES)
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
        raise InputError(f"{fields['lemma']!r} has no part of speech (verb, noun, adjective)")
    return Word(
        columns.lemma(fields["lemma"]), columns.part_of_speech(fields["pos"]), columns.language(fields["language"])
    )


def _record(fields: Mapping[str, str], source: str) -> Record:
    return Record(
        *row_word(fields),
        assertions=tuple(_assertions(fields, source)),
        definition=columns.text(fields.get("gloss", "")) or None,
        example=columns.text(fields.get("example", "")) or None,
        kind=_KINDS.get(fields.get("kind", "").lower()),
    )


def _assertions(fields: Mapping[str, str], source: str) -> Iterator[Assertion]:
    scored = Attribute.SHIFTER if Attribute.SHIFTER in fields else Attribute.VIEW  # what `probability` is about
    for attribute in columns.ATTRIBUTES:
        value = columns.value(attribute, fields.get(attribute, ""))
        if value is None:
            continue
        unqualified = fields.get("probability", "") if attribute is scored else ""
        probability = fields.get(f"{attribute}_probability") or unqualified
        # A file with scores is a model's output, unless it says otherwise.
        unstated = Evidence.PREDICTED if probability or "probability" in fields else Evidence.HUMAN
        evidence = columns.evidence(fields.get(f"{attribute}_evidence") or fields.get("evidence") or unstated)
        score = columns.probability(probability) if evidence is Evidence.PREDICTED else None
        reason = _REASONS.get(fields.get("origin", "").upper()) if attribute is Attribute.SHIFTER else None
        yield Assertion(attribute, value, evidence, source, score, reason)


def _merged(first: Record, second: Record) -> Record:
    return replace(
        first,
        assertions=tuple(dict.fromkeys(first.assertions + second.assertions)),
        definition=_joined(first.definition, second.definition, "; "),
        example=_joined(first.example, second.example, " / "),
        kind=first.kind or second.kind,
    )


def _joined(first: str | None, second: str | None, separator: str) -> str | None:
    if first and second and f"{separator}{second}{separator}" not in f"{separator}{first}{separator}":
        return first + separator + second
    return first or second
