"""Apply an edition to running text."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from operator import mul
from typing import TYPE_CHECKING, Literal

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Polarity, View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, holders, negation
from sentilemon.text.matcher import REACH, Match, Matcher
from sentilemon.text.reading import Analyser, Reading
from sentilemon.text.results import Annotation, Holder, Opinion, Shift, Span
from sentilemon.text.shallow import ShallowStructure
from sentilemon.text.shifting import Shifting
from sentilemon.text.tokens import tokenize
from sentilemon.text.vocabulary import Vocabulary, load_vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Literal["builtin", "spacy"]
_POLARITIES = {1: Polarity.POSITIVE, -1: Polarity.NEGATIVE, 0: Polarity.NEUTRAL}
_WITHOUT_POLAR_WORDS = 0.15  # other words only hint at a sentiment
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
        self._matcher = Matcher(
            vocabulary.expressions,
            fixed=vocabulary.fixed_phrases,
            forms=vocabulary.expression_forms,
            commonness=vocabulary.commonness,
        )
        self._shifting = Shifting(vocabulary, shifters)
        triggers, weights, partners = (
            self._shifting.operators | emphasis.TRIGGERS,
            vocabulary.weights,
            self._matcher.partners,
        )
        shared = cache(tuple)
        # A lookup in a large table is the main cost of a word, so each word gets only one.
        self._terms = {
            word: shared((weights.get(word, 0.0), word in triggers, partners.get(word)))
            for word in chain(partners, triggers, weights)
        }
        self._evaluative = vocabulary.overt | negation.WORDS | {"too"}
        viewing = {place for place, cue in enumerate(vocabulary.cues) if cue and cue.view}
        self._opinions = frozenset(key for key, places in vocabulary.readings.items() if not viewing.isdisjoint(places))
        self._shallow: Analyser = partial(ShallowStructure, vocabulary.possible_tags)
        self._nlp = None
        if parser == "spacy":
            from sentilemon.text.parsed import pipeline

            self._nlp = pipeline()

    def score(self, text: str) -> float:
        """The sentiment of `text`, from -1 to 1."""
        words, values, triggers, matches = self._scan(text)
        if triggers or matches:
            return self._score(self._reading(text, None, words, values, triggers, matches))
        return _bounded(sum(values), not self._evaluative.isdisjoint(words))

    def annotate(self, text: str) -> Annotation:
        """The score of `text`, with its shifts and opinions."""
        return self._annotation(self.read(text))

    def annotate_all(self, texts: Iterable[str]) -> Iterator[Annotation]:
        """Stream the annotations of many texts, in order. spaCy parses them in batches."""
        if self._nlp is None:
            return map(self.annotate, texts)
        return map(self.annotate_doc, self._nlp.pipe(texts, batch_size=32))

    def annotate_doc(self, doc: "Doc") -> Annotation:
        """Annotate a spaCy document, by its parse if it has one."""
        return self._annotation(self.read(doc.text, doc))

    def polarity_at(self, text: str, offset: int) -> tuple[Polarity, Polarity]:
        """The polarity of the word or MWE at a character, before and after any shifts."""
        reading = self.read(text)
        place = sum(start <= offset for start in reading.offsets[0]) - 1
        place = reading.matches[place].verb if place in reading.matches else place
        polarity = self._vocabulary.polarities.get(reading.keys[place], 0) if place >= 0 else 0
        sign = (polarity > 0) - (polarity < 0)
        return _POLARITIES[sign], _POLARITIES[sign * (-1) ** sum(turn.target == place for turn in reading.turns)]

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

    def _scan(self, text: str) -> tuple[list[str], list[float], list[int], list[Match]]:
        """The one pass over every word: the words, their weights, where the rules have work, and the MWEs."""
        words = tokenize(text, self._vocabulary.polarities)
        values = [0.0] * len(words)
        triggers, key_words = [], []
        for place, term in enumerate(map(self._terms.get, words)):
            if term:
                values[place], is_trigger, partners = term
                if is_trigger:
                    triggers.append(place)
                if partners and not partners.isdisjoint(words[place - REACH if place > REACH else 0 : place + REACH]):
                    key_words.append(place)
        return words, values, triggers, self._matcher.find_at(words, key_words) if key_words else []

    def _reading(
        self,
        text: str,
        doc: "Doc | None",
        words: list[str],
        values: list[float],
        triggers: list[int],
        matches: list[Match],
    ) -> Reading:
        analyse = self._shallow if doc is None and self._nlp is None else self._analyser(text, doc)
        reading = Reading(text, words, values, self._vocabulary, analyse)
        if matches:
            for match in matches:
                reading.add(match)
            triggers = sorted({*triggers, *(match.verb for match in matches)})
        keys, operators = reading.keys, []
        for place in triggers:
            if keys[place] in emphasis.TRIGGERS:
                emphasis.emphasize(reading, place)
            elif keys[place] in self._shifting.operators:
                operators.append(place)
        if operators:
            reading.turns = self._shifting.apply(reading, operators)
        return reading

    def _analyser(self, text: str, doc: "Doc | None") -> Analyser:
        from sentilemon.text.parsed import ParsedStructure, pipeline

        if doc is None:
            return lambda words: ParsedStructure(pipeline()(text), words)
        return partial(ParsedStructure, doc) if doc.has_annotation("DEP") else self._shallow

    def _score(self, reading: Reading) -> float:
        total = sum(map(mul, reading.values, reading.factors))
        return _bounded(total, bool(reading.turns) or not self._evaluative.isdisjoint(reading.keys))

    def _annotation(self, reading: Reading) -> Annotation:
        score = self._score(reading)
        shifts = [
            Shift(_span(reading, shifter), _span(reading, target), _POLARITIES[before], _POLARITIES[-before])
            for shifter, target, before in reading.turns
        ]
        for match in reading.literal:
            reading.join(match)
        opinions = []
        opinion_keys = self._opinions
        for place, key in enumerate(reading.keys):
            if key in opinion_keys and (cue := reading.cue(place)) and cue.view and not reading.is_name(place):
                holder = _SPEAKER if cue.view is View.SPEAKER else _holder(reading, holders.actor(reading, place, cue))
                opinions.append(Opinion(_span(reading, place, cue.lemma), cue.view, holder))
        return Annotation(reading.text, score, shifts, opinions)


def _bounded(total: float, is_evaluative: bool) -> float:
    if not is_evaluative:
        total *= _WITHOUT_POLAR_WORDS
    return math.floor(total / math.hypot(total, 1) * 10_000 + 0.5) / 10_000  # `round` is slower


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
