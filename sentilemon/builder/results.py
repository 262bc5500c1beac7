"""What an evaluation returns, and the measures that all evaluations share."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

Measure = float | int | str | bool | None


@dataclass(frozen=True)
class Result:
    """One row of one table. Scores run from 0 to 100."""

    experiment: str  # the table's title
    system: str  # the one that ships is named "default"
    subset: str
    n: int
    measures: dict[str, Measure]


@dataclass
class Report:
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, and how to read the figures

    def as_dict(self) -> dict[str, object]:
        """The shape of `evaluate --json`. Every row has `macro_f1`, null where it does not apply."""
        rows = [
            {"experiment": row.experiment, "system": row.system, "subset": row.subset, "n": row.n, "macro_f1": None}
            | {name: round(value, 4) if isinstance(value, float) else value for name, value in row.measures.items()}
            for row in self.results
        ]
        return {"results": rows, "notes": self.notes}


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
