"""What a dump holds: its entries, and the licence and credits that go with them."""

from collections.abc import Iterator
from typing import NamedTuple

from sentilemon.lexicon.manifest import Manifest
from sentilemon.lexicon.model import Entry
from sentilemon.lexicon.reader import Lexicon

EVERYTHING = "true"
SHIFTERS_AND_VIEWS = "shifter OR view IS NOT NULL"


class Selection(NamedTuple):
    lexicon: Lexicon
    condition: str = EVERYTHING  # SQL, on the edition's `entries` table
    parameters: tuple[object, ...] = ()

    def in_language(self, language: str) -> "Selection":
        return Selection(self.lexicon, f"({self.condition}) AND language = ?", (*self.parameters, language))

    def entries(self) -> Iterator[Entry]:
        return self.lexicon.entries(self.condition, self.parameters)

    def documents(self) -> Iterator[bytes]:
        return self.lexicon.documents(self.condition, self.parameters)


def credits(lexicon: Lexicon) -> dict[str, object]:
    manifest = lexicon.manifest
    return {
        "title": manifest.title,
        "version": manifest.version,
        "base_iri": lexicon.base_iri,
        "licence": manifest.licence,
        "credits": manifest.sources,
    }


def credits_text(manifest: Manifest) -> str:
    """For the formats that have no place for them."""
    sources = (
        "\n  ".join(filter(None, (f"{source.title} [{source.id}]", source.credit, source.licence, source.url)))
        for source in manifest.sources
    )
    return "\n\n".join([f"{manifest.title}, edition {manifest.version}\nLicence: {manifest.licence}", *sources]) + "\n"
