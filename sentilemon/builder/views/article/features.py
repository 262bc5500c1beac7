"""The article's features (section 5.1), each in its group and its focus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentilemon.builder.learning.adsorption import similarity_graph
from sentilemon.builder.learning.dictionary import Dictionary, content_lemmas, is_expression
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.sources.variants import spelling_key
from sentilemon.builder.views.article.patterns import HOLDER_AS_AGENT, MENTION, REPROACH, pattern_counts
from sentilemon.builder.views.labels import Labels
from sentilemon.lexicon.model import PartOfSpeech, Word

VERB, NOUN, ADJECTIVE = PartOfSpeech.VERB, PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE
GROUPS = ("PATT", "SUBC", "FN", "WN", "POLAR", "STRUC", "ULEX", "USAGE")
_LIGHT_VERBS = {"do", "get", "give", "have", "make", "pay", "put", "take"}
_NEAREST_UNIGRAMS = 10
_NEAREST_EXPRESSIONS = 5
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


class ArticleFeatures:
    """The features of `nodes`, and the pairs of them that should share a view. No label of a node goes into these."""

    def __init__(
        self, nodes: Sequence[Word], unigram_views: Labels, dictionary: Dictionary, resources: Resources
    ) -> None:
        self.nodes, self._unigram_views, self._dictionary, self._resources = nodes, unigram_views, dictionary, resources
        self._rows = {word: row for row, word in enumerate(nodes)}
        self.linked = _linked_pairs(nodes, dictionary)
        self.similar = sparse.csr_array(self.linked.shape)
        self._patterns, self._nearest_unigrams = {}, {}
        if resources.corpus:
            self._patterns = pattern_counts(resources.corpus, resources.expressions)
        if resources.word2vec:
            self.similar = (similarity_graph(resources.vectors(nodes), _NEAREST_EXPRESSIONS) > 0).astype(float)
            self._nearest_unigrams = _nearest_unigrams(nodes, list(unigram_views), resources)
        self._polarities = resources.polarities if dictionary.wordnet.headwords else {}
        self._deverbal_nouns = set(resources.nominalizations) or _derived_from_verbs(dictionary)
        values = [dict(self._values(word)) for word in nodes]
        self.features = sorted({feature for row in values for feature in row})
        columns = {feature: column for column, feature in enumerate(self.features)}
        matrix = sparse.lil_array((len(nodes), len(columns)))
        for row, found in enumerate(values):
            matrix[row, [columns[feature] for feature in found]] = list(found.values())
        self._matrix = matrix.tocsc()

    def rows(self, words: Iterable[Word]) -> list[int]:
        return [self._rows[word] for word in words]

    def matrix(self, wanted: Callable[[Feature], bool] | None = None) -> sparse.csr_array:
        """A row for each node, with every feature or the wanted ones."""
        columns = [column for column, each in enumerate(self.features) if not wanted or wanted(each)]
        return self._matrix[:, columns].tocsr()

    def _values(self, word: Word) -> Values:
        groups = (self._corpus_patterns, self._frames, self._wordnet, self._polarity, self._structure)
        for group in (*groups, self._views_of_words, self._usage_labels):
            yield from group(word)

    def _corpus_patterns(self, word: Word) -> Values:
        counts = self._patterns.get(word.lemma.lower(), Counter())
        for pattern, count in counts.items():
            if pattern != MENTION:
                group = "PATT" if pattern in _OPINION_PATTERNS else "SUBC"
                # The root lifts rare patterns. The added mention discounts those of an expression seen once or twice.
                yield Feature(group, "direct", Focus.CORP, pattern), sqrt(count / (counts[MENTION] + 1))

    def _frames(self, word: Word) -> Values:
        for variant, words in (("direct", [word]), ("uni", _components(word))):
            yield from _bag(
                "FN", variant, Focus.MWE, (frame for each in words for frame in self._resources.framenet.frames(each))
            )

    def _wordnet(self, word: Word) -> Values:
        for variant, words in (("direct", [word]), ("uni", _components(word))):
            synsets = [synset for each in words for synset in self._dictionary.synsets(each)]
            yield from _bag("WN", variant, Focus.MWE, (str(synset.lexfile) for synset in synsets))
            yield from _bag(
                "WN", variant, Focus.MWE, (lemma for each in synsets for lemma in content_lemmas(each.definition))
            )

    def _polarity(self, word: Word) -> Values:
        for variant, focus, words in self._own_and_gloss_words(word):
            found = Counter(self._polarities[each] for each in words if each in self._polarities)
            yield from _bag("POLAR", variant, focus, (polarity for polarity, _ in found.most_common(1)))

    def _structure(self, word: Word) -> Values:
        verb, *rest = word.lemma.split()
        if verb in _LIGHT_VERBS and self._deverbal_nouns.intersection(content_lemmas(" ".join(rest))):
            yield Feature("STRUC", "light", Focus.MWE, "light verb"), 1
        yield Feature("STRUC", "length", Focus.MWE, str(min(1 + len(rest), _LONGEST))), 1

    def _views_of_words(self, word: Word) -> Values:
        nearest = ("distr", Focus.CORP, self._nearest_unigrams.get(word, ()))
        for variant, focus, words in (*self._own_and_gloss_words(word), nearest):
            views = Counter(self._unigram_views[each] for each in words if each in self._unigram_views)
            yield from ((Feature("ULEX", variant, focus, view), count / views.total()) for view, count in views.items())

    def _usage_labels(self, word: Word) -> Values:
        labels = (label for entry in self._dictionary.entries(word) for label in entry.usage)
        yield from _bag("USAGE", "direct", Focus.WIKT, labels)

    def _own_and_gloss_words(self, word: Word) -> Iterator[tuple[str, Focus, Sequence[Word]]]:
        yield "uni", Focus.MWE, _components(word)
        lemmas = content_lemmas(" ".join(self._dictionary.glosses(word)))
        yield "gloss", Focus.WIKT, [Word(lemma, pos) for lemma in lemmas for pos in (VERB, NOUN, ADJECTIVE)]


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


def _derived_from_verbs(dictionary: Dictionary) -> set[str]:
    """The wordnet's stand-in for NOMLEX."""
    senses = (sense for each in dictionary.wordnet.headwords if each.word.pos is VERB for sense in each.senses)
    return {other.lemma for sense in senses for other in sense.relations.get("derivation", ())}


def _nearest_unigrams(nodes: Sequence[Word], unigrams: Sequence[Word], resources: Resources) -> dict[Word, list[Word]]:
    asked, known = ([*filter(resources.has_vector, words)] for words in (nodes, unigrams))
    cosines = resources.vectors(asked) @ resources.vectors(known).T
    nearest = np.argsort(-cosines, axis=1)[:, :_NEAREST_UNIGRAMS]
    return {word: [known[column] for column in row] for word, row in zip(asked, nearest, strict=True)}


def _linked_pairs(nodes: Sequence[Word], dictionary: Dictionary) -> sparse.csr_array:
    rows = defaultdict(list)
    for row, word in enumerate(nodes):
        if is_expression(word):
            rows[spelling_key(word.lemma)].append(row)
    pairs = sparse.dok_array((len(nodes), len(nodes)))
    for row, word in enumerate(nodes):
        for other in (other for key in dictionary.linked(word) for other in rows.get(key, ())):
            pairs[row, other] = pairs[other, row] = 1
    return pairs.tocsr()
