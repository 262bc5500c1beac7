"""The words that the latest `bootstrap` learnt from. They get scores too, but `review` need not ask about them."""

from collections.abc import Iterable
from pathlib import Path

from sentilemon.builder.labels.scores import scores_path
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record, read_records, write_records


def _path(attribute: Attribute) -> Path:
    return scores_path(attribute).with_name(f"{attribute}s-trained-on.jsonl.xz")


def note_training_words(attribute: Attribute, words: Iterable[Word]) -> None:
    """Call this before writing the scores, which is what makes an open review page read both again."""
    write_records(_path(attribute), (Record(*word) for word in words))


def training_words(attribute: Attribute) -> set[Word]:
    return {record.word for record in read_records(_path(attribute))} if _path(attribute).exists() else set()
