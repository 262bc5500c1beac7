"""What the service says about itself in RDF: VoID, DCAT, lime and the SPARQL service description."""

from collections.abc import Iterator

from pyoxigraph import QueryResultsFormat, RdfFormat

from sentilemon.exports.derived import DUMPS
from sentilemon.exports.rdf import Statistics
from sentilemon.lexicon.manifest import Manifest
from sentilemon.ontology.dataset import DATASET, credit_nodes
from sentilemon.ontology.mapping import lexicon_iri
from sentilemon.ontology.terms import PREFIXES, Node, literal
from sentilemon.server.sparql.messages import GRAPH_TYPES, TABLE_TYPES

_MEDIA_TYPES = "https://www.iana.org/assignments/media-types/"
_VOCABULARIES = ("sl", "ontolex", "decomp", "synsem", "lime", "lexinfo", "frac", "wn", "marl", "prov", "skos")


def dataset_nodes(manifest: Manifest, base_iri: str, statistics: Statistics) -> Iterator[Node]:
    yield from credit_nodes(manifest)
    about = [
        f'dcterms:issued "{manifest.created}"^^xsd:dateTime',
        f"void:triples {sum(statistics.properties.values())}",
        f"void:entities {manifest.counts['entries']}",
        f"void:classes {len(statistics.classes)}",
        f"void:properties {len(statistics.properties)}",
        f"void:uriSpace {literal(base_iri)}",
        "void:sparqlEndpoint <sparql>",
        "dcat:landingPage <>",
        *(f"void:vocabulary <{PREFIXES[name]}>" for name in _VOCABULARIES),
    ]
    for relation, name, statements in (*_partitions(statistics), *_distributions(manifest)):
        about.append(f"{relation} <dataset#{name}>")
        yield f"<dataset#{name}>", statements
    about += (f"void:dataDump <dumps/{name}>" for name, dump in DUMPS.items() if dump.is_whole_graph)
    yield DATASET, about
    for language, entries in manifest.languages.items():
        yield lexicon_iri(language), [f"lime:lexicalEntries {entries}"]
    yield from service_nodes()


def _partitions(statistics: Statistics) -> Iterator[tuple[str, str, list[str]]]:
    for name, count in statistics.classes.items():
        yield "void:classPartition", f"class-{name.replace(':', '-')}", [f"void:class {name}", f"void:entities {count}"]
    for name, count in statistics.properties.items():
        yield (
            "void:propertyPartition",
            f"property-{name.replace(':', '-')}",
            [f"void:property {name}", f"void:triples {count}"],
        )
    for number, (namespace, count) in enumerate(statistics.links.items(), 1):
        ends = [f"void:subjectsTarget {DATASET}", f"void:objectsTarget <{namespace}>"]
        about = ["a void:Linkset", "void:linkPredicate skos:exactMatch", *ends, f"void:triples {count}"]
        yield "void:subset", f"linkset-{number}", about


def _distributions(manifest: Manifest) -> Iterator[tuple[str, str, list[str]]]:
    for name, dump in DUMPS.items():
        about = [
            "a dcat:Distribution",
            f"dcterms:title {literal(dump.title, 'en')}",
            f"dcterms:license <{manifest.licence}>",
            f"dcat:downloadURL <dumps/{name}>",
            f"dcat:mediaType <{_MEDIA_TYPES}{dump.format.media_type}>",
            *([f"dcat:compressFormat <{_MEDIA_TYPES}application/gzip>"] if name.endswith(".gz") else []),
        ]
        yield "dcat:distribution", name, about


def service_nodes() -> Iterator[Node]:
    formats = [*map(QueryResultsFormat.from_media_type, TABLE_TYPES), *map(RdfFormat.from_media_type, GRAPH_TYPES)]
    about = [
        "a sd:Service",
        "a dcat:DataService",
        "sd:endpoint <sparql>",
        "dcat:endpointURL <sparql>",
        f"dcat:servesDataset {DATASET}",
        "sd:supportedLanguage sd:SPARQL11Query",
        "sd:defaultDataset <sparql#dataset>",
        *(f"sd:resultFormat <{each.iri}>" for each in formats if each),
    ]
    yield "<sparql>", about
    yield "<sparql#dataset>", ["a sd:Dataset", f"sd:defaultGraph {DATASET}"]


def schema_org_dataset(manifest: Manifest, base_iri: str) -> dict[str, object]:
    """The markup that data set search engines read."""
    return {
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "@id": f"{base_iri}dataset",
        "name": manifest.title,
        "description": "A linked-data lexicon of polarity shifters and of the sentiment views of words and idioms.",
        "url": base_iri,
        "version": manifest.version,
        "license": manifest.licence,
        "inLanguage": list(manifest.languages),
        "citation": [f"{source.title}. {source.credit}" for source in manifest.sources],
        "distribution": [
            {"@type": "DataDownload", "encodingFormat": dump.format.media_type, "contentUrl": f"{base_iri}dumps/{name}"}
            for name, dump in DUMPS.items()
        ],
    }
