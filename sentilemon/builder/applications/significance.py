"""The paired permutation test, for measures that are computed from counts summed over the items."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Totals = NDArray[np.float64]  # the last axis holds the counts
Counts = Sequence[Sequence[int]]  # one row for each item

_PERMUTATIONS = 9_999


def paired_p(first: Counts, second: Counts, measure: Callable[[Totals], Totals]) -> float:
    """The chance of a difference this large, either way, if the two systems' answers were interchangeable."""
    rows, other_rows = np.array(first, dtype=float), np.array(second, dtype=float)
    totals, other_totals = rows.sum(axis=0), other_rows.sum(axis=0)
    # Items that differ in the same way are swapped together: how many of them are is binomial.
    differences, sizes = np.unique(other_rows - rows, axis=0, return_counts=True)
    swapped = np.random.default_rng(0).binomial(sizes, 0.5, (_PERMUTATIONS, len(sizes))) @ differences
    observed = abs(measure(totals) - measure(other_totals))
    permuted = abs(measure(totals + swapped) - measure(other_totals - swapped))
    return float((np.sum(permuted >= observed - 1e-12) + 1) / (_PERMUTATIONS + 1))


def f1(totals: Totals) -> Totals:
    """F1 from the counts (correct, predicted, labelled)."""
    score: Totals = 2 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)
    return score


def macro_f1_p(truth: Sequence[bool], first: Sequence[bool], second: Sequence[bool]) -> float:
    def counts(predicted: Sequence[bool]) -> Counts:
        pairs = zip(truth, predicted, strict=True)
        return [(yes and said, said, yes, not (yes or said), not said, not yes) for yes, said in pairs]

    return paired_p(counts(first), counts(second), lambda totals: f1(totals[..., :3]) + f1(totals[..., 3:]))


def accuracy_p(truth: Sequence[bool], first: Sequence[bool], second: Sequence[bool]) -> float:
    def counts(predicted: Sequence[bool]) -> Counts:
        return [(yes == said,) for yes, said in zip(truth, predicted, strict=True)]

    return paired_p(counts(first), counts(second), lambda totals: totals[..., 0])
