"""Apply an edition to running text."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat
from operator import attrgetter, mul
from typing import TYPE_CHECKING, Literal

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Polarity, View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, holders
from sentilemon.text.matcher import Match
from sentilemon.text.reading import Analyser, Reading
from sentilemon.text.results import Annotation, Holder, Opinion, Shift, Span
from sentilemon.text.shifting import shift
from sentilemon.text.tokens import tokenize
from sentilemon.text.vocabulary import UNKNOWN, Term, Vocabulary, load_vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Literal["builtin", "spacy"]
_POLARITIES = {1: Polarity.POSITIVE, -1: Polarity.NEGATIVE, 0: Polarity.NEUTRAL}
_WITHOUT_POLAR_WORDS = 0.15  # other words only hint at a sentiment
_UNKNOWN, _IS_EVALUATIVE = repeat(UNKNOWN), attrgetter("is_evaluative")
_SPEAKER, _IMPLICIT = Holder("speaker"), Holder("implicit")


class Annotator:
    """Finds shifted polarity and opinion holders in English text. Safe to share between threads.

    `parser` is "builtin", which needs no model, or "spacy". Without `shifters` only negation words shift.
    `vocabulary` replaces the tables that are derived from the edition.
    """

    def __init__(
        self,
        lexicon: Lexicon | None = None,
        parser: Parser = "builtin",
        *,
        shifters: bool = True,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        if parser not in ("builtin", "spacy"):
            raise InputError(f"{parser!r} is not a parser (builtin, spacy).")
        self._vocabulary = vocabulary = vocabulary or load_vocabulary(Lexicon.open() if lexicon is None else lexicon)
        self._matcher = vocabulary.expressions.matcher()
        self._with_shifters = shifters
        self._uses_spacy = parser == "spacy"
        if self._uses_spacy:
            from sentilemon.text.parsed import pipeline

            pipeline()  # a missing model is reported now, not at the first text

    def score(self, text: str) -> float:
        """The sentiment of `text`, from -1 to 1."""
        words, terms, triggers, matches = self._scan(text)
        if triggers or matches:
            return _score(self._reading(text, None, words, terms, triggers, matches))
        return _bounded(sum([term.weight for term in terms]), terms)

    def annotate(self, text: str) -> Annotation:
        """The score of `text`, with its shifts and opinions."""
        return _annotation(self.read(text))

    def annotate_all(self, texts: Iterable[str]) -> Iterator[Annotation]:
        """Stream the annotations of many texts, in order. spaCy parses them in batches."""
        if not self._uses_spacy:
            return map(self.annotate, texts)
        from sentilemon.text.parsed import parse

        return map(self.annotate_doc, parse(texts))

    def annotate_doc(self, doc: "Doc") -> Annotation:
        """Annotate a spaCy document, by its parse if it has one."""
        return _annotation(self.read(doc.text, doc))

    def polarity_at(self, text: str, offset: int) -> tuple[Polarity, Polarity]:
        """The polarity of the word or MWE at a character, before and after any shifts."""
        reading = self.read(text)
        place = sum(start <= offset for start in reading.offsets[0]) - 1
        place = reading.matches[place].verb if place in reading.matches else place
        polarity = reading.terms[place].polarity if place >= 0 else 0
        sign = (polarity > 0) - (polarity < 0)
        # What shifts "lack of charm" shifts its head, "lack", along with "charm".
        own = next((turn for turn in reading.turns if turn.shifter == place), None)
        later = reading.turns[reading.turns.index(own) + 1 :] if own else reading.turns
        flips = sum(turn.target == (own.target if own else place) for turn in later)
        return _POLARITIES[sign], _POLARITIES[sign * (-1) ** flips]

    def agent(self, text: str, start: int, end: int) -> Holder:
        """The agent of the first verb between two offsets, whatever the lexicon says of it."""
        reading = self.read(text)
        places = [place for place, offset in enumerate(reading.offsets[0]) if start <= offset < end]
        if not places:
            raise InputError(f"There is no word from offset {start} to {end}.")
        verb = next((place for place in places if reading.structure.tags[place] in "VPGBHM"), places[0])
        return _holder(reading, holders.agent(reading, verb))

    def read(self, text: str, doc: "Doc | None" = None) -> Reading:
        """The analysis from which the score and the annotation are made."""
        return self._reading(text, doc, *self._scan(text))

    def _scan(self, text: str) -> tuple[list[str], list[Term], list[int], list[Match]]:
        """The one pass over every word: the words, their terms, where the rules have work, and the MWEs."""
        known = self._vocabulary.terms
        words = tokenize(text, known)
        terms = list(map(known.get, words, _UNKNOWN))
        triggers, key_words = [], []
        present = set(words)
        for place, term in enumerate(terms):
            if term.is_trigger:
                triggers.append(place)
            if term.partners and not term.partners.isdisjoint(present):
                key_words.append(place)
        return words, terms, triggers, self._matcher.find_at(words, key_words) if key_words else []

    def _reading(
        self,
        text: str,
        doc: "Doc | None",
        words: list[str],
        terms: list[Term],
        triggers: list[int],
        matches: list[Match],
    ) -> Reading:
        analyse = _by_parse(text, doc) if self._uses_spacy or doc is not None else None
        reading = Reading(text, words, terms, self._vocabulary, analyse)
        if matches:
            for match in matches:
                reading.add(match)
            triggers = [place for place, term in enumerate(terms) if term.is_trigger]
        operators = []
        for place in triggers:
            if reading.keys[place] in emphasis.TRIGGERS:
                emphasis.emphasize(reading, place)
            else:
                operators.append(place)
        if operators:
            reading.turns = shift(reading, operators, self._with_shifters)
        return reading


def _by_parse(text: str, doc: "Doc | None") -> Analyser | None:
    from sentilemon.text.parsed import ParsedStructure, parse

    if doc is None:
        return lambda words: ParsedStructure(next(parse([text])), words)
    return partial(ParsedStructure, doc) if doc.has_annotation("DEP") else None


def _score(reading: Reading) -> float:
    return _bounded(sum(map(mul, reading.values, reading.factors)), None if reading.turns else reading.terms)


def _bounded(total: float, terms: list[Term] | None) -> float:
    """`terms` are those of a text in which nothing shifted."""
    if total and terms and not any(map(_IS_EVALUATIVE, terms)):
        total *= _WITHOUT_POLAR_WORDS
    return math.floor(total / math.hypot(total, 1) * 10_000 + 0.5) / 10_000  # `round` is slower


def _annotation(reading: Reading) -> Annotation:
    score = _score(reading)
    shifts = [
        Shift(_span(reading, shifter), _span(reading, target), _POLARITIES[before], _POLARITIES[-before])
        for shifter, target, before in reading.turns
    ]
    for match in reading.literal:
        reading.join(match)
    opinions = []
    for place, term in enumerate(reading.terms):
        if term.gives_view and (cue := reading.cue(place)) and cue.view:
            span = _span(reading, place, cue.lemma)
            if span.text.islower() or not reading.is_name(place):
                holder = _SPEAKER if cue.view is View.SPEAKER else _holder(reading, holders.actor(reading, place, cue))
                opinions.append(Opinion(span, cue.view, holder))
    return Annotation(reading.text, score, shifts, opinions)


def _span(reading: Reading, place: int, lemma: str | None = None) -> Span:
    """The word or MWE at a position."""
    if lemma is None:
        key = reading.keys[place]
        cue = reading.cue(place) if key in reading.vocabulary.readings else None
        lemma = cue.lemma if cue else "not" if key.endswith("n't") else reading.vocabulary.lemmas.get(key, key)
    first = last = place
    if place in reading.matches:
        first, *_, last = reading.matches[place].positions
    starts, ends = reading.offsets
    start, end = starts[first], ends[last]
    return Span(reading.text[start:end], start, end, lemma)


def _holder(reading: Reading, phrase: range) -> Holder:
    if not phrase:
        return _IMPLICIT
    starts, ends = reading.offsets
    start, end = starts[phrase.start], ends[phrase[-1]]
    text = reading.text[start:end]
    return Holder("span", Span(text, start, end, text.lower()))
