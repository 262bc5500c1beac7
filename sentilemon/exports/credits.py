"""The licence and credits that go with every dump."""

from sentilemon.lexicon.manifest import Manifest
from sentilemon.lexicon.reader import Lexicon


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
