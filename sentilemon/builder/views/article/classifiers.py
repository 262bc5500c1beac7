"""The article's supervised systems, over features and constraints that are computed once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.svm import LinearSVC

from sentilemon.builder.learning.adsorption import UNLABELLED, similarity_graph
from sentilemon.builder.sources.framenet import FrameNet, read_framenet
from sentilemon.builder.sources.nomlex import read_nominalizations
from sentilemon.builder.sources.subjectivity import read_subjectivity_lexicon, stand_in_polarities
from sentilemon.builder.sources.variants import spelling_key
from sentilemon.builder.views.article.features import Feature, Resources, features
from sentilemon.builder.views.article.mln import MarkovLogicNetwork
from sentilemon.builder.views.dictionary import Dictionary, is_expression
from sentilemon.builder.views.learner import Chances, Labels, Learner, expression_seeds, view_chances
from sentilemon.builder.views.usage import Usage
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import PartOfSpeech, Polarity, View, Word

_NEAREST_UNIGRAMS = 10
_NEAREST_EXPRESSIONS = 5
_JUST_OVER_HALF = 0.501


class Observations:
    """The features of `nodes`, and the pairs of them that should share a view. No label of a node goes into these."""

    def __init__(
        self, nodes: Sequence[Word], unigram_views: Labels, dictionary: Dictionary, usage: Usage | None
    ) -> None:
        self.nodes = nodes
        self.rows = {word: row for row, word in enumerate(nodes)}
        self.linked = _linked_pairs(nodes, dictionary)
        self.similar = sparse.csr_array(self.linked.shape)
        patterns, nearest = {}, {}
        if usage:
            self.similar = (similarity_graph(usage.vectors(nodes), _NEAREST_EXPRESSIONS) > 0).astype(float)
            patterns, nearest = usage.patterns, _nearest_unigrams(nodes, list(unigram_views), usage)
        resources = Resources(dictionary, unigram_views, *_lexicons(dictionary.wordnet), patterns, nearest)
        values = [features(word, resources) for word in nodes]
        self.features = sorted({feature for row in values for feature in row})
        columns = {feature: column for column, feature in enumerate(self.features)}
        self._matrix = sparse.lil_array((len(nodes), len(columns)))
        for row, found in enumerate(values):
            self._matrix[row, [columns[feature] for feature in found]] = list(found.values())
        self._matrix = self._matrix.tocsc()

    def matrix(self, wanted: Callable[[Feature], bool]) -> sparse.csr_array:
        return self._matrix[:, [column for column, each in enumerate(self.features) if wanted(each)]].tocsr()

    def classes(self, labels: Labels) -> list[int]:
        seeds = expression_seeds(labels)
        return [int(seeds[word] == View.SPEAKER) if word in seeds else UNLABELLED for word in self.nodes]


def every_feature(_: Feature) -> bool:
    return True


@dataclass(frozen=True)
class Svm:
    """A `Learner` for views. Its probabilities only squash the margin, and are not calibrated."""

    observations: Observations

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        matrix, classes = self.observations.matrix(every_feature), np.array(self.observations.classes(labels))
        seeds = matrix[classes != UNLABELLED]
        # SVM-light's default, which the article keeps.
        cost = 1 / max(seeds.power(2).sum(axis=1).mean(), 1e-9)
        svm = LinearSVC(C=cost, loss="hinge", max_iter=100_000, random_state=0).fit(
            seeds, classes[classes != UNLABELLED]
        )
        return view_chances(expit(2 * svm.decision_function(matrix[[self.observations.rows[word] for word in words]])))


@dataclass(frozen=True)
class Mln:
    """A `Learner` for views. The verdict of each of `propagations` is one more local formula."""

    observations: Observations
    wanted: Callable[[Feature], bool] = every_feature
    constraints: Sequence[Any] = ()
    propagations: Sequence[Learner] = ()

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        nodes = self.observations.nodes
        verdicts = [
            [[2 * each[View.SPEAKER] - 1] for each in spread.predict(labels, nodes)] for spread in self.propagations
        ]
        matrix = sparse.hstack([self.observations.matrix(self.wanted), *map(sparse.csr_array, verdicts)])
        network = MarkovLogicNetwork().fit(matrix, self.observations.classes(labels), self.constraints)
        # Mean-field is approximate, so where it disagrees the exact labelling decides.
        speaker = np.where(
            network.transduction_,
            np.maximum(network.probabilities_, _JUST_OVER_HALF),
            np.minimum(network.probabilities_, 1 - _JUST_OVER_HALF),
        )
        return view_chances(speaker[[self.observations.rows[word] for word in words]])


def _lexicons(wordnet: WordNet) -> tuple[FrameNet, dict[Word, Polarity], frozenset[str]]:
    """Frames, polarities and deverbal nouns. Hu and Liu's words and WordNet stand in for lexicons not supplied."""
    if not wordnet.headwords:
        return FrameNet(()), {}, frozenset()
    polarities = read_subjectivity_lexicon() or stand_in_polarities()
    deverbal = read_nominalizations() or (
        other.lemma
        for headword in wordnet.headwords
        if headword.word.pos is PartOfSpeech.VERB
        for sense in headword.senses
        for other in sense.relations.get("derivation", ())
    )
    return read_framenet() or FrameNet(()), polarities, frozenset(deverbal)


def _nearest_unigrams(nodes: Sequence[Word], unigrams: Sequence[Word], usage: Usage) -> dict[Word, list[Word]]:
    asked, known = ([*filter(usage.has_vector, words)] for words in (nodes, unigrams))
    cosines = usage.vectors(asked) @ usage.vectors(known).T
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
