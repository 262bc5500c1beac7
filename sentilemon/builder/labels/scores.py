"""Where `bootstrap` leaves its predictions."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from sentilemon.home import home, replacing
from sentilemon.lexicon.model import Attribute
from sentilemon.lexicon.records import Record, read_records
from sentilemon.lexicon.spreadsheet import cell


def scores_path(attribute: Attribute) -> Path:
    """The file that the next `build` reads the user's own predictions from."""
    return home() / "scores" / f"{attribute}s.jsonl.xz"


def own_scores(attribute: Attribute) -> Iterator[Record]:
    path = scores_path(attribute)
    return read_records(path) if path.exists() else iter(())


def write_score_table(path: Path, records: Sequence[Record], attribute: Attribute) -> None:
    """The CSV of `bootstrap --out`. It names languages only if it would otherwise read back wrongly, as English."""
    languages = any(record.language != "en" for record in records)
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["lemma", "pos", attribute, "probability", *["language"] * languages])
        table.writerows(
            map(cell, (record.lemma, record.pos, each.value, each.probability, *[record.language] * languages))
            for record in records
            for each in record.assertions
            if each.attribute is attribute
        )
