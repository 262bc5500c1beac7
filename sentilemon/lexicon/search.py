"""Completion, full-text search, near spellings and filtered lists."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from sentilemon.lexicon.model import Entry, Evidence, Kind, PartOfSpeech, fold, lookup_key, without_emoji_variants
from sentilemon.lexicon.reader import Lexicon

ModifierName = Literal["negation", "intensifier", "diminisher", "increase"]
FilteredAttribute = Literal["shifter", "view", "polarity", "direction", "modifier", "strength", "desirability"]
Probability = Annotated[
    float, Meta(ge=0, le=1, description="From 0 to 1: of yes for a shifter, of speaker for a view, else of the value")
]
Confidence = Annotated[float, Meta(ge=0, le=1, description="From 0 to 1: the probability of the predicted value")]
Strength = Annotated[float, Meta(ge=-1, le=1, description="From -1, most negative, to 1, most positive")]
Desirability = Annotated[float, Meta(ge=-1, le=1, description="From -1, more of it is bad, to 1, more of it is good")]

_MOST_WORDS = 16
_OF_KIND = "pos = coalesce(:pos, pos) AND language = coalesce(:language, language)"
_LEMMA_BONUS = 10  # an inflected form comes before a lemma only if its word is that much commoner: "saw" is "see"
# Best first: what a lookup finds, completions of lemmas, then of forms, then words of lemmas and definitions.
_STAGES = (
    f"""SELECT entry FROM terms JOIN entries USING (entry) WHERE key IN (:key, :plain) AND {_OF_KIND}
        ORDER BY (frequency + 1) * iif(kind = 1, 1, {_LEMMA_BONUS}) DESC, rank""",
    f"""SELECT entry FROM entries WHERE folded >= :start AND folded < :start || char(1114111) AND {_OF_KIND}
        ORDER BY frequency DESC, length(folded), entry""",
    f"""SELECT DISTINCT entry FROM terms JOIN entries USING (entry)
        WHERE key >= :key AND key < :key || char(1114111) AND kind < 2 AND {_OF_KIND}
        ORDER BY frequency DESC, length(folded), entry""",
    f"""SELECT entry FROM full_text JOIN entries ON entry = full_text.rowid WHERE full_text MATCH :words
        AND {_OF_KIND} ORDER BY bm25(full_text, 10, 1), entry""",
)
# What a misspelling is compared with, and the lemmas that those spellings lead to.
_LEMMAS = "SELECT folded AS spelling, frequency, lemma FROM entries"
_FORMS = """SELECT key AS spelling, frequency, lemma FROM terms JOIN entries USING (entry)
    WHERE kind = 1 OR kind = 0 AND instr(key, ' ')"""  # an expression's key also fits "his" for "one's"


def _readings(text: str) -> Iterator[str]:
    """The text, then without a leading "to", then with a particle put back: "made her mind up", "gave it up"."""
    yield text
    words = text.split()
    if len(words) > 1 and words[0].lower() == "to":
        words = words[1:]
        yield " ".join(words)
    if len(words) > 2:
        verb, *between, particle = words
        yield " ".join([verb, particle, *between])
        if len(between) <= 2:
            yield f"{verb} {particle}"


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
    attribute: FilteredAttribute | None = None
    evidence: Evidence | None = None
    min_probability: Probability | None = None
    max_probability: Probability | None = None
    disputed: Literal["yes", "no", "true", "false"] | None = None
    kind: Kind | None = None
    modifier: ModifierName | None = None
    min_strength: Strength | None = None
    max_strength: Strength | None = None
    min_desirability: Desirability | None = None
    max_desirability: Desirability | None = None
    min_confidence: Confidence | None = None
    max_confidence: Confidence | None = None

    @property
    def subject(self) -> str:
        """The attribute whose evidence and probability count."""
        filters = {
            **{name: [getattr(self, name)] for name in ("shifter", "view", "polarity", "direction", "modifier")},
            "strength": [self.min_strength, self.max_strength],
            "desirability": [self.min_desirability, self.max_desirability],
        }
        filtered = (name for name, values in filters.items() if any(value is not None for value in values))
        return self.attribute or next(filtered, "shifter")

    def sql(self) -> tuple[str, tuple[object, ...]]:
        """A condition on the `entries` table, and its parameters."""
        probability = f"{self.subject}_probability"
        # Rounded, because 1 - 0.07 is less than 0.93.
        confidence = f"round(iif({self.subject} IN (0, 'actor'), 1 - {probability}, {probability}), 6)"
        tests = {
            "pos = ?": self.pos and self.pos.value,
            "language = ?": self.lang and self.lang.lower(),
            "shifter = ?": self.shifter and self.shifter in ("yes", "true"),
            "direction = ?": self.direction,
            "view = ?": self.view,
            "polarity = ?": self.polarity,
            f"({self.subject} IS NOT NULL) = ?": self.attribute and True,
            f"{self.subject}_evidence = ?": self.evidence and self.evidence.value,
            f"{probability} >= ?": self.min_probability,
            f"{probability} <= ?": self.max_probability,
            "disputed = ?": self.disputed and self.disputed in ("yes", "true"),
            "entry_kind = ?": self.kind,
            "modifier = ?": self.modifier,
            "strength >= ?": self.min_strength,
            "strength <= ?": self.max_strength,
            "desirability >= ?": self.min_desirability,
            "desirability <= ?": self.max_desirability,
            f"{confidence} >= ?": self.min_confidence,
            f"{confidence} <= ?": self.max_confidence,
        }
        given = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(given) or "true", tuple(given.values())


class Page(Struct):
    entries: list[Entry]
    next_cursor: int | None  # None on the last page


class Headword(NamedTuple):
    """Enough of an entry to link to it."""

    id: str
    lemma: str
    pos: str
    language: str


class Search:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_length = cache(self._spellings_by_length)

    def count(self, chosen: Filter) -> int:
        condition, parameters = chosen.sql()
        return int(self._lexicon.select(f"SELECT count(*) FROM entries WHERE {condition}", parameters)[0][0])

    def filtered(self, chosen: Filter, cursor: int, limit: int) -> Page:
        condition, parameters = chosen.sql()
        query = f"SELECT entry FROM entries WHERE {condition} AND entry > ? ORDER BY entry LIMIT ?"
        numbers = [number for (number,) in self._lexicon.select(query, (*parameters, cursor, limit + 1))]
        return Page(self._numbered(numbers[:limit]), numbers[limit - 1] if len(numbers) > limit else None)

    def before(self, chosen: Filter, cursor: int, limit: int) -> tuple[int, int | None]:
        """How many entries precede the page at `cursor`, and the cursor of the page before it, if there is one."""
        condition, parameters = chosen.sql()
        earlier, parameters = f"FROM entries WHERE {condition} AND entry <= ?", (*parameters, cursor)
        ((count,),) = self._lexicon.select(f"SELECT count(*) {earlier}", parameters)
        if count <= limit:
            return count, 0 if count else None
        query = f"SELECT entry {earlier} ORDER BY entry DESC LIMIT 1 OFFSET ?"
        return count, self._lexicon.select(query, (*parameters, limit))[0][0]

    def find(
        self, text: str, pos: PartOfSpeech | None = None, language: str | None = None, cursor: int = 0, limit: int = 20
    ) -> Page:
        start = " ".join(fold(text).split())
        end = cursor + limit
        key = lookup_key(self.reading(text) or text)
        values: dict[str, object] = {"key": key, "plain": without_emoji_variants(key), "start": start}
        values |= {"words": _as_text(text), "most": end + 1}
        values |= {"pos": pos and pos.value, "language": language and language.lower()}
        found: dict[int, None] = {}
        for stage in _STAGES if start else ():
            if len(found) <= end:
                found |= {number: None for (number,) in self._lexicon.select(f"{stage} LIMIT :most", values)}
        return Page(self._numbered(list(found)[cursor:end]), end if len(found) > end else None)

    def reading(self, text: str) -> str | None:
        """The term that the text most likely means, if a lookup finds one."""
        return next((term for term in _readings(text) if term in self._lexicon), None)

    def headword(self, entry_id: str) -> Headword:
        query = "SELECT id, lemma, pos, language FROM entries WHERE id = ?"
        return Headword(*self._lexicon.select(query, (entry_id,))[0])

    def members(self, synset: str) -> list[Headword]:
        """The entries with a sense in this synset, the commonest first."""
        query = "SELECT id, lemma, pos, language FROM terms JOIN entries USING (entry) WHERE key = ? ORDER BY rank"
        return [Headword(*row) for row in self._lexicon.select(query, (lookup_key(synset),))]

    def expressions_with(self, word: Entry) -> list[Entry]:
        """MWEs that have `word` as a component, first those with a view."""
        spellings = " OR ".join(f"({_as_text(form)})" for form in (word.lemma, *word.forms))
        candidates = self._lexicon.entries_where(
            "entry IN (SELECT rowid FROM full_text WHERE full_text MATCH ?) ORDER BY view IS NULL, entry",
            (f"lemma: ({spellings})",),
        )
        return [entry for entry in candidates if any(part.entry == word.id for part in entry.components)]

    def near_spellings(self, text: str, limit: int = 5) -> list[str]:
        """Lemmas within two slips of the hand, or with a form within one; the closest and commonest first."""
        typed = " ".join(fold(text).split())
        ranked = self._near(typed, _LEMMAS, 1 if len(typed) < 5 else 2, limit)
        if text not in self._lexicon:  # or it would be near its own forms
            ranked += self._near(lookup_key(text), _FORMS, 1, limit)
        return list(dict.fromkeys(lemma for _, _, lemma in sorted(ranked)))[:limit]

    def _near(self, typed: str, table: str, slips: int, limit: int) -> list[tuple[int, int, str]]:
        """The distance, negated frequency and lemma of the nearest spellings in a table."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        by_length = self._by_length(table)
        nearby = [
            spelling
            for length in range(len(typed) - slips, len(typed) + slips + 1)
            if length in by_length
            for spelling in by_length[length].candidates(typed, slips)
        ]
        matches = process.extract(typed, nearby, scorer=OSA.distance, score_cutoff=slips, limit=20 * limit)
        ranked: list[tuple[int, int, str]] = []
        for distance, group in groupby(matches, itemgetter(1)):
            if distance and len({lemma for _, _, lemma in ranked}) < limit:
                spellings = [spelling for spelling, _, _ in group]
                slots = ", ".join("?" * len(spellings))
                query = f"SELECT ?, -frequency, lemma FROM ({table}) WHERE spelling IN ({slots})"
                ranked += self._lexicon.select(query, (distance, *spellings))
        return ranked

    def _spellings_by_length(self, table: str) -> dict[int, "_SameLength"]:
        distinct = f"SELECT DISTINCT spelling FROM ({table})"
        query = f"SELECT length(spelling), group_concat(spelling, char(10)) FROM ({distinct}) GROUP BY 1"
        return {size: _SameLength(size, spellings) for size, spellings in self._lexicon.select(query)}

    def _numbered(self, numbers: list[int]) -> list[Entry]:
        return [entry for number in numbers for entry in self._lexicon.entries_where("entry = ?", (number,))]


