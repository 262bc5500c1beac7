"""Apply an edition to running text."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING, Literal

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Polarity, View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, holders
from sentilemon.text.reading import Analyser, Flip, Reading
from sentilemon.text.results import Annotation, Holder, Opinion, Shift, Span
from sentilemon.text.shifting import shift
from sentilemon.text.storage import load_vocabulary
from sentilemon.text.tokens import tokenize, tokenize_around
from sentilemon.text.vocabulary import UNKNOWN, Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

Parser = Literal["builtin", "spacy"]
_POLARITIES = {1: Polarity.POSITIVE, -1: Polarity.NEGATIVE, 0: Polarity.NEUTRAL}
_WITHOUT_POLAR_WORDS = 0.15  # other words only hint at a sentiment
_UNKNOWN = repeat(UNKNOWN)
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
        if vocabulary is None:
            lexicon = Lexicon.open() if lexicon is None else lexicon
            self._vocabulary = load_vocabulary(lexicon)
        else:
            self._vocabulary = vocabulary
        self._again = partial(Annotator, lexicon, parser, shifters=shifters, vocabulary=vocabulary)
        self._matcher = self._vocabulary.expressions.matcher()
        self._with_shifters = shifters
        self._uses_spacy = parser == "spacy"
        if self._uses_spacy:
            from sentilemon.text.parsed import pipeline

            pipeline()  # a missing model is reported now, not at the first text

    def __reduce__(self) -> tuple[Callable[[], "Annotator"], tuple[()]]:
        """Another process opens the edition itself."""
        return self._again, ()

    def score(self, text: str) -> float:
        """The sentiment of `text`, from -1 to 1."""
        return _score(self.read(text))

    def annotate(self, text: str) -> Annotation:
        """The score of `text`, with its shifts and opinions."""
        return _annotation(self.read(text))

    def annotate_all(self, texts: Iterable[str]) -> Iterator[Annotation]:
        """Stream the annotations of many texts, in order. spaCy parses them in batches."""
        if isinstance(texts, str):
            raise InputError("annotate_all takes many texts. For one, use annotate.")
        if not self._uses_spacy:
            return map(self.annotate, texts)
        from sentilemon.text.parsed import parse

        return map(self.annotate_doc, parse(texts))

    def annotate_doc(self, doc: "Doc") -> Annotation:
        """Annotate a spaCy document, by its parse if it has one."""
        return _annotation(self.read(doc.text, doc))

    def polarity_at(self, text: str, offset: int) -> tuple[Polarity, Polarity]:
        """The polarity of the word or MWE at a character, before and after any shifts."""
        if not 0 <= offset < len(text):
            raise InputError(f"Offset {offset} is outside the text, which has {len(text)} characters.")
        reading = self.read(text)
        place = sum(start <= offset for start in reading.offsets[0]) - 1
        place = reading.matches[place].verb if place in reading.matches else place
        polarity = reading.terms[place].polarity if place >= 0 else 0
        sign = (polarity > 0) - (polarity < 0)
        # What shifts "lack of charm" shifts its head, "lack", along with "charm".
        own = next((flip for flip in reading.flips if flip.shifter == place), None)
        later = reading.flips[reading.flips.index(own) + 1 :] if own else reading.flips
        flips = sum(flip.target == (own.target if own else place) for flip in later)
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
        known, symbols = self._vocabulary.terms, self._vocabulary.symbols
        words = tokenize(text, known)
        if not (self._vocabulary.symbol_parts.isdisjoint(words) or symbols.isdisjoint(text.split())):
            words = tokenize_around(text, known, symbols)
        terms = list(map(known.get, words, _UNKNOWN))
        values, triggers, sightings, in_phrases = {}, [], [], []
        to_next = 1 - len(words)  # the last word's next is the first, which the matcher then rules out
        for place, term in enumerate(terms):  # the one pass over every word
            if not term.is_notable:
                continue
            if term.weight:
                values[place] = term.weight
            if term.is_trigger:
                triggers.append(place)
            if prefilter := term.prefilter:
                beside = prefilter.neighbours
                if beside and (words[place + to_next] in beside or words[place - 1] in beside):
                    in_phrases.append(place)
                if prefilter.partners:
                    nearby = words[place - prefilter.left if place > prefilter.left else 0 : place + prefilter.right]
                    if not prefilter.partners.isdisjoint(nearby):
                        sightings.append((place, nearby))
        analyse = _by_parse(text, doc) if self._uses_spacy or doc is not None else None
        keys, factors = words.copy(), [1.0] * len(words)
        reading = Reading(text, words, terms.copy(), keys, terms, values, factors, self._vocabulary, analyse)
        if sightings or in_phrases:
            for match in self._matcher.find_at(words, sightings, in_phrases):
                reading.add(match)
            if reading.matches:  # an MWE can be a trigger too, and its words no longer are
                triggers = sorted({*triggers, *reading.matches})
        operators = []
        for place in triggers:
            term = terms[place]
            if term.degree:
                emphasis.grade(reading, place, term.degree)
            if term.reach or term.is_negation:
                operators.append(place)
            elif rule := emphasis.RULES.get(keys[place]):
                rule(reading, place, keys[place + 1] if place + 1 < len(keys) else ".")
        if operators:
            reading.flips = shift(reading, operators, self._with_shifters)
        return reading


def _by_parse(text: str, doc: "Doc | None") -> Analyser | None:
    from sentilemon.text.parsed import ParsedStructure, parse

    if doc is None:
        return lambda words: ParsedStructure(next(parse([text])), words)
    return partial(ParsedStructure, doc) if doc.has_annotation("DEP") else None


def _score(reading: Reading) -> float:
    factors, terms = reading.factors, reading.terms
    total, is_evaluative = 0.0, bool(reading.flips)
    for place, value in reading.values.items():
        total += value * factors[place]
        is_evaluative = is_evaluative or terms[place].is_evaluative
    if not is_evaluative:
        total *= _WITHOUT_POLAR_WORDS
    return math.floor(total / math.hypot(total, 1) * 10_000 + 0.5) / 10_000  # `round` is slower


def _annotation(reading: Reading) -> Annotation:
    score = _score(reading)
    shifts = [_shift(reading, flip) for flip in reading.flips]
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


def _shift(reading: Reading, flip: Flip) -> Shift:
    shifter = _span(reading, flip.shifter, _lemma(reading, flip.shifter))
    scope = _span(reading, flip.target, _lemma(reading, flip.target))
    return Shift(shifter, scope, _POLARITIES[flip.before], _POLARITIES[-flip.before])


def _lemma(reading: Reading, place: int) -> str:
    if cue := reading.cue(place):
        return cue.lemma
    key = reading.keys[place]
    return "not" if key.endswith("n't") else reading.vocabulary.lemmas.get(key, key)


def _span(reading: Reading, place: int, lemma: str) -> Span:
    """The word or MWE at a position."""
    starts, ends = reading.offsets
    if place in reading.matches:
        positions = reading.matches[place].positions
        start, end = starts[positions[0]], ends[positions[-1]]
    else:
        start, end = starts[place], ends[place]
    return Span(reading.text[start:end], start, end, lemma)


def _holder(reading: Reading, phrase: range) -> Holder:
    if not phrase:
        return _IMPLICIT
    starts, ends = reading.offsets
    start, end = starts[phrase.start], ends[phrase[-1]]
    text = reading.text[start:end]
    return Holder("span", Span(text, start, end, text.lower()))
