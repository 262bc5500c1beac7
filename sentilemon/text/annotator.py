"""Apply an edition to running text."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat
from operator import mul
from typing import TYPE_CHECKING, Literal

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Polarity, View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, holders, negation
from sentilemon.text.cues import OVERT
from sentilemon.text.matcher import Matcher
from sentilemon.text.reading import Analyser, Reading
from sentilemon.text.results import Annotation, Holder, Opinion, Shift, Span
from sentilemon.text.shallow import ShallowStructure
from sentilemon.text.shifting import Turn, shift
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
            vocabulary.expressions, fixed=vocabulary.fixed_phrases, forms=vocabulary.expression_forms
        )
        cues = vocabulary.cues
        shifting = {
            place for place, cue in enumerate(cues) if shifters and cue and (cue.on_positive or cue.on_negative)
        }
        viewing = {place for place, cue in enumerate(cues) if cue and cue.view}
        self._shifters = frozenset(
            key for key, places in vocabulary.readings.items() if not shifting.isdisjoint(places)
        )
        self._opinions = frozenset(key for key, places in vocabulary.readings.items() if not viewing.isdisjoint(places))
        self._operators = self._shifters | negation.WORDS
        overt = (key for key, polarity in vocabulary.polarities.items() if abs(polarity) == OVERT)
        self._evaluative = negation.WORDS.union(overt, ["too"])
        self._triggers = self._operators | emphasis.TRIGGERS
        self._shallow: Analyser = partial(ShallowStructure, vocabulary.possible_tags)
        self._nlp = None
        if parser == "spacy":
            from sentilemon.text.parsed import pipeline

            self._nlp = pipeline()

    def score(self, text: str) -> float:
        """The sentiment of `text`, from -1 to 1."""
        return self._score(*self.read(text))

    def annotate(self, text: str) -> Annotation:
        """The score of `text`, with its shifts and opinions."""
        return self._annotation(*self.read(text))

    def annotate_all(self, texts: Iterable[str]) -> Iterator[Annotation]:
        """Stream the annotations of many texts, in order. spaCy parses them in batches."""
        if self._nlp is None:
            return map(self.annotate, texts)
        return map(self.annotate_doc, self._nlp.pipe(texts, batch_size=32))

    def annotate_doc(self, doc: "Doc") -> Annotation:
        """Annotate a spaCy document, by its parse if it has one."""
        return self._annotation(*self.read(doc.text, doc))

    def polarity_at(self, text: str, offset: int) -> tuple[Polarity, Polarity]:
        """The polarity of the word or MWE at a character, before and after any shifts."""
        reading, turns = self.read(text)
        place = sum(start <= offset for start in reading.offsets[0]) - 1
        place = reading.matches[place].verb if place in reading.matches else place
        polarity = self._vocabulary.polarities.get(reading.keys[place], 0) if place >= 0 else 0
        sign = (polarity > 0) - (polarity < 0)
        return _POLARITIES[sign], _POLARITIES[sign * (-1) ** sum(turn.target == place for turn in turns)]

    def agent(self, text: str, start: int, end: int) -> Holder:
        """The agent of the first verb between two offsets, whatever the lexicon says of it."""
        reading, _ = self.read(text)
        places = [place for place, offset in enumerate(reading.offsets[0]) if start <= offset < end]
        if not places:
            raise InputError(f"There is no word from offset {start} to {end}.")
        verb = next((place for place in places if reading.structure.tags[place] in "VPGBHM"), places[0])
        return _holder(reading, holders.agent(reading, verb))

    def read(self, text: str, doc: "Doc | None" = None) -> tuple[Reading, list[Turn]]:
        """The analysis from which the score and the annotation are made."""
        vocabulary = self._vocabulary
        words = tokenize(text, vocabulary.polarities)
        analyse = self._shallow if doc is None and self._nlp is None else self._analyser(text, doc)
        reading = Reading(text, words, self._matcher.find(words), vocabulary, analyse)
        keys, triggers = reading.keys, self._triggers
        operators, emphatic = [], []
        for place, key in enumerate(keys):
            if key in triggers:
                (emphatic if key in emphasis.TRIGGERS else operators).append(place)
        if emphatic:
            emphasis.emphasize(reading, emphatic)
        return reading, shift(reading, operators, self._shifters) if operators else []

    def _analyser(self, text: str, doc: "Doc | None") -> Analyser:
        from sentilemon.text.parsed import ParsedStructure, pipeline

        if doc is None:
            return lambda words: ParsedStructure(pipeline()(text), words)
        return partial(ParsedStructure, doc) if doc.has_annotation("DEP") else self._shallow

    def _score(self, reading: Reading, turns: list[Turn]) -> float:
        total = sum(map(mul, map(self._vocabulary.weights.get, reading.scored, repeat(0.0)), reading.factors))
        if total and not turns and self._evaluative.isdisjoint(reading.keys):
            total *= _WITHOUT_POLAR_WORDS
        return math.floor(total / math.hypot(total, 1) * 10_000 + 0.5) / 10_000  # `round` is slower

    def _annotation(self, reading: Reading, turns: list[Turn]) -> Annotation:
        score = self._score(reading, turns)
        shifts = [
            Shift(_span(reading, shifter), _span(reading, target), _POLARITIES[before], _POLARITIES[-before])
            for shifter, target, before in turns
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
