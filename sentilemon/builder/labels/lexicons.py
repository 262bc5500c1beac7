"""Sentiment lexicons in the layouts in which they are published, turned into the columns of a label file."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.labels import columns
from sentilemon.builder.labels.tables import COMMENT, Row
from sentilemon.builder.sources import catalogue
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Evidence, Modifier, Polarity

Fields = dict[str, str]  # a row's cells by their column
_LARGEST_SCORE = 10  # a larger number is a count or a slip, and would make all other words weak
_NUMBER = columns.NUMBER.pattern
_SO_CAL_FILE = re.compile(r"(?:^|_)(adj|adv|noun|verb|int)_dict(?:ionary1\.|(_spa))")
_NRC_CATEGORIES = "anger|anticipation|disgust|fear|joy|negative|positive|sadness|surprise|trust"
# These files have no place for their terms, so they are known by the names that their makers gave them.
_TERMS = {
    "afinn-": ("Apache-2.0", "Finn Årup Nielsen"),
    "vader_lexicon": ("MIT", "C. J. Hutto and Eric Gilbert"),
    "sentiws_": ("CC BY-NC-SA", "Robert Remus, Uwe Quasthoff and Gerhard Heyer (2010)"),
    "subjclueslen1": (catalogue.SUBJECTIVITY.licence, catalogue.SUBJECTIVITY.credit),
}


class Layout(NamedTuple):
    name: str
    shape: str  # of a row, its cells joined by tabs
    convert: Callable[[Fields], Fields | None] = dict  # from the groups of `shape`; None leaves the row out
    left_out: str = ""  # which rows those are

    def groups(self, cells: Sequence[str]) -> Fields | None:
        found = re.fullmatch(self.shape, "\t".join(filter(None, cells)))
        return found.groupdict("") if found else None


class PublishedLexicon(NamedTuple):
    rows: list[tuple[str, Fields]]  # each with its place
    notes: list[str]


def _sentiws(row: Fields) -> Fields:
    """People checked the words and their polarity. The weights were computed from a corpus."""
    polarity = Polarity.of(columns.number(row["strength"]) or 0)
    forms = row["forms"].replace(",", "|")
    return row | {"polarity": polarity, "strength_evidence": Evidence.PREDICTED, "forms": forms, "language": "de"}


def _subjectivity(row: Fields) -> Fields | None:
    polarity = re.sub("^(weak|strong)", "", row["polarity"])
    return None if polarity == "both" else row | {"pos": row["pos"].removesuffix("anypos"), "polarity": polarity}


def _nrc(row: Fields) -> Fields | None:
    return row if row["flag"] == "1" and row["polarity"] in tuple(Polarity) else None


def _loughran_mcdonald(row: Fields) -> Fields | None:
    """A cell holds the year in which the word joined the list, or minus that in which it left."""
    listed = [name for name in ("negative", "positive") if int(row[name]) > 0]
    return {"lemma": row["lemma"].lower(), "polarity": listed[0]} if len(listed) == 1 else None


def _so_cal(kind: str, is_spanish: bool) -> Layout:
    """Its expressions are patterns: "(let)_#PER?#_down" inflects its first word, and may have an object."""

    def convert(row: Fields) -> Fields | None:
        words = [re.sub(r"^\(#?|#?\)$", "", word) for word in row["lemma"].split("_") if "?" not in word]
        if not words or re.search(r"[\[#$|]|[A-Z]{2}", lemma := " ".join(words)):
            return None
        fields = {"lemma": lemma} | ({"language": "es"} if is_spanish else {})
        if kind != "int":
            return fields | {"pos": kind, "score": row["score"]}
        factor = round(1 + (columns.number(row["score"]) or 0), 4)
        modifier = Modifier.INTENSIFIER if factor > 1 else Modifier.DIMINISHER
        return fields | {"modifier": modifier, "factor": str(factor)} if factor > 0 else None

    left_out = "that reverse a polarity" if kind == "int" else "that are patterns for several expressions"
    return Layout("a SO-CAL dictionary", rf"(?P<lemma>[^\t ]+)[\t ]+(?P<score>{_NUMBER})", convert, left_out)


_LAYOUTS = (
    Layout("SentiWS", rf"(?P<lemma>[^\t|]+)\|(?P<pos>[A-Z]+)\t(?P<strength>{_NUMBER})(\t(?P<forms>.*))?", _sentiws),
    Layout(
        "the Subjectivity Lexicon",
        r"type=\w+ len=1 word1=(?P<lemma>\S+) pos1=(?P<pos>\w+) .*\bpriorpolarity=(?P<polarity>\w+).*",
        _subjectivity,
        "whose polarity is both",
    ),
    Layout(
        "the NRC Emotion Lexicon",
        rf"(?P<lemma>[^\t]+)\t(?P<polarity>{_NRC_CATEGORIES})\t(?P<flag>[01])",
        _nrc,
        "that give no polarity",
    ),
    Layout(
        "the Loughran-McDonald dictionary",
        r"(?P<lemma>[^\t]+)(\t[\d.,Ee+-]+){6}\t(?P<negative>-?\d{4}|0)\t(?P<positive>-?\d{4}|0)(\t[^\t]*){6,}",
        _loughran_mcdonald,
        "that give no polarity",
    ),
    # VADER adds the deviation and the single ratings.
    Layout("words with a number", rf"(?P<lemma>[^\t]+)\t(?P<score>{_NUMBER})(\t{_NUMBER}\t\[.*\])?"),
    Layout("words with a polarity", r"(?P<lemma>[^\t]+)\t(?P<polarity>(?i:positive|negative|neutral))"),
)


def _layouts(path: Path) -> Iterator[Layout]:
    """Some files say in their name what their rows leave out."""
    if found := _SO_CAL_FILE.search(path.name):
        yield _so_cal(found[1], bool(found[2]))
    yield from _LAYOUTS
    if len(named := {"positive", "negative"}.intersection(re.findall("[a-z]+", path.stem.lower()))) == 1:
        [polarity] = named
        shape = rf"(?!.* {_NUMBER}( |$))(?P<lemma>[^\t]+)"
        yield Layout(f"a list of {polarity} words", shape, lambda row: row | {"polarity": polarity})


def has_columns(cells: Sequence[str]) -> bool:
    """Whether a line that is split into these cells is a row of a lexicon."""
    return len(cells) > 1 and any(layout.groups(cells) for layout in _LAYOUTS)


def read_lexicon(path: Path, sheets: Sequence[Sequence[Row]], problems: list[str]) -> PublishedLexicon | None:
    """The rows, if most of them have a known layout. Those that do not are added to `problems`."""
    rows = [row for sheet in sheets for row in sheet if not _is_comment(row)]
    layout = next((each for each in _layouts(path) if _share(each, rows) >= 0.5), None)
    if layout is None:
        return None
    first = next(row for row in rows if layout.groups(row.cells))
    # Above it, a row of several cells is a header or a faulty label, and one of a single cell a title.
    above = rows[: rows.index(first)]
    titles = [row for row in above if len(row.cells) == 1 or row.cells[0].lower() in ("word", "term", "token")]
    lexicon = PublishedLexicon([], [f"Read as {layout.name}."])
    if titles:
        lexicon.notes.append(f"Left out as a title or header: {_shown(titles[0])}, up to {titles[-1].place}.")
    left_out = 0
    for row in (*(row for row in above if row not in titles), *rows[len(above) :]):
        if (groups := layout.groups(row.cells)) is None:
            problems.append(f"{path} {row.place}: {_shown(row)} does not have the layout of {_shown(first)}.")
        elif fields := layout.convert(groups):
            lexicon.rows.append((row.place, fields))
        else:
            left_out += 1
    if left_out:
        lexicon.notes.append(f"Left out {left_out:,} rows {layout.left_out}.")
    return lexicon


def _shown(row: Row) -> str:
    return repr(" ".join(row.cells)[:80])


def _is_comment(row: Row) -> bool:
    """Hu and Liu's start with a semicolon, as emoticons do."""
    return bool(COMMENT.match(row.cells[0]) or re.match(r";(\s|;;|$)", row.cells[0]))


