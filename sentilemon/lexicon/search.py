"""Completion, full-text search, near spellings and filtered lists."""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sentilemon.lexicon.model import Entry, Evidence, PartOfSpeech, fold, lookup_key
from sentilemon.lexicon.reader import Lexicon

Probability = Annotated[float, Meta(ge=0, le=1)]

_MOST_WORDS = 16
_OF_KIND = "pos = coalesce(:pos, pos) AND language = coalesce(:language, language)"
# Best first: what a lookup finds, then completions, then words of lemmas and definitions.
_STAGES = (
    f"SELECT entry FROM terms JOIN entries USING (entry) WHERE key = :key AND {_OF_KIND} ORDER BY rank",
    f"""SELECT entry FROM entries WHERE folded >= :start AND folded < :start || char(1114111) AND {_OF_KIND}
        ORDER BY frequency DESC, length(folded), entry""",
    f"""SELECT entry FROM full_text JOIN entries ON entry = full_text.rowid WHERE full_text MATCH :words
        AND {_OF_KIND} ORDER BY bm25(full_text, 10, 1), entry""",
)


def _as_text(text: str) -> str:
    """An FTS5 query for all the words of `text`. Quoted, none of them is an operator."""
    return " ".join(f'"{word}"' for word in re.findall(r"\w+", fold(text))[:_MOST_WORDS]) or '""'


class Filter(Struct, frozen=True):
    """Which entries to list. Evidence and probability refer to `attribute`, or else to the one that is filtered."""

    pos: PartOfSpeech | None = None
    lang: str | None = None
    shifter: Literal["yes", "no", "true", "false"] | None = None
    direction: Literal["positive", "negative", "both"] | None = None
    view: Literal["actor", "speaker", "both"] | None = None
    polarity: Literal["positive", "negative", "neutral"] | None = None
    attribute: Literal["shifter", "direction", "view", "polarity"] | None = None
    evidence: Evidence | None = None
    min_probability: Probability | None = None
    max_probability: Probability | None = None
    disputed: Literal["yes", "no", "true", "false"] | None = None

    @property
    def subject(self) -> str:
        """The attribute whose evidence and probability count."""
        filtered = (name for name in ("shifter", "view", "polarity", "direction") if getattr(self, name))
        return self.attribute or next(filtered, "shifter")

    def sql(self) -> tuple[str, tuple[object, ...]]:
        """A condition on the `entries` table, and its parameters."""
        tests = {
            "pos = ?": self.pos and self.pos.value,
            "language = ?": self.lang and self.lang.lower(),
            "shifter = ?": self.shifter and self.shifter in ("yes", "true"),
            "direction = ?": self.direction,
            "view = ?": self.view,
            "polarity = ?": self.polarity,
            f"({self.subject} IS NOT NULL) = ?": self.attribute and True,
            f"{self.subject}_evidence = ?": self.evidence and self.evidence.value,
            f"{self.subject}_probability >= ?": self.min_probability,
            f"{self.subject}_probability <= ?": self.max_probability,
            "disputed = ?": self.disputed and self.disputed in ("yes", "true"),
        }
        given = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(given) or "true", tuple(given.values())


class Page(Struct):
    entries: list[Entry]
    next_cursor: int | None  # None on the last page


class Search:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def count(self, chosen: Filter) -> int:
        condition, parameters = chosen.sql()
        return int(self._lexicon.select(f"SELECT count(*) FROM entries WHERE {condition}", parameters)[0][0])

    def filtered(self, chosen: Filter, cursor: int, limit: int) -> Page:
        condition, parameters = chosen.sql()
        query = f"SELECT entry FROM entries WHERE {condition} AND entry > ? ORDER BY entry LIMIT ?"
        numbers = [number for (number,) in self._lexicon.select(query, (*parameters, cursor, limit + 1))]
        return Page(self._numbered(numbers[:limit]), numbers[limit - 1] if len(numbers) > limit else None)

    def find(
        self, text: str, pos: PartOfSpeech | None = None, language: str | None = None, cursor: int = 0, limit: int = 20
    ) -> Page:
        start = " ".join(fold(text).split())
        end = cursor + limit
        values = {"key": lookup_key(text), "start": start, "words": _as_text(text), "most": end + 1}
        values |= {"pos": pos and pos.value, "language": language and language.lower()}
        found: dict[int, None] = {}
        for stage in _STAGES if start else ():
            if len(found) <= end:
                found |= {number: None for (number,) in self._lexicon.select(f"{stage} LIMIT :most", values)}
        return Page(self._numbered(list(found)[cursor:end]), end if len(found) > end else None)

    def expressions_with(self, word: Entry, limit: int) -> list[Entry]:
        """MWEs that have `word` as a component, first those with a view."""
        candidates = self._lexicon.entries_where(
            "entry IN (SELECT rowid FROM full_text WHERE full_text MATCH ?) ORDER BY view IS NULL, entry LIMIT ?",
            (f"lemma: ({_as_text(word.lemma)})", 4 * limit),
        )
        return [entry for entry in candidates if any(part.entry == word.id for part in entry.components)][:limit]

    def near_spellings(self, text: str, limit: int = 5) -> list[str]:
        """Lemmas within two slips of the hand, the closest and commonest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typed = " ".join(fold(text).split())
        slips = 1 if len(typed) < 5 else 2
        lemmas = self._lemmas_by_length
        nearby = [lemma for size in range(len(typed) - slips, len(typed) + slips + 1) for lemma in lemmas.get(size, ())]
        matches = process.extract(typed, nearby, scorer=OSA.distance, score_cutoff=slips, limit=20 * limit)
        ranked = sorted(
            (distance, rarity, lemma)
            for folded, distance, _ in matches
            if distance
            for rarity, lemma in self._lexicon.select(
                "SELECT -frequency, lemma FROM entries WHERE folded = ?", (folded,)
            )
        )
        return list(dict.fromkeys(lemma for _, _, lemma in ranked))[:limit]

    @cached_property
    def _lemmas_by_length(self) -> dict[int, list[str]]:
        query = "SELECT length(folded), group_concat(folded, char(10)) FROM (SELECT DISTINCT folded FROM entries)"
        return {size: lemmas.split("\n") for size, lemmas in self._lexicon.select(query + " GROUP BY 1")}

    def _numbered(self, numbers: list[int]) -> list[Entry]:
        return [entry for number in numbers for entry in self._lexicon.entries_where("entry = ?", (number,))]