class _SameLength:
    """The spellings of one length. A set of them is an integer with one bit for each, so that filtering is quick."""

    def __init__(self, length: int, lines: str) -> None:
        self._length, self._lines, self._count = length, lines, (len(lines) + 1) // (length + 1)
        self._having = lru_cache(4096)(self._find_having)

    def candidates(self, typed: str, slips: int) -> Iterator[str]:
        """The lemmas with most letters of `typed` near the same position, which all within `slips` edits have."""
        added = self._length - len(typed)
        spare = int(abs(added) < slips)  # an edit that the lengths leave over can move a letter by one more
        left, right = min(added, 0) - spare, max(added, 0) + spare + 1
        # The lemmas that lack none of the letters so far, at most one, and at most two.
        none = one = two = (1 << self._count) - 1
        for position, letter in enumerate(typed):
            having = self._having(letter, position + left, position + right)
            none, one, two = none & having, one & having | none, two & having | one
        remaining = (none, one, two)[slips - max(added, 0)]
        while remaining:
            bit = remaining.bit_length() - 1
            remaining ^= 1 << bit
            start = (self._count - 1 - bit) * (self._length + 1)
            yield self._lines[start : start + self._length]

    def _find_having(self, letter: str, start: int, stop: int) -> int:
        """The lemmas that have the letter between two positions."""
        found = 0
        for position in range(max(start, 0), min(stop, self._length)):
            column = self._lines[position :: self._length + 1]
            found |= int("1".join("0" * len(others) for others in column.split(letter)), 2)
        return found
