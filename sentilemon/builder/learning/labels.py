"""The package's own labels, word by word, as the models learn from them."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec.structs import replace

from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record


@cache
def package_records() -> Mapping[Word, Record]:
    """All label files' rows for a word as one record, whose `value` is the one that an edition takes."""
    merged: dict[Word, Record] = {}
    for record in shipped.labels():
        usual = tuple(label for sense in record.senses if sense.usual for label in sense.assertions)
        earlier = merged.get(record.word) or Record(*record.word)
        merged[record.word] = replace(
            earlier,
            assertions=earlier.assertions + record.assertions + usual,
            senses=earlier.senses + record.senses,
            definition=earlier.definition or record.definition,
        )
    return merged


def values(records: Iterable[Record], attribute: Attribute) -> dict[Word, str]:
    return {record.word: str(value) for record in records if (value := record.value(attribute)) is not None}


def strength_labels(records: Iterable[Record]) -> dict[Word, str]:
    """Each polar word's strength in tenths and without its sign, which is the polarity's."""
    sizes = {word: abs(float(value)) for word, value in values(records, Attribute.STRENGTH).items()}
    return {word: f"{max(size, 0.1):.1f}" for word, size in sizes.items() if size}
