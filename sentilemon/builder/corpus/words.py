"""The lexicon's words in a parsed sentence."""

from sentilemon.builder.corpus.sentences import Sentence
from sentilemon.lexicon.model import PartOfSpeech

Use = tuple[str, PartOfSpeech]  # a lemma in lower case; lighter than a `Word`, of which a corpus would need millions

_PARTS_OF_SPEECH = {
    "VERB": PartOfSpeech.VERB,
    "AUX": PartOfSpeech.VERB,
    "NOUN": PartOfSpeech.NOUN,
    "PROPN": PartOfSpeech.NOUN,
    "ADJ": PartOfSpeech.ADJECTIVE,
}
AUXILIARY_ROLES = {"aux", "auxpass"}
_ADJECTIVE_ROLES = {"amod", "acomp"}
# The parser often calls these adverbs even right after their verb: "cut back", "throw away".
_ADVERBIAL_PARTICLES = {"apart", "aside", "away", "back", "down", "forth", "off", "out", "up"}


def particles(sentence: Sentence) -> dict[int, int]:
    """The position of each particle verb, with the position of its particle."""
    found: dict[int, int] = {}
    for position, dep in enumerate(sentence.deps):
        if dep == "prt" or (dep == "advmod" and sentence.lemmas[position] in _ADVERBIAL_PARTICLES):
            head = sentence.heads[position]
            if sentence.pos[head] == "VERB" and (head < position if dep == "prt" else head == position - 1):
                found.setdefault(head, position)
    return found


def content_words(sentence: Sentence) -> dict[int, Use]:
    """The verbs, nouns and adjectives by position. A verb includes its particle: "wear off"."""
    words = {
        position: (sentence.lemmas[position], _PARTS_OF_SPEECH[pos])
        for position, pos in enumerate(sentence.pos)
        if pos in _PARTS_OF_SPEECH and sentence.deps[position] not in AUXILIARY_ROLES
    }
    for verb, particle in particles(sentence).items():
        words[verb] = (f"{sentence.lemmas[verb]} {sentence.lemmas[particle]}", PartOfSpeech.VERB)
    for position in words:
        if is_adjectival_participle(sentence, position):
            words[position] = (sentence.words[position].lower(), PartOfSpeech.ADJECTIVE)
    return words


def is_adjectival_participle(sentence: Sentence, position: int) -> bool:
    """The lexicon lists "exonerated", as in "the exonerated convict", as an adjective, where the parser sees a verb."""
    return sentence.pos[position] == "VERB" and sentence.deps[position] in _ADJECTIVE_ROLES
