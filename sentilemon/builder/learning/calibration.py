"""From scores to probabilities, and from probabilities to yes or no."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.learning.kernels import Floats

_SCORE_SCALE = 10  # frees the score's weight from the penalty that holds back the other features


class Calibration:
    """Logistic regression on rows that start with a score which is near 0 for no and near 1 for yes."""

    def __init__(self, features: Floats, truth: ArrayLike) -> None:
        # Two imagined examples, a clear no and a clear yes, keep a handful of seeds from turning the scale over.
        anchors = np.zeros((2, features.shape[1]))
        anchors[1, 0] = 1
        self._model = LogisticRegression(max_iter=500)
        self._model.fit(_scaled(np.vstack([features, anchors])), np.append(truth, [False, True]))

    def probabilities(self, features: Floats) -> Floats:
        return np.asarray(self._model.predict_proba(_scaled(features))[:, 1])


def _scaled(features: Floats) -> Floats:
    return np.column_stack([_SCORE_SCALE * features[:, 0], features[:, 1:]])


def best_threshold(probabilities: Floats) -> float:
    """The threshold with the best macro-F1 to be expected of calibrated probabilities.

    It varies far less from sample to sample than the one that does best on the labels.
    """
    ranked = np.sort(probabilities)[::-1]
    total, shifters = len(ranked), ranked.sum()
    accepted, hits = np.arange(1, total), ranked.cumsum()[:-1]
    rejected, rightly_rejected = total - accepted, total - accepted - (shifters - hits)
    best = np.argmax(hits / (accepted + shifters) + rightly_rejected / (rejected + total - shifters))
    return float(ranked[best : best + 2].mean())