def _share(layout: Layout, rows: Sequence[Row]) -> float:
    sample = rows[:: len(rows) // 200 + 1]
    return sum(layout.groups(row.cells) is not None for row in sample) / (len(sample) or 1)


def makers_terms(path: Path) -> tuple[str, str] | None:
    """The licence and the credit of a well-known file."""
    return next((terms for start, terms in _TERMS.items() if path.name.lower().startswith(start)), None)


def scale_scores(path: Path, rows: Sequence[tuple[str, Fields]]) -> str | None:
    """Turn each `score` into a polarity and a strength, in place. Returns the rule, if there were numbers."""
    scores = [(place, row, columns.number(row["score"])) for place, row in rows if row.get("score")]
    for _, row, number in scores:
        row["polarity"] = row["score"] if number is None else Polarity.of(number)
    numbers = [(number, place, row) for place, row, number in scores if number is not None]
    if not numbers:
        return None
    own_scale = "Give the numbers from -1 to 1, in a column named strength."
    largest, place, row = max(numbers, key=lambda each: abs(each[0]))
    if abs(largest) > _LARGEST_SCORE:
        raise InputError(f"{path} {place}: {row['score']} is beyond -{_LARGEST_SCORE} to {_LARGEST_SCORE}. {own_scale}")
    if all(number >= 0 for number, *_ in numbers):
        raise InputError(f"{path} has no negative number, so it does not show which number is neutral. {own_scale}")
    scale = math.ceil(abs(largest))
    for number, _, row in numbers:
        row["strength"] = row.get("strength") or str(round(number / scale, 4))
    return f"Strength = number / {scale}, since the numbers lie within -{scale} to {scale}."
