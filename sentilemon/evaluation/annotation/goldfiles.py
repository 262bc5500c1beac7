"""The user's own labelled sentences, which `--gold` names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import dropwhile, zip_longest
from pathlib import Path
from typing import TypeVar

import msgspec

from sentilemon.builder.labels.tables import read_tables
from sentilemon.builder.sources.reviews import Review
from sentilemon.errors import InputError
from sentilemon.evaluation.annotation.holders import HolderKind, HolderLabel, HolderSentence
from sentilemon.evaluation.annotation.offsets import occurrences
from sentilemon.evaluation.annotation.phrasefile import (
    Phrase,
    Polarities,
    find_noun,
    parse_polarity,
    read_phrase_file,
    read_text,
)
from sentilemon.lexicon.model import Polarity
from sentilemon.lexicon.reader import Lexicon

T = TypeVar("T")
Fields = Mapping[str, str]

_PHRASE_COLUMNS = ("sentence", "phrase", "verb", "noun", "noun_polarity", "phrase_polarity")
_REVIEW_COLUMNS = ("text", "label")
_HOLDER_COLUMNS = ("sentence", "expression", "holder")
_UNNAMED_HOLDERS: dict[str, HolderKind] = {"speaker": "speaker", "implicit": "implicit", "none": "none"}


def read_polarity_labels(path: Path, encoding: str | None = None) -> tuple[list[Phrase], list[Review]]:
    """Phrases or reviews, whichever the file holds."""
    if b"POLAR NOUN:" in path.read_bytes():
        return read_phrase_file(path, encoding), []
    rows = _rows(path, encoding, _PHRASE_COLUMNS, _REVIEW_COLUMNS)
    if set(_PHRASE_COLUMNS) <= set(rows[0][1]):
        return _parsed(path, rows, _PHRASE_COLUMNS, _phrase), []
    return [], _parsed(path, rows, _REVIEW_COLUMNS, _review)


def read_holder_labels(path: Path, lexicon: Lexicon, encoding: str | None = None) -> list[HolderSentence]:
    return _parsed(
        path, _rows(path, encoding, _HOLDER_COLUMNS), _HOLDER_COLUMNS, lambda row: _holder_sentence(row, lexicon)
    )


def _phrase(row: Fields) -> Phrase:
    sentence, text, verb, noun, *polarities = (row[name] for name in _PHRASE_COLUMNS)
    label = Polarities(*map(parse_polarity, polarities))
    return Phrase(sentence, text, verb.lower().replace("_", " "), noun, find_noun(sentence, text, noun), label)


def _review(row: Fields) -> Review:
    if row["label"].lower() not in (Polarity.POSITIVE, Polarity.NEGATIVE):
        raise InputError(f"{row['label']!r} is not a review's label (positive, negative)")
    return Review(row["text"], row["label"].lower() == Polarity.POSITIVE, "")


def _holder_sentence(row: Fields, lexicon: Lexicon) -> HolderSentence:
    sentence, expression, holder = (row[name] for name in _HOLDER_COLUMNS)
    spans = occurrences(expression, sentence)
    if not spans:
        raise InputError(f"the expression {expression!r} is not in the sentence. Write it as it stands there")
    if kind := _UNNAMED_HOLDERS.get(holder.lower()):
        label = HolderLabel(kind)
    elif mentions := occurrences(holder, sentence):
        label = HolderLabel("span", tuple(mentions))
    else:
        raise InputError(f"the holder {holder!r} is neither in the sentence nor one of {', '.join(_UNNAMED_HOLDERS)}")
    lemma = row.get("lemma") or next((entry.lemma for entry in lexicon.lookup(expression, language="en")), expression)
    return HolderSentence(sentence, lemma, spans[0], label)


def _parsed(
    path: Path, rows: Sequence[tuple[str, Fields]], columns: Sequence[str], parse: Callable[[Fields], T]
) -> list[T]:
    items = []
    for place, row in rows:
        try:
            if missing := [name for name in columns if not row.get(name)]:
                raise InputError(f"its {missing[0]} is missing")
            items.append(parse(row))
        except InputError as error:
            raise InputError(f"{path} {place}: {error}.") from error
    return items


def _rows(path: Path, encoding: str | None, *layouts: Sequence[str]) -> list[tuple[str, Fields]]:
    """Each row with its place in the file. `layouts` are the sets of columns that the file may have."""
    rows = list(_json_rows(path, encoding) if path.suffix.lower() == ".jsonl" else _table_rows(path, encoding, layouts))
    if not rows:
        expected = "; or ".join(", ".join(columns) for columns in layouts)
        raise InputError(f"{path} has no labelled rows. It needs a header with these columns: {expected}.")
    return rows


def _json_rows(path: Path, encoding: str | None) -> Iterator[tuple[str, Fields]]:
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        try:
            row = msgspec.json.decode(line, type=dict[str, object]) if line.strip() else {}
        except msgspec.DecodeError as error:
            raise InputError(f"{path} line {number} is not a JSON object ({error}).") from error
        if row:
            yield f"line {number}", {name: str(value) for name, value in row.items() if value is not None}


def _table_rows(path: Path, encoding: str | None, layouts: Sequence[Sequence[str]]) -> Iterator[tuple[str, Fields]]:
    def names(cells: Sequence[str]) -> list[str]:
        return [re.sub(r"[\s_-]+", "_", cell.lower()) for cell in cells]

    def is_header(cells: Sequence[str]) -> bool:
        return any(set(columns) <= set(names(cells)) for columns in layouts)

    for sheet in read_tables(path, is_header, encoding=encoding):
        table = list(dropwhile(lambda row: not is_header(row.cells), sheet))  # what stands above it is a title
        for row in table[1:]:
            if len(row.cells) > len(table[0].cells):
                raise InputError(
                    f"{path} {row.place} has more cells than columns. Quote text that holds the separator."
                )
            if row.cells != table[0].cells:
                yield row.place, dict(zip_longest(names(table[0].cells), row.cells, fillvalue=""))
