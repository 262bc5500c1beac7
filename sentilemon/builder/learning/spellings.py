"""Match the words of a user's file to known ones that differ only in case, as "Deny" from a spreadsheet does."""

from collections.abc import Iterable

from msgspec.structs import replace

from sentilemon.lexicon.model import Word, lower_case
from sentilemon.lexicon.records import Record


def respelled(records: Iterable[Record], known: Iterable[Word]) -> list[Record]:
    """Each record as `known` spells it: exactly so, or else in the case variant with the fewest leading capitals."""
    exact = set(known)
    variants = {lower_case(word): word for word in sorted(word for word in exact if not word.lemma.islower())}

    def spelling(word: Word) -> Word:
        return next((each for each in (word, lower_case(word)) if each in exact), variants.get(lower_case(word), word))

    return [replace(record, lemma=spelling(record.word).lemma) for record in records]
