"""The default system: a panel of linear experts, weighed by a logistic regression (stacking, Wolpert 1992).

There is an expert for each kind of word (verb, noun, adjective, expression) and each representation. All of them
judge every word, which is how what is known about "criticize" and "anger" reaches "read the riot act". The regression
learns from scores that the experts gave without seeing the word's label, so its probabilities are calibrated.

A fit costs O(seeds * dimensions^2).
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from sentilemon.builder.views.dictionary import EXPRESSION, kind_of
from sentilemon.builder.views.learner import Chances, Labels, chances_of
from sentilemon.builder.views.representations import Matrix, Representation
from sentilemon.lexicon.model import PartOfSpeech, Word

_NEXT_BEST_KIND = {EXPRESSION: PartOfSpeech.VERB, PartOfSpeech.VERB: EXPRESSION}
_ENOUGH_SEEDS = 40
_VARIANCE_PRIOR = 10  # in seeds
_RIDGE_PENALTY = 1.0
_INVERSE_PANEL_PENALTY = 3.0

Seeds = tuple[tuple[Word, str], ...]


class _Expert:
    """Ridge regression of the classes on the seeds' vectors."""

    def __init__(self, vectors: Matrix, labels: Sequence[str]) -> None:
        known = vectors[vectors.any(axis=1)] if vectors.any() else vectors
        variances = known.var(axis=0)
        # A few seeds say little about each dimension's variance, so it is drawn toward the typical one.
        self._mean = known.mean(axis=0)
        self._scale = np.sqrt(variances + np.median(variances) * _VARIANCE_PRIOR / len(known) + 1e-12)
        self.features = features = self.standardized(vectors)
        targets = (np.array(labels)[:, None] == np.unique(labels)).astype(np.float32)
        targets -= targets.mean(axis=0)
        solver = np.linalg.solve(features.T @ features + _RIDGE_PENALTY * np.eye(features.shape[1]), features.T)
        self.weights = solver @ targets
        self.seed_scores = features @ self.weights
        # With few seeds, leaving one out tips the rest against its class, and the panel would learn to disobey.
        if len(labels) >= _ENOUGH_SEEDS:
            leverage = np.einsum("ij,ji->i", features, solver)[:, None]
            self.seed_scores = (self.seed_scores - leverage * targets) / (1 - leverage)

    def standardized(self, vectors: Matrix) -> Matrix:
        return np.asarray(normalize((vectors - self._mean) / self._scale) * vectors.any(axis=1, keepdims=True))


class Panel:
    """A `Learner`. It remembers vectors and experts, so that asking again with other seeds of one kind is quick."""

    def __init__(self, representations: Sequence[Representation]) -> None:
        self._representations = {representation: dict[Word, Matrix]() for representation in representations}
        self._expert = cache(self._fit_expert)

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        kinds = _pooled_kinds(labels)
        seeds = {
            kind: tuple((word, label) for word, label in labels.items() if kinds[kind_of(word)] == kind)
            for kind in sorted(set(kinds.values()))
        }
        chances: dict[Word, Chances] = {}
        for kind, own_seeds in seeds.items():
            if asked := [word for word in words if kinds[kind_of(word)] == kind]:
                chances.update(zip(asked, self._judge(asked, own_seeds, list(seeds.values())), strict=True))
        return [chances[word] for word in words]

    def _judge(self, words: Sequence[Word], own_seeds: Seeds, all_seeds: Sequence[Seeds]) -> list[Chances]:
        seed_scores: list[NDArray[np.floating]] = []
        word_scores = []
        for representation in self._representations:
            own = self._expert(representation, own_seeds)
            features = own.standardized(self._vectors(representation, words))
            for expert in (self._expert(representation, seeds) for seeds in all_seeds):
                seed_scores.append(own.seed_scores if expert is own else own.features @ expert.weights)
                word_scores.append(features @ expert.weights)
        regression = LogisticRegression(C=_INVERSE_PANEL_PENALTY, max_iter=1000)
        regression.fit(np.hstack(seed_scores), [label for _, label in own_seeds])
        return chances_of(regression, np.hstack(word_scores))

    def _fit_expert(self, representation: Representation, seeds: Seeds) -> _Expert:
        words, labels = zip(*seeds, strict=True)
        return _Expert(self._vectors(representation, words), labels)

    def _vectors(self, representation: Representation, words: Sequence[Word]) -> Matrix:
        known = self._representations[representation]
        if missing := [word for word in words if word not in known]:
            known.update(zip(missing, representation(missing), strict=True))
        return np.array([known[word] for word in words])


def _pooled_kinds(labels: Labels) -> dict[str, str]:
    """The kind as which each kind is judged. One with too few seeds, or with one label only, joins another."""
    sizes = Counter(map(kind_of, labels))
    classes = Counter(kind for kind, _ in {(kind_of(word), label) for word, label in labels.items()})
    able = [kind for kind, size in sizes.most_common() if size >= _ENOUGH_SEEDS and classes[kind] > 1]
    return {
        kind: next((choice for choice in (kind, _NEXT_BEST_KIND.get(kind), *able) if choice in able), EXPRESSION)
        for kind in (*PartOfSpeech, EXPRESSION)
    }
