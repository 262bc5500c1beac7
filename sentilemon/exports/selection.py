"""The entries that a dump holds."""

from collections.abc import Iterator
from typing import NamedTuple

from sentilemon.lexicon.model import Entry
from sentilemon.lexicon.reader import Lexicon

EVERYTHING = "true"
SHIFTERS_AND_VIEWS = "shifter OR view IS NOT NULL"


class Selection(NamedTuple):
    lexicon: Lexicon
    condition: str = EVERYTHING  # SQL, on the edition's `entries` table
    parameters: tuple[object, ...] = ()

    def entries(self) -> Iterator[Entry]:
        return self.lexicon.entries(self.condition, self.parameters)

    def documents(self) -> Iterator[bytes]:
        return self.lexicon.documents(self.condition, self.parameters)
