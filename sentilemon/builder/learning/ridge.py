"""Kernel ridge regression, with exact leave-one-out scores, and quick fits to subsets of its examples."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import blas, lapack
from sklearn.utils import gen_batches

from sentilemon.builder.learning.kernels import Floats, Kernel, Rows

MOST_EXAMPLES = 10_000  # their matrix takes 400 MB, and some seconds to invert
NOISE = 1.3
_BLOCK = 1024


class KernelRidge:
    """Fit one or several columns of `targets` at `rows`: the mean of a Gaussian process. It takes O(n³) time.

    The inverse of the examples' matrix holds no target. From it follow, exactly and cheaply, every leave-one-out score
    and the fit to any large subset (Rasmussen and Williams, Gaussian Processes for Machine Learning, section 5.4.2).
    """

    def __init__(self, kernel: Kernel, rows: Rows, targets: ArrayLike) -> None:
        self._kernel = kernel
        self._all_rows = rows
        self._targets = np.asarray(targets, np.float32)
        matrix = np.zeros((len(rows), len(rows)), np.float32)
        for block in gen_batches(len(rows), _BLOCK):  # LAPACK reads only one triangle
            matrix[block, : block.stop] = kernel.between(rows[block], rows[: block.stop])
        matrix[np.diag_indices(len(rows))] += NOISE
        factor, _ = lapack.spotrf(matrix.T, overwrite_a=True)
        self._upper_inverse, _ = lapack.spotri(factor, overwrite_c=True)
        self._solve(np.ones(len(rows), bool))

    def restricted(self, rows: Rows) -> Self:
        """The fit to those of the examples that are among `rows`."""
        other = copy.copy(self)
        other._solve(np.isin(self._all_rows, rows))
        return other

    def scores(self, rows: Rows) -> Floats:
        """A prediction for each row. An example gets the one that the other examples give it."""
        indices = np.array([self._indices.get(row, -1) for row in rows.tolist()])
        scores: Floats = self._left_out[indices]
        if (unseen := indices < 0).any():
            scores[unseen] = self._mean + self._kernel.weighted_sum(rows[unseen], self.rows, self.weights)
        return scores

    def _solve(self, kept: NDArray[np.bool_]) -> None:
        targets = self._targets[kept]
        self._mean = targets.mean(axis=0)
        centred = np.zeros_like(self._targets)
        centred[kept] = targets - self._mean
        weights = np.apply_along_axis(lambda column: blas.ssymv(1, self._upper_inverse, column), 0, centred)
        precisions = self._upper_inverse.diagonal()
        if len(dropped := np.flatnonzero(~kept)):
            # The inverse without these examples is a Schur complement of the whole inverse.
            columns = self._upper_inverse[:, dropped] + self._upper_inverse[dropped].T
            columns[dropped, np.arange(len(dropped))] /= 2
            correction = columns @ np.linalg.inv(columns[dropped])
            weights = weights - correction @ weights[dropped]
            precisions = precisions - np.einsum("ij,ij->i", correction, columns)
        self.rows, self.weights = self._all_rows[kept], weights[kept]
        self._indices = {row: index for index, row in enumerate(self.rows.tolist())}
        self._left_out: Floats = targets - (self.weights.T / precisions[kept]).T
