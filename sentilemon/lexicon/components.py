"""Tie each word of an MWE to an entry, by how common each of its readings is and how well that fits its place."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from sentilemon.lexicon.inflection import head_position
from sentilemon.lexicon.model import WORDNET_CLASSES, PartOfSpeech, Word

VERB, NOUN, ADJECTIVE, ADVERB = WORDNET_CLASSES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DETERMINERS = _words("""a an the this that these those some any no all every each both my your his her its our their
    one's someone's somebody's""")
_PRONOUNS = _words("""I me you he him she it we us they them one oneself someone somebody something anything nothing
    what which who""")
_CONJUNCTIONS = _words("and or but nor")
_PREPOSITIONS = _words("""after against as at before below beneath between beyond for from if into like of onto than to
    toward towards upon with within without where when while how""")
_ADVERBS = _words("not so too very there here then never ever ahead apart aside away forth forward together")
# Adverbs, unless they have an object.
_PARTICLES = _words(
    "about above across along around behind by down in inside off on out outside over round through under up"
)
# WordNet has nouns spelled like most of these (a, in, it), which an MWE never means.
FUNCTION_WORDS = _DETERMINERS | _PRONOUNS | _CONJUNCTIONS | _PREPOSITIONS | _ADVERBS | _PARTICLES


class Reading(NamedTuple):
    """An entry that a form may stand for."""

    word: Word
    uses: float


class _Place(Enum):
    """How well a verb, a noun, an adjective and an adverb fit there."""

    HEAD_OF_NOUN_PHRASE = (0.0001, 1, 0.01, 0.001)  # take a *back seat*: seat
    BEFORE_NOUN = (0.002, 0.4, 1, 0.005)  # back
    AFTER_PREPOSITION = (0.002, 1, 0.1, 0.02)  # come to *light*
    AFTER_TO = (0.03, 1, 0.1, 0.02)  # go to *bed*, hard to *swallow*
    AFTER_VERB = (0.02, 1, 1, 0.5)  # take *care*, come *clean*, let *go*
    ELSEWHERE = (0.1, 0.5, 1, 1)  # make ends *meet*, paint the town *red*, *far* from


def component_words(expression: Word, readings: Mapping[tuple[str, str], Sequence[Reading]]) -> list[Word]:
    """The entry of each word. `readings` gives the entries of a form in a language."""
    texts, language = [text.strip(",") or text for text in expression.lemma.split(" ")], expression.language
    head = head_position(expression)
    words: list[Word] = []
    for position, text in enumerate(texts):
        known = readings.get((text, language), ())
        if position == head and expression.pos is VERB and text not in _ADVERBS:
            word = Word(text, VERB, language)
        elif language == "de" and text.istitle():
            word = Word(text, NOUN, language)
        elif position == 0 and _heads_phrase(expression, texts, known):
            word = Word(text, expression.pos, language)
        elif language == "en" and text in FUNCTION_WORDS:
            adverbs = [each.word for each in known if each.word.pos is ADVERB and _is_adverb(texts, position)]
            word = adverbs[0] if adverbs else Word(text, PartOfSpeech.OTHER)
        elif known:
            fits = _fits(expression.pos, texts, words)
            word = max(known, key=lambda each: (_score(each, text, fits), each.word)).word
        else:
            word = Word(text, PartOfSpeech.OTHER, language)
        words.append(word)
    return words


def _heads_phrase(expression: Word, texts: Sequence[str], known: Sequence[Reading]) -> bool:
    """Whether the first word is the noun or adjective that the rest depends on: "round of applause", "short on"."""
    if expression.pos not in (NOUN, ADJECTIVE) or texts[1] not in _PREPOSITIONS | _PARTICLES:
        return False
    is_content = texts[0] not in FUNCTION_WORDS or (expression.pos is NOUN and texts[0] in _PARTICLES)
    return is_content and any(each.word == expression._replace(lemma=texts[0]) for each in known)


def _is_adverb(texts: Sequence[str], position: int) -> bool:
    following = texts[position + 1] if position + 1 < len(texts) else None
    has_object = not (following is None or following in _PREPOSITIONS | _PARTICLES | _CONJUNCTIONS)
    return texts[position] in _ADVERBS or (texts[position] in _PARTICLES and not has_object)


def _score(reading: Reading, text: str, fits: Mapping[PartOfSpeech, float]) -> float:
    """The count of uses covers all of a word's forms, so a single inflected form gets a share."""
    return reading.uses * fits.get(reading.word.pos, 0) * (1 if reading.word.lemma == text else 0.3)


def _fits(pos: PartOfSpeech, texts: Sequence[str], before: Sequence[Word]) -> dict[PartOfSpeech, float]:
    """For the word that follows `before`, in an expression with the part of speech `pos`."""
    fits = dict(zip(WORDNET_CLASSES, _place(pos, texts, before).value, strict=True))
    if len(before) > 1 and texts[len(before) - 1] in _CONJUNCTIONS and before[-2].pos in fits:
        return {each: 1 if each is before[-2].pos else 0.01 for each in fits}
    return fits


def _place(pos: PartOfSpeech, texts: Sequence[str], before: Sequence[Word]) -> _Place:
    position = len(before)
    is_last = position + 1 == len(texts) or texts[position + 1] in FUNCTION_WORDS
    previous, previous_pos = (texts[position - 1], before[-1].pos) if before else ("", None)
    in_noun_phrase = _Place.HEAD_OF_NOUN_PHRASE if is_last else _Place.BEFORE_NOUN
    if previous in _DETERMINERS or previous.endswith("'s") or (pos is NOUN and previous not in FUNCTION_WORDS):
        return in_noun_phrase
    if previous == "to" and is_last:
        return _Place.AFTER_TO
    if previous_pos is PartOfSpeech.OTHER and previous not in _PRONOUNS:
        return _Place.AFTER_PREPOSITION if is_last else _Place.BEFORE_NOUN
    if previous_pos is VERB:
        return _Place.AFTER_VERB if is_last else _Place.BEFORE_NOUN
    if previous_pos is ADJECTIVE:
        return in_noun_phrase
    return _Place.ELSEWHERE
