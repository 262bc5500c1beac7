"""Similarity functions over numbered items, computed block by block so that memory stays small."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils import gen_batches

Rows = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]

_BLOCK = 512
_SHARPNESS = 2.0
_ACROSS_GROUPS = 0.7


class Kernel(Protocol):
    def between(self, rows: Rows, columns: Rows) -> Floats:
        """The similarity of each of `rows` to each of `columns`."""

    def weighted_sum(self, rows: Rows, columns: Rows, weights: Floats) -> Floats:
        """`between(rows, columns) @ weights`, at a fraction of its cost."""


class Linear(NamedTuple):
    """The dot product of sparse features."""

    features: sparse.csr_array
    names: Sequence[str]

    def between(self, rows: Rows, columns: Rows) -> Floats:
        left, used = _used_columns(self.features[rows])
        return np.asarray(self.features[columns][:, used] @ left.T.toarray(order="C")).T

    def weighted_sum(self, rows: Rows, columns: Rows, weights: Floats) -> Floats:
        return np.asarray(self.features[rows] @ (self.features[columns].T @ weights))


class Radial(NamedTuple):
    """An item is a weighted set of unit vectors, and the Gaussian similarities of all pairs of members add up.

    So one sense that resembles a shifter's counts in full, where an average of the word's vectors would blur it.
    """

    members: sparse.csr_array  # items by vectors
    vectors: Floats

    def between(self, rows: Rows, columns: Rows) -> Floats:
        (left, ours), (right, theirs) = _used_columns(self.members[rows]), _used_columns(self.members[columns])
        return np.asarray(right @ (left @ _gaussian(self.vectors[ours], self.vectors[theirs])).T).T

    def weighted_sum(self, rows: Rows, columns: Rows, weights: Floats) -> Floats:
        (left, ours), (right, theirs) = _used_columns(self.members[rows]), _used_columns(self.members[columns])
        targets, spread = self.vectors[theirs], right.T @ weights
        sums = [
            _gaussian(self.vectors[block], targets) @ spread for block in np.array_split(ours, len(ours) // _BLOCK + 1)
        ]
        return np.asarray(left @ np.concatenate(sums))


class Sum(NamedTuple):
    parts: Sequence[Kernel]

    def between(self, rows: Rows, columns: Rows) -> Floats:
        total = np.zeros((len(rows), len(columns)), np.float32)
        for block in gen_batches(len(rows), _BLOCK):
            for part in self.parts:
                total[block] += part.between(rows[block], columns)
        return total

    def weighted_sum(self, rows: Rows, columns: Rows, weights: Floats) -> Floats:
        return np.asarray(sum(part.weighted_sum(rows, columns, weights) for part in self.parts))


class Grouped(NamedTuple):
    """Another kernel, in which items of different groups count as less alike."""

    kernel: Kernel
    groups: NDArray[np.int_]

    def between(self, rows: Rows, columns: Rows) -> Floats:
        similarities = self.kernel.between(rows, columns)
        differ = self.groups[rows, None] != self.groups[columns]
        return np.multiply(similarities, _ACROSS_GROUPS, out=similarities, where=differ)

    def weighted_sum(self, rows: Rows, columns: Rows, weights: Floats) -> Floats:
        sums = np.empty((len(rows), *weights.shape[1:]), np.float32)
        for group in np.unique(self.groups[rows]):
            own, discounted = self.groups[rows] == group, weights.copy()
            discounted[self.groups[columns] != group] *= _ACROSS_GROUPS
            sums[own] = self.kernel.weighted_sum(rows[own], columns, discounted)
        return sums


def tf_idf(items: Iterable[Iterable[str]]) -> tuple[sparse.csr_array, list[str]]:
    """Each item's named features as a row of length 1, and the names of the columns."""
    vectorizer = TfidfVectorizer(analyzer=list, binary=True, dtype=np.float32)
    return sparse.csr_array(vectorizer.fit_transform(items)), list(vectorizer.get_feature_names_out())


def _gaussian(left: Floats, right: Floats) -> Floats:
    exponents = (_SHARPNESS * left) @ right.T
    exponents -= _SHARPNESS
    return np.exp(exponents, out=exponents)


def _used_columns(matrix: sparse.csr_array) -> tuple[sparse.csr_array, Rows]:
    used = np.unique(matrix.indices)
    return matrix[:, used], used
