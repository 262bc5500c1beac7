"""Where `bootstrap` leaves its predictions, and the words that it learnt them from."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sentilemon.exports.table import cell
from sentilemon.home import home, replacing
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record, read_records, write_records


def scores_path(attribute: Attribute) -> Path:
    """The file that the next `build` reads the user's own predictions from."""
    return home() / "scores" / f"{attribute}s.jsonl.xz"


def own_scores(attribute: Attribute) -> Iterator[Record]:
    path = scores_path(attribute)
    return read_records(path) if path.exists() else iter(())


def _training_path(attribute: Attribute) -> Path:
    return scores_path(attribute).with_name(f"{attribute}s-trained-on.jsonl.xz")


def note_training_words(attribute: Attribute, words: Iterable[Word]) -> None:
    """Call this before writing the scores, since an open review page reads both again when the scores change."""
    write_records(_training_path(attribute), (Record(*word) for word in words))


def training_words(attribute: Attribute) -> set[Word]:
    """They get scores too, but `review` need not ask about them."""
    path = _training_path(attribute)
    return {record.word for record in read_records(path)} if path.exists() else set()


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
