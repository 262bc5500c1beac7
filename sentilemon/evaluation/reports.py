"""What an evaluation returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Measure = float | int | str | bool | None


@dataclass(frozen=True)
class Result:
    """One row of one table. Scores run from 0 to 100."""

    experiment: str  # the table's title
    system: str  # the one that ships is named "default"
    subset: str
    n: int
    measures: Mapping[str, Measure]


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
