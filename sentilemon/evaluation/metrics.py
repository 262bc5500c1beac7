"""Scores from 0 to 100, calibration, and the significance test."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from sklearn.calibration import calibration_curve
from sklearn.metrics import cohen_kappa_score

Totals = NDArray[np.float64]  # the last axis holds the counts
Counts = Sequence[Sequence[float]]  # a row for each item

_BINS = 10
_PERMUTATIONS = 9_999


def percent(hits: Iterable[bool]) -> float | None:
    counted = list(hits)
    return 100 * fmean(counted) if counted else None


def classification_scores(truth: Sequence[Hashable], predicted: Sequence[Hashable]) -> dict[str, float]:
    """Accuracy, and precision, recall and F1 averaged over the classes as scikit-learn's `macro` does."""
    pairs = list(zip(truth, predicted, strict=True))
    precisions, recalls, f1s = [], [], []
    for label in {*truth, *predicted}:
        hits = pairs.count((label, label))
        actual, guessed = (sum(pair[side] == label for pair in pairs) for side in (0, 1))
        precisions.append(hits / guessed if guessed else 0.0)
        recalls.append(hits / actual if actual else 0.0)
        f1s.append(2 * hits / (actual + guessed))
    return {
        "macro_f1": 100 * fmean(f1s),
        "macro_precision": 100 * fmean(precisions),
        "macro_recall": 100 * fmean(recalls),
        "accuracy": 100 * fmean(actual == guess for actual, guess in pairs),
    }


def kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    return float(cohen_kappa_score(first, second))


def retrieval_scores(correct: int, predicted: int, labelled: int) -> dict[str, float]:
    return {
        "precision": 100 * correct / max(predicted, 1),
        "recall": 100 * correct / max(labelled, 1),
        "f1": 200 * correct / max(predicted + labelled, 1),
    }


def mean_scores(runs: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: fmean(run[name] for run in runs) for name in runs[0]}


def reliability(truth: Sequence[bool], probabilities: Sequence[float]) -> Mapping[float, float]:
    """For each bin of probabilities, their mean and the share of its items that are true."""
    shares, means = calibration_curve(truth, probabilities, n_bins=_BINS)
    return dict(zip(means, shares, strict=True))


def calibration_error(truth: Sequence[bool], probabilities: Sequence[float]) -> float:
    """The expected calibration error, over bins of equal width."""
    gaps, _ = np.histogram(probabilities, _BINS, range=(0, 1), weights=np.subtract(truth, probabilities))
    return float(np.abs(gaps).sum() / len(truth))


def permutation_p(first: Counts, second: Counts, measure: Callable[[Totals], Totals]) -> float:
    """The two-sided paired permutation test, for a `measure` that is computed from counts summed over the items."""
    rows, other_rows = np.array(first, dtype=float), np.array(second, dtype=float)
    totals, other_totals = rows.sum(axis=0), other_rows.sum(axis=0)
    # Items that differ in the same way are swapped together, and their number follows a binomial distribution.
    differences, sizes = np.unique(other_rows - rows, axis=0, return_counts=True)
    swapped = np.random.default_rng(0).binomial(sizes, 0.5, (_PERMUTATIONS, len(sizes))) @ differences
    observed = abs(measure(totals) - measure(other_totals))
    permuted = abs(measure(totals + swapped) - measure(other_totals - swapped))
    return float((np.sum(permuted >= observed - 1e-9) + 1) / (_PERMUTATIONS + 1))


def mean_p(first: Iterable[float], second: Iterable[float]) -> float:
    """The test for a mean: of the scores of folds, or of whether each item is right."""
    return permutation_p([[each] for each in first], [[each] for each in second], lambda totals: totals[..., 0])


def f1(totals: Totals) -> Totals:
    """F1 from the counts (correct, predicted, labelled)."""
    score: Totals = 2 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)
    return score


def macro_f1_p(truth: Sequence[bool], first: Sequence[bool], second: Sequence[bool]) -> float:
    def counts(predicted: Sequence[bool]) -> Counts:
        pairs = zip(truth, predicted, strict=True)
        return [(yes and said, said, yes, not (yes or said), not said, not yes) for yes, said in pairs]

    return permutation_p(counts(first), counts(second), lambda totals: f1(totals[..., :3]) + f1(totals[..., 3:]))
