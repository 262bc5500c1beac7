"""The file that says what an edition is."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from sentilemon.errors import EditionError
from sentilemon.lexicon.records import Source

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
DATABASE = "lexicon.sqlite"
DEFAULT_BASE_IRI = "http://localhost:8000/"
DEFAULT_LICENCE = "https://creativecommons.org/licenses/by/4.0/"
WORDNET_31_SYNSETS = "http://wordnet-rdf.princeton.edu/id/"
STARTER_NOTICE = (
    "This is the starter edition: no label in it is human, and it misses some shifters. "
    "`sentilemon build` makes the full one."
)


class Imprint(Struct, frozen=True, kw_only=True):
    """What the publisher decides about an edition."""

    kind: Literal["starter", "full", "custom"]
    title: str = "Sentilemon"
    base_iri: str = DEFAULT_BASE_IRI
    licence: str = DEFAULT_LICENCE
    synset_links: str | None = WORDNET_31_SYNSETS  # followed by a synset's id, gives its IRI elsewhere
    sources: tuple[Source, ...] = ()

    @property
    def has_own_base_iri(self) -> bool:
        """If not, a server gives its entries the address at which it is reached."""
        return self.base_iri != DEFAULT_BASE_IRI


class Manifest(Imprint, frozen=True, kw_only=True):
    format_version: int
    content_hash: str
    created: str
    languages: dict[str, int]
    counts: dict[str, int]
    checksums: dict[str, str]

    @property
    def version(self) -> str:
        return f"{self.kind}-{self.content_hash[:12]}"


class _Versioned(Struct):
    format_version: int


def read_manifest(folder: Path) -> Manifest:
    try:
        text = (folder / MANIFEST).read_bytes()
        version = msgspec.json.decode(text, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise EditionError(
                f"The edition in {folder} has format {version}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade Sentilemon."
            )
        return msgspec.json.decode(text, type=Manifest)
    except (FileNotFoundError, NotADirectoryError):
        raise EditionError(f"{folder} is not an edition: it has no {MANIFEST}. `sentilemon build` makes one.") from None
    except msgspec.DecodeError as error:
        raise damaged(folder, error) from error


def damaged(folder: Path, cause: object) -> EditionError:
    return EditionError(
        f"The edition in {folder} is damaged ({cause}). `sentilemon build` writes it anew; a starter edition "
        "comes back by itself once that folder is deleted."
    )
