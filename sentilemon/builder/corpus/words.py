"""The lexicon's words in a parsed sentence, where they differ from the parser's tokens."""

from collections.abc import Iterator

from sentilemon.builder.corpus.sentences import Sentence
from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech
from sentilemon.text import english

VERB, NOUN, ADJECTIVE = OPEN_CLASSES
TaggedLemma = tuple[str, PartOfSpeech]  # in lower case; lighter than a `Word`, as a corpus has millions

AUXILIARY_ROLES = {"aux", "auxpass"}
_ADJECTIVE_ROLES = {"amod", "acomp"}
_PARTS_OF_SPEECH = {"VERB": VERB, "AUX": VERB, "NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE}
# The parser often calls these adverbs even right after their verb: "cut back", "throw away".
_PARTICLES = english.PARTICLES | english.words("around behind by forth forward in on over through")


def content_words(sentence: Sentence) -> tuple[dict[int, TaggedLemma], set[int]]:
    """The verbs, nouns and adjectives by position, and the positions of the other tokens that belong to them.

    A verb includes its particle ("wear off"), and a hyphenated word has the position of its head.
    """
    words = {}
    for position, pos in enumerate(sentence.pos):
        if pos == "VERB" and sentence.deps[position] in _ADJECTIVE_ROLES:
            # The lexicon lists "exonerated", as in "the exonerated convict", as an adjective.
            words[position] = (sentence.words[position].lower(), ADJECTIVE)
        elif pos in _PARTS_OF_SPEECH and sentence.deps[position] not in AUXILIARY_ROLES:
            words[position] = (sentence.lemmas[position], _PARTS_OF_SPEECH[pos])
    parts: set[int] = set()
    for span in _hyphenated_spans(sentence):
        # The parser often attaches every part to the modified noun. The last part is then the head.
        head = max((part for part in span[::2] if _has_head_outside(sentence, part, span)), default=span[-1])
        if head in words:
            words[head] = _hyphenated_word(sentence, span, head, words[head][1])
            parts.update(set(span) - {head})
    for verb, particle in _particles(sentence).items():
        if particle not in parts and verb in words and words[verb][1] is VERB:
            words[verb] = (f"{words[verb][0]} {sentence.lemmas[particle]}", VERB)
            parts.add(particle)
    for position in parts:
        words.pop(position, None)
    return words, parts


def _particles(sentence: Sentence) -> dict[int, int]:
    """The position of each word that has a particle, with the position of its first one."""
    found: dict[int, int] = {}
    for position, dep in enumerate(sentence.deps):
        if dep == "prt" or (dep == "advmod" and sentence.lemmas[position] in _PARTICLES):
            head = sentence.heads[position]
            if head < position if dep == "prt" else head == position - 1:
                found.setdefault(head, position)
    return found


def _hyphenated_spans(sentence: Sentence) -> Iterator[range]:
    """The tokens of each word that the tokenizer has split at its hyphens."""
    words, spaces = sentence.words, sentence.spaces
    if "-" not in words:
        return
    start = 0
    while start < len(words):
        last = start
        while last + 2 < len(words) and words[last + 1] == "-" and not (spaces[last] or spaces[last + 1]):
            last += 2
        if last > start:
            yield range(start, last + 1)
        start = last + 1


def _has_head_outside(sentence: Sentence, position: int, span: range) -> bool:
    return sentence.heads[position] == position or sentence.heads[position] not in span


def _hyphenated_word(sentence: Sentence, span: range, head: int, pos: PartOfSpeech) -> TaggedLemma:
    if sentence.deps[head] in _ADJECTIVE_ROLES:
        pos = ADJECTIVE
    inflected = None if pos is ADJECTIVE else head
    return "".join(sentence.lemmas[each] if each == inflected else sentence.words[each].lower() for each in span), pos
