"""Adsorption label propagation, and the similarity graph that it runs on."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.special import entr
from sklearn.base import BaseEstimator
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from sentilemon.errors import InputError

UNLABELLED = -1


def similarity_graph(vectors: ArrayLike, neighbours: int = 10) -> sparse.csr_array:
    """Join each row of `vectors` to its nearest rows, in both directions, with their cosine as the weight.

    Only positive cosines make edges, so a row of zeros (a word without a vector) stays unconnected.
    """
    rows = np.asarray(vectors)
    if len(rows) < 2:
        return sparse.csr_array((len(rows), len(rows)))
    graph = sparse.csr_array(kneighbors_graph(rows, min(neighbours, len(rows) - 1), mode="distance", metric="cosine"))
    graph.data = np.maximum(1 - graph.data, 0)
    return graph.maximum(graph.T)


class Adsorption(BaseEstimator):  # type: ignore[misc]
    """Spread the labels of a few nodes over a weighted graph.

    The algorithm is that of Baluja et al. (2008), with the random-walk probabilities of Talukdar et al. (2008),
    "Weakly-supervised acquisition of labeled class instances using graph random walks". At each node a walk takes the
    node's own label, goes on to a neighbour, or is abandoned. It goes on less often from a node with many neighbours,
    and less often the smaller `beta` is. A fit costs O(iterations * edges * classes).

    After `fit`, `label_distributions_` holds each node's probabilities in the order of `classes_`, and
    `transduction_` its likeliest class. A node that no label reaches is False in `reached_`, and gets the classes'
    shares among the seeds.

    >>> graph = similarity_graph([[1, 0], [9, 1], [1, 9], [0, 1]], neighbours=1)
    >>> Adsorption().fit(graph, [0, UNLABELLED, UNLABELLED, 1]).transduction_.tolist()
    [0, 0, 1, 1]
    """

    def __init__(self, beta: float = 2.0, iterations: int = 30) -> None:
        self.beta = beta
        self.iterations = iterations

    def fit(self, graph: Any, y: ArrayLike) -> Self:
        """`graph` is a square matrix of non-negative weights. `y` gives each node a class number or `UNLABELLED`."""
        labels = np.asarray(y, dtype=int)
        is_seed = labels != UNLABELLED
        if not is_seed.any():
            raise InputError("Label propagation has no seeds. Give it at least one labelled word with a vector.")
        self.classes_ = np.unique(labels[is_seed])
        seeds = (labels[:, None] == self.classes_).astype(float)
        self.class_shares_ = seeds[is_seed].mean(axis=0)

        transitions = normalize(sparse.csr_array(graph, dtype=float), norm="l1")
        inject, proceed = self._walk_probabilities(transitions, is_seed)
        # Abandoned walks end in a dummy label. It never changes the ratio of the real ones, so it needs no column.
        scores = seeds
        for _ in range(self.iterations):
            scores = inject[:, None] * seeds + proceed[:, None] * (transitions @ scores)

        self.scores_ = scores
        self.reached_ = scores.any(axis=1)
        self.label_distributions_ = self._as_probabilities(scores)
        self.transduction_ = self.classes_[self.label_distributions_.argmax(axis=1)]
        return self

    def predict_proba(self, edges: Any) -> NDArray[np.float64]:
        """Probabilities for new nodes. `edges` has a row for each, with its weights to the fitted nodes."""
        return self._as_probabilities(sparse.csr_array(edges) @ self.scores_)

    def predict(self, edges: Any) -> NDArray[np.int_]:
        return np.asarray(self.classes_[self.predict_proba(edges).argmax(axis=1)])

    def _walk_probabilities(
        self, transitions: sparse.csr_array, is_seed: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        surprise = transitions.copy()
        surprise.data = entr(surprise.data)
        entropy = surprise.sum(axis=1)
        proceed = np.log(self.beta) / np.log(self.beta + np.exp(entropy))
        inject = is_seed * (1 - proceed) * np.sqrt(entropy)
        # A seed with a single neighbour has no entropy, and would otherwise never give its label.
        inject[is_seed & (entropy == 0)] = 1
        total = np.maximum(inject + proceed, 1)
        return inject / total, proceed / total

    def _as_probabilities(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        filled = np.where(scores.any(axis=1, keepdims=True), scores, self.class_shares_)
        return np.asarray(filled / filled.sum(axis=1, keepdims=True))
