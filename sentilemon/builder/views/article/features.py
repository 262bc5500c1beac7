"""The article's features (section 5.1), each in its group and its focus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from sentilemon.builder.sources.framenet import FrameNet
from sentilemon.builder.views.article.patterns import HOLDER_AS_AGENT, MENTION, REPROACH
from sentilemon.builder.views.dictionary import Dictionary, content_lemmas
from sentilemon.builder.views.learner import Labels
from sentilemon.lexicon.model import PartOfSpeech, Polarity, Word

VERB, NOUN, ADJECTIVE = PartOfSpeech.VERB, PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE
GROUPS = ("PATT", "SUBC", "FN", "WN", "POLAR", "STRUC", "ULEX", "USAGE")
_LIGHT_VERBS = {"do", "get", "give", "have", "make", "pay", "put", "take"}
_LONGEST = 6  # longer expressions are too few to tell apart
_OPINION_PATTERNS = (HOLDER_AS_AGENT, REPROACH)


class Focus(StrEnum):
    MWE = "MWE"  # the expression and its words
    CORP = "CORP"  # its mentions in the corpus
    WIKT = "WIKT"  # its dictionary entry


class Feature(NamedTuple):
    group: str
    variant: str  # as in the article's POLAR-uni and POLAR-gloss
    focus: Focus
    name: str


Values = Iterator[tuple[Feature, float]]


@dataclass(frozen=True)
class Resources:
    """What the features draw on. An empty resource gives no features."""

    dictionary: Dictionary
    unigram_views: Labels
    framenet: FrameNet
    polarities: Mapping[Word, Polarity]
    deverbal_nouns: frozenset[str]
    patterns: Mapping[str, Counter[str]]
    nearest_unigrams: Mapping[Word, Sequence[Word]]


def features(word: Word, resources: Resources) -> dict[Feature, float]:
    groups = (_corpus_patterns, _frames, _wordnet, _polarity, _structure, _unigram_views, _usage)
    return {feature: value for group in groups for feature, value in group(word, resources)}


def _corpus_patterns(word: Word, resources: Resources) -> Values:
    counts = resources.patterns.get(word.lemma.lower(), Counter())
    for pattern, count in counts.items():
        if pattern != MENTION:
            group = "PATT" if pattern in _OPINION_PATTERNS else "SUBC"
            # The root lifts rare patterns. The added mention discounts those of an expression seen once or twice.
            yield Feature(group, "direct", Focus.CORP, pattern), sqrt(count / (counts[MENTION] + 1))


def _frames(word: Word, resources: Resources) -> Values:
    for variant, words in (("direct", [word]), ("uni", _components(word))):
        yield from _bag(
            "FN", variant, Focus.MWE, (frame for each in words for frame in resources.framenet.frames(each))
        )


def _wordnet(word: Word, resources: Resources) -> Values:
    for variant, words in (("direct", [word]), ("uni", _components(word))):
        synsets = [synset for each in words for synset in resources.dictionary.synsets(each)]
        yield from _bag("WN", variant, Focus.MWE, (str(synset.lexfile) for synset in synsets))
        yield from _bag(
            "WN", variant, Focus.MWE, (lemma for each in synsets for lemma in content_lemmas(each.definition))
        )


def _polarity(word: Word, resources: Resources) -> Values:
    for variant, focus, words in _own_and_gloss_words(word, resources):
        found = Counter(resources.polarities[each] for each in words if each in resources.polarities)
        yield from _bag("POLAR", variant, focus, (polarity for polarity, _ in found.most_common(1)))


def _structure(word: Word, resources: Resources) -> Values:
    verb, *rest = word.lemma.split()
    if verb in _LIGHT_VERBS and resources.deverbal_nouns.intersection(content_lemmas(" ".join(rest))):
        yield Feature("STRUC", "light", Focus.MWE, "light verb"), 1
    yield Feature("STRUC", "length", Focus.MWE, str(min(1 + len(rest), _LONGEST))), 1


def _unigram_views(word: Word, resources: Resources) -> Values:
    nearest = ("distr", Focus.CORP, resources.nearest_unigrams.get(word, ()))
    for variant, focus, words in (*_own_and_gloss_words(word, resources), nearest):
        views = Counter(resources.unigram_views[each] for each in words if each in resources.unigram_views)
        yield from ((Feature("ULEX", variant, focus, view), count / views.total()) for view, count in views.items())


def _usage(word: Word, resources: Resources) -> Values:
    labels = (label for entry in resources.dictionary.entries(word) for label in entry.usage)
    yield from _bag("USAGE", "direct", Focus.WIKT, labels)


def _bag(group: str, variant: str, focus: Focus, names: Iterable[str]) -> Values:
    """A vector of length 1, so that a word with forty senses does not drown the other groups."""
    counts = Counter(names)
    length = sqrt(sum(count**2 for count in counts.values()))
    return ((Feature(group, variant, focus, name), count / length) for name, count in counts.items())


def _components(word: Word) -> list[Word]:
    """The verb, and the other content words as nouns or adjectives."""
    verb, _, rest = word.lemma.partition(" ")
    readings = [Word(lemma, pos) for lemma in content_lemmas(rest) for pos in (NOUN, ADJECTIVE)]
    return [Word(verb, word.pos), *readings]


def _own_and_gloss_words(word: Word, resources: Resources) -> Iterator[tuple[str, Focus, Sequence[Word]]]:
    yield "uni", Focus.MWE, _components(word)
    lemmas = content_lemmas(" ".join(resources.dictionary.glosses(word)))
    yield "gloss", Focus.WIKT, [Word(lemma, pos) for lemma in lemmas for pos in (VERB, NOUN, ADJECTIVE)]
