import numpy as np
import pytest
from scipy.stats import binomtest, permutation_test

from sentilemon.evaluation.metrics import calibration_error, macro_f1_p, mean_p


def test_the_calibration_error():
    assert calibration_error([True, False, False, False], [0.25] * 4) == 0
    assert calibration_error([True, True, False, False], [0.95, 0.95, 0.95, 0.05]) == pytest.approx(0.9 / 4)


def test_the_permutation_test_of_folds_agrees_with_scipys_exact_one():
    ours, theirs = [3, 5, 4, 9, 7.5, 2], [1, 4, 4, 5, 8, 1.5]
    exact = permutation_test((ours, theirs), lambda a, b: np.mean(a - b), permutation_type="samples").pvalue
    assert mean_p(ours, theirs) == pytest.approx(exact, abs=0.01)
    assert mean_p([1, 2], [1, 2]) == 1


def test_the_permutation_test_of_accuracy_agrees_with_the_exact_sign_test():
    first = [True] * 20 + [False] * 9 + [True] * 71
    second = [False] * 20 + [True] * 80
    assert mean_p(first, second) == pytest.approx(binomtest(20, 29).pvalue, abs=0.01)


def test_only_a_real_difference_in_macro_f1_is_significant():
    truth = [True] * 30 + [False] * 70
    one_miss = [False, *truth[1:]]
    assert macro_f1_p(truth, truth, truth) == 1
    assert macro_f1_p(truth, truth, one_miss) == 1
    assert macro_f1_p(truth, truth, [False] * 100) < 0.001
