"""A Markov logic network with local formulas and "same view" formulas (section 5.2)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.sparse.csgraph import breadth_first_order, maximum_flow
from scipy.special import expit
from sklearn.base import BaseEstimator

from sentilemon.builder.learning.adsorption import UNLABELLED

Vector = NDArray[np.float64]
_CAPACITY_SCALE = 10_000  # SciPy's maximum flow takes whole numbers
_MEAN_FIELD_STEPS = 50


class MarkovLogicNetwork(BaseEstimator):  # type: ignore[misc]
    """Label the nodes of a graph 0 or 1, by their features and by their neighbours.

    Over one binary predicate, such a network (Richardson and Domingos, 2006) is a pairwise Markov random field.
    Pseudo-likelihood learns a weight for each feature, and a non-negative one for each constraint. A minimum cut then
    gives the likeliest labelling exactly (Greig, Porteous and Seheult, 1989), in `transduction_`. Mean-field
    inference gives each node's probability of 1, in `probabilities_`. `penalty` is the precision of the weights' prior.

    >>> linked = sparse.csr_array([[0, 0, 0], [0, 0, 1], [0, 1, 0]])
    >>> MarkovLogicNetwork().fit([[-1], [1], [1]], [0, 1, UNLABELLED], [linked]).transduction_.tolist()
    [0, 1, 1]
    """

    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = penalty

    def fit(self, features: Any, y: ArrayLike, constraints: Sequence[Any] = ()) -> Self:
        """`y` is `UNLABELLED` for the nodes to predict. A constraint is a symmetric matrix with 1 for each pair."""
        labels = np.asarray(y)
        is_seed = labels != UNLABELLED
        spins = np.where(is_seed, 2.0 * labels - 1, 0)
        local = sparse.hstack([sparse.csr_array(features), np.ones((len(labels), 1))], format="csr")
        weights = self._pseudo_likelihood(local[is_seed], spins[is_seed], 0)
        if constraints:
            # Most neighbours of a seed have no label, so what their own features say stands in for it.
            expected = np.where(is_seed, spins, np.tanh(local @ weights / 2))
            agreement = np.column_stack([pairs @ expected for pairs in constraints])
            formulas = sparse.hstack([local, agreement], format="csr")
            weights = self._pseudo_likelihood(formulas[is_seed], spins[is_seed], len(constraints))
        self.weights_, self.constraint_weights_ = np.split(weights, [local.shape[1]])

        couplings = sparse.csr_array((len(labels), len(labels)))
        for weight, pairs in zip(self.constraint_weights_, constraints, strict=True):
            couplings += weight * pairs
        free = np.flatnonzero(~is_seed)
        log_odds = (local @ self.weights_ + couplings @ spins)[free]
        couplings = couplings[free][:, free]
        self.transduction_ = labels.copy()
        self.transduction_[free] = likeliest_labelling(log_odds, couplings)
        self.probabilities_ = labels.astype(float)
        self.probabilities_[free] = _mean_field(log_odds, couplings, self.transduction_[free])
        return self

    def _pseudo_likelihood(self, formulas: sparse.csr_array, spins: Vector, pairwise: int) -> Vector:
        """The formulas' weights. The last `pairwise` are kept non-negative, which the minimum cut needs."""

        def loss_and_gradient(weights: Vector) -> tuple[float, Vector]:
            margins = spins * (formulas @ weights)
            loss = np.logaddexp(0, -margins).sum() + self.penalty * weights @ weights / 2
            return loss, self.penalty * weights - formulas.T @ (spins * expit(-margins))

        count = formulas.shape[1]
        bounds = [(None, None)] * (count - pairwise) + [(0, None)] * pairwise if pairwise else None
        return np.asarray(minimize(loss_and_gradient, np.zeros(count), jac=True, method="L-BFGS-B", bounds=bounds).x)


def likeliest_labelling(log_odds: Vector, couplings: Any) -> NDArray[np.bool_]:
    """Maximize the log-odds of the nodes labelled 1, plus the couplings of the pairs that agree."""
    source, sink = len(log_odds), len(log_odds) + 1
    from_source, to_sink = np.maximum(log_odds, 0)[None, :], np.maximum(-log_odds, 0)[:, None]
    nothing = sparse.csr_array((1, 1))
    network = sparse.block_array([[couplings, None, to_sink], [from_source, nothing, None], [None, None, nothing]])
    capacities = sparse.csr_array((network * _CAPACITY_SCALE).rint().astype(np.int32))
    unsaturated = (capacities - maximum_flow(capacities, source, sink).flow) > 0
    return np.isin(np.arange(source), breadth_first_order(unsaturated, source, return_predecessors=False))


def _mean_field(log_odds: Vector, couplings: Any, start: NDArray[np.int_]) -> Vector:
    probabilities = start.astype(float)
    for _ in range(_MEAN_FIELD_STEPS):
        # Half steps keep the parallel updates from oscillating.
        probabilities += (expit(log_odds + couplings @ (2 * probabilities - 1)) - probabilities) / 2
    return probabilities
