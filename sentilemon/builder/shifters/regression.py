"""Kernel ridge regression that knows what it would say of each example without having seen it."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import blas, lapack

from sentilemon.builder.shifters.kernels import Floats, Kernel, Rows

MOST_EXAMPLES = 10_000  # their matrix takes 400 MB, and some seconds to invert
_NOISE = 1.3


class Regression:
    """Fit `targets` at `rows`: the mean of a Gaussian process, in O(n³) time and O(n²) memory.

    The inverse of the examples' matrix holds no target. From it follow, exactly and cheaply, every leave-one-out score
    and the fit to any large subset (Rasmussen and Williams, Gaussian Processes for Machine Learning, section 5.4.2).
    """

    def __init__(self, kernel: Kernel, rows: Rows, targets: ArrayLike) -> None:
        self._kernel = kernel
        self._all_rows = rows
        self._targets = np.asarray(targets, np.float32)
        matrix = kernel.between(rows, rows)
        matrix[np.diag_indices(len(rows))] += _NOISE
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
        scores = np.array([self._left_out.get(row, np.nan) for row in rows.tolist()])
        if (unseen := np.isnan(scores)).any():
            scores[unseen] = self._mean + self._kernel.weighted_sum(rows[unseen], self.rows, self.weights)
        return scores

    def _solve(self, kept: NDArray[np.bool_]) -> None:
        self._mean = self._targets[kept].mean()
        centred = np.where(kept, self._targets - self._mean, 0)
        weights = blas.ssymv(1, self._upper_inverse, centred)
        precisions = self._upper_inverse.diagonal()
        if len(dropped := np.flatnonzero(~kept)):
            # The inverse without these examples is a Schur complement of the whole inverse.
            columns = self._upper_inverse[:, dropped] + self._upper_inverse[dropped].T
            columns[dropped, np.arange(len(dropped))] /= 2
            correction = columns @ np.linalg.inv(columns[dropped])
            weights = weights - correction @ weights[dropped]
            precisions = precisions - np.einsum("ij,ij->i", correction, columns)
        self.rows, self.weights = self._all_rows[kept], weights[kept]
        left_out = self._targets[kept] - self.weights / precisions[kept]
        self._left_out = dict(zip(self.rows.tolist(), left_out.tolist(), strict=True))
