"""The one reader of users' label files: `--labels`, `--seeds`, `--candidates` and `--gold`."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.tables import Row, read_tables
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, PartOfSpeech, Word, fold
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
# Their Latin letters are not in the Western code pages, and would be read as others.
_NEED_UNICODE = {"az", "bs", "cs", "et", "hr", "hu", "lt", "lv", "pl", "ro", "sk", "sl", "sr", "tr", "vi"}
_REASONS = {"GOLD_STANDARD": SAMPLED, "BOOTSTRAPPED": VERIFIED}


class LabelFile(NamedTuple):
    records: list[Record]
    licence: str  # these two are empty unless the file states them
    credit: str


def source_id(path: Path) -> str:
    """What the file's assertions name as their source."""
    return "-".join(["file", *re.findall("[a-z0-9]+", fold(path.stem))])


def read_labels(
    path: Path, required: Attribute | None = None, *, language: str = "en", encoding: str | None = None
) -> list[Record]:
    """One record a word, in the file's order. `language` is that of the rows that name none.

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
            terms = {name: _same(name, known, fields.get(name, "")) for name, known in terms.items()}
        except InputError as error:
            problems.append(f"{path} {row.place}: {error}.")
            continue
        for label in record.assertions:
            place, first = first_labels.setdefault((record.word, label.attribute), (row.place, label))
            if first.value != label.value:
                problems.append(
                    f"{path} {row.place}: {record.lemma} ({record.pos}) has {label.attribute} {label.text}, "
                    f"which contradicts {first.text} on {place}. Keep one of them."
                )
        records[record.word] = _merged(records[record.word], record) if record.word in records else record
    if problems:
        more = [f"... and {len(problems) - _PROBLEMS_SHOWN} more."] * (len(problems) > _PROBLEMS_SHOWN)
        raise InputError("\n".join(problems[:_PROBLEMS_SHOWN] + more))
    wanted = [record for record in records.values() if required is None or record.value(required) is not None]
    if not wanted:
        raise InputError(f"{path} has no {f'{required} labels' if required else 'words'} under its header.")
    if len(wanted) < len(records):
        log.info("%s: left out %d words that have no %s label.", path, len(records) - len(wanted), required)
    return LabelFile(wanted, **terms)


def _same(name: str, known: str, typed: str) -> str:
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
    tables = [table for rows in sheets if (table := _table(rows))]
    if not tables:
        found = f"{sheets[0][0].place}: found no header" if sheets else "is empty"
        raise InputError(f"{path} {found}. A label file starts with the names of its columns: {', '.join(needed)}.")
    for place, names, rows in tables:
        given = {*names, "lemma", "pos"} if "verb" in names and "lemma" not in names else set(names)
        if any(required in others for _, others, _ in tables):  # each attribute may have a sheet of its own
            given.add(str(required))
        if missing := [name for name in needed if name not in given]:
            raise InputError(f"{path} {place}: the column {missing[0]} is missing. It needs {', '.join(needed)}.")
        if repeated := [name for name in names if name in columns.COLUMNS and names.count(name) > 1]:
            raise InputError(f"{path} {place}: there are two columns {repeated[0]}. Keep one of them.")
        for name in sorted(set(names) - columns.COLUMNS):
            for meant in get_close_matches(name, columns.COLUMNS.difference(names), n=1, cutoff=0.85):
                log.warning("%s %s: the column %s is ignored. Did you mean %s?", path, place, name, meant)
        yield from ((row, names) for row in rows)


def _table(rows: Sequence[Row]) -> tuple[str, Sequence[str], Sequence[Row]] | None:
    """Where a sheet's table starts, its columns and its rows. What stands above it is a title."""
    for number, row in enumerate(rows):
        if names := columns.header(row.cells):
            names += [""] * (row.width - len(names))  # columns of notes, which nobody named
            # Files that were joined repeat their header.
            return row.place, names, [each for each in rows[number:] if each.cells != row.cells]
        if layout := columns.headerless_layout(row.cells):
            # A wider row above the first good one is a faulty label or header, not a title.
            return row.place, layout, [each for each in rows[:number] if len(each.cells) > 1] + [*rows[number:]]
    return None


def row_fields(row: Row, names: Sequence[str], language: str) -> dict[str, str]:
    if len(row.cells) > len(names):
        raise InputError(f"it has {len(row.cells)} cells for {len(names)} columns. Quote text that holds the separator")
    fields = dict(zip_longest(names, row.cells, fillvalue=""))
    if "lemma" not in fields:
        fields |= {"lemma": fields["verb"], "pos": "verb"}
    fields["language"] = language = columns.language(fields.get("language") or language)
    if not row.is_unicode and not fields["lemma"].isascii() and language.split("-")[0] in _NEED_UNICODE:
        raise InputError(f'words in the language {language} need a file saved as "CSV UTF-8" or as .xlsx')
    return _ORIGINS.get(fields.get("origin", "").upper(), {}) | fields


def row_word(fields: Mapping[str, str]) -> Word:
    if fields["lemma"] and not fields["pos"]:
        raise InputError(f"{fields['lemma']!r} has no part of speech (verb, noun, adjective)")
    lemma, pos = columns.lemma(fields["lemma"]), PartOfSpeech.parse(fields["pos"])
    return Word(lemma, pos, fields["language"])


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
        probability = fields.get(f"{attribute}_probability") or fields.get("probability", "") * (attribute is scored)
        # A file with scores is a model's output, unless it says otherwise.
        unstated = Evidence.PREDICTED if probability or "probability" in fields else Evidence.HUMAN
        evidence = columns.evidence(fields.get(f"{attribute}_evidence") or fields.get("evidence") or unstated)
        chance = columns.probability(probability) if evidence is Evidence.PREDICTED else None
        reason = _REASONS.get(fields.get("origin", "").upper()) if attribute is Attribute.SHIFTER else None
        yield Assertion(attribute, value, evidence, source, chance, reason)


def _merged(first: Record, second: Record) -> Record:
    return replace(
        first,
        assertions=tuple(dict.fromkeys(first.assertions + second.assertions)),
        definition=first.definition or second.definition,
        example=first.example or second.example,
    )
