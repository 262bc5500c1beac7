"""Percentages that stay undefined where there is nothing to count."""

from collections.abc import Iterable
from statistics import fmean


def percent(hits: Iterable[bool]) -> float | None:
    counted = list(hits)
    return 100 * fmean(counted) if counted else None


def retrieval_scores(correct: int, predicted: int, labelled: int) -> dict[str, float]:
    return {
        "precision": 100 * correct / max(predicted, 1),
        "recall": 100 * correct / max(labelled, 1),
        "f1": 200 * correct / max(predicted + labelled, 1),
    }
