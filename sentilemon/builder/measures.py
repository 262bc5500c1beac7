"""Calibration, significance and ranking measures for the experiments."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
from scipy.stats import t as student
from sklearn.calibration import calibration_curve

from sentilemon.builder.results import Measure, classification_scores

_BINS = 10


def mean_scores(truth: Sequence[Hashable], runs: Iterable[Sequence[Hashable]]) -> dict[str, Measure]:
    scores = [classification_scores(truth, predicted) for predicted in runs]
    return {name: fmean(each[name] for each in scores) for name in scores[0]}


def percentage(hits: Sequence[bool]) -> float | None:
    return 100 * fmean(hits) if hits else None


def reliability(truth: Sequence[bool], probabilities: Sequence[float]) -> Mapping[float, float]:
    """For each bin of probabilities, their mean and the share of its words that shift."""
    shares, means = calibration_curve(truth, probabilities, n_bins=_BINS)
    return dict(zip(means, shares, strict=True))


def calibration_error(truth: Sequence[bool], probabilities: Sequence[float]) -> float:
    """The expected calibration error, over bins of equal width."""
    gaps, _ = np.histogram(probabilities, _BINS, range=(0, 1), weights=np.subtract(truth, probabilities))
    return float(np.abs(gaps).sum() / len(truth))


def paired_p_value(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """The two-sided paired t-test. Unlike SciPy's, it takes two systems that differ alike in every fold."""
    differences = np.subtract(ours, theirs)
    error = differences.std(ddof=1) / np.sqrt(len(differences))
    if not error:
        return float(not differences.any())
    return float(2 * student.sf(abs(differences.mean()) / error, len(differences) - 1))
