"""Verb phrases in which people labelled the polarity of a noun and of the whole phrase."""

import io
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch
from sentilemon.builder.sources.sampling import Part, part_of
from sentilemon.decoding import read_lines
from sentilemon.errors import InputError
from sentilemon.evaluation.annotation.offsets import Offsets
from sentilemon.lexicon.model import Polarity

_POLARITY_FIELDS = ("GOLD ANNOTATION", "RNTN PREDICTION", "LEXICON PREDICTION")
_FIELDS = ("SENTENCE", "VERB", "POLAR NOUN", *_POLARITY_FIELDS, "VERB PHRASE", "PARSE", *_POLARITY_FIELDS)
_WORD = re.compile(r"\w+")


class Polarities(NamedTuple):
    """The polarities that a person or a system gives. RNTN also says "very positive", "very negative" and "unk"."""

    noun: str
    phrase: str

    @property
    def is_shifted(self) -> bool:
        return self.noun != self.phrase


class Phrase(NamedTuple):
    sentence: str
    text: str  # the verb phrase
    verb: str  # its lemma
    noun: str
    span: Offsets  # of the noun, in the sentence
    label: Polarities
    rntn: Polarities | None = None
    listed_polarity: Polarity | None = None  # the noun's, in the Subjectivity Lexicon


def published_phrases(part: Part) -> list[Phrase]:
    return [
        phrase for phrase in read_phrase_file(fetch(catalogue.SHIFTED_PHRASES), "utf-8") if part_of(phrase.verb) is part
    ]


def read_phrase_file(path: Path, encoding: str | None = None) -> list[Phrase]:
    """Read the layout of `sentiment_phrases.txt`: labelled lines, and a line of asterisks after each phrase."""
    blocks = filter(str.strip, re.split(r"(?m)^\*+\s*$", read_text(path, encoding)))
    phrases = []
    for number, block in enumerate(blocks, 1):
        try:
            phrases.append(_phrase([line.partition(":") for line in block.split("\n") if line.strip()]))
        except InputError as error:
            raise InputError(f"{path} phrase {number}: {error}.") from error
    return phrases


def read_text(path: Path, encoding: str | None) -> str:
    return "\n".join(line.rstrip("\r\n") for line in read_lines(io.BytesIO(path.read_bytes()), path, "en", encoding))


def _phrase(lines: Sequence[tuple[str, str, str]]) -> Phrase:
    if tuple(name.strip() for name, _, _ in lines) != _FIELDS:
        raise InputError(f"it needs these lines in this order: {', '.join(_FIELDS)}")
    values = [value.strip() for _, _, value in lines]
    sentence, verb, noun, text = *values[:3], values[6]
    label, rntn = Polarities(parse_polarity(values[3]), parse_polarity(values[8])), Polarities(values[4], values[9])
    span = find_noun(sentence, text, noun)
    return Phrase(sentence, text, verb.replace("_", " "), noun, span, label, rntn, parse_polarity(values[5]))


def parse_polarity(written: str) -> Polarity:
    try:
        return Polarity(written.lower())
    except ValueError:
        raise InputError(f"{written!r} is not a polarity ({', '.join(Polarity)})") from None


def find_noun(sentence: str, phrase: str, noun: str) -> Offsets:
    """Where a noun, given as its lemma, stands. The phrase may lack some of the sentence's words."""
    import simplemma

    noun = noun.lower()
    words = [(found[0].lower(), Offsets(*found.span())) for found in _WORD.finditer(sentence)]
    hyphenated = [(found[0].lower(), Offsets(*found.span())) for found in re.finditer(r"\w+(-\w+)+", sentence)]
    forms = {noun, noun + "s", noun + "es", noun.removesuffix("y") + "ies"}
    candidates = [
        span
        for word, span in words + hyphenated
        if forms & {word, word.replace("-", "")} or simplemma.lemmatize(word, "en").lower() == noun
    ]
    if not candidates:
        raise InputError(f"the noun {noun!r} is not in the sentence")
    alignment = SequenceMatcher(None, [word for word, _ in words], _WORD.findall(phrase.lower()), autojunk=False)
    in_phrase = [span for start, _, size in alignment.get_matching_blocks() for _, span in words[start:][:size]]
    return next((span for span in candidates if any(map(span.overlaps, in_phrase))), candidates[0])
