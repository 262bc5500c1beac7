"""An edition as a whole graph: its credits, its entries and their synsets."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from sentilemon.lexicon.manifest import Manifest
from sentilemon.lexicon.model import Attribute, Entry, Evidence, Polarity
from sentilemon.ontology import mapping
from sentilemon.ontology.terms import PREFIXES, Node, literal

DATASET = "<dataset>"


def credit_nodes(manifest: Manifest) -> Iterator[Node]:
    """The dataset with its licence and sources, and the nodes that entries share."""
    lexicons = [mapping.lexicon_iri(language) for language in manifest.languages]
    about = [
        "a void:Dataset",
        "a dcat:Dataset",
        f"dcterms:title {literal(manifest.title)}",
        f"dcterms:license <{manifest.licence}>",
        f"dcat:version {literal(manifest.version)}",
        *(f"dcterms:source {mapping.source_iri(source.id)}" for source in manifest.sources),
        *(f"void:subset {lexicon}" for lexicon in lexicons),
    ]
    yield DATASET, about
    for source in manifest.sources:
        about = [
            "a prov:Entity",
            f"dcterms:title {literal(source.title)}",
            f"dcterms:bibliographicCitation {literal(source.credit)}",
            f"dcterms:rights {literal(source.licence)}",
            *([f"rdfs:seeAlso <{source.url}>"] if source.url else []),
            *(f"sl:predicts {name}" for name in _predicted_properties(source.id)),
        ]
        yield mapping.source_iri(source.id), about
        if Attribute.POLARITY in mapping.bulk_attributes(source.id):
            for polarity in Polarity:
                opinion = mapping.opinion_statements(polarity, Evidence.PREDICTED)
                origin = f"prov:wasDerivedFrom {mapping.source_iri(source.id)}"
                yield mapping.predicted_opinion_iri(source.id, polarity), [*opinion, origin]
    if manifest.counts.get("senses"):
        title = literal("The sense-tagged texts in which the wordnet counted each sense", "en")
        yield mapping.SENSE_COUNTS, ["a prov:Entity", f"dcterms:title {title}"]
    catalogue = f"lime:linguisticCatalog <{PREFIXES['lexinfo'].rstrip('#')}>"
    for lexicon, language in zip(lexicons, manifest.languages, strict=True):
        yield lexicon, ["a lime:Lexicon", f"lime:language {literal(language)}", catalogue]


def _predicted_properties(source_id: str) -> list[str]:
    tables = (mapping.PROPERTIES, mapping.SENSE_PROPERTIES)
    return sorted({table[name] for name in mapping.bulk_attributes(source_id) for table in tables if name in table})


def lexical_nodes(manifest: Manifest, entries: Iterable[Entry]) -> Iterator[Node]:
    """The entries, and each of their synsets once."""
    # The synsets already written are kept in a temporary database, so that memory does not grow with them.
    with closing(sqlite3.connect("")) as written:
        written.execute("CREATE TABLE synsets (id PRIMARY KEY) WITHOUT ROWID")
        for entry in entries:
            yield from mapping.entry_nodes(entry)
            for sense in entry.senses:
                if written.execute("INSERT OR IGNORE INTO synsets VALUES (?)", (sense.synset,)).rowcount:
                    yield mapping.synset_node(sense, entry.language, manifest.synset_links)


def graph_nodes(manifest: Manifest, entries: Iterable[Entry]) -> Iterator[Node]:
    yield from credit_nodes(manifest)
    yield from lexical_nodes(manifest, entries)
