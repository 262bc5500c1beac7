"""Namespaces, the terms that Sentilemon coins, and RDF terms written as Turtle.

The mapping makes millions of triples, so they are plain strings. IRIs are prefixed names or relative to the base.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec
import pyoxigraph

VOCABULARY = Path(__file__).with_name("vocabulary.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")

PREFIXES = {
    "sl": "https://w3id.org/sentilemon/ns#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "decomp": "http://www.w3.org/ns/lemon/decomp#",
    "synsem": "http://www.w3.org/ns/lemon/synsem#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "frac": "http://www.w3.org/ns/lemon/frac#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "marl": "http://www.gsi.upm.es/ontologies/marl/ns#",
    "prov": "http://www.w3.org/ns/prov#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "void": "http://rdfs.org/ns/void#",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "ili": "http://globalwordnet.org/ili/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

# A subject and its statements, each a predicate, a space and an object: ("<x>", ["a ontolex:Form"]).
Node = tuple[str, list[str]]

_encode = msgspec.json.Encoder().encode


def literal(text: str, language: str | None = None) -> str:
    quoted = _encode(text).decode()  # every JSON escape is also a Turtle escape
    return f"{quoted}@{language}" if language else quoted


def decimal(number: float) -> str:
    return repr(round(number, 4) + 0.0)  # four places never need an exponent, and the sum drops a minus from zero


def turtle_header(base_iri: str) -> str:
    return f"@base <{base_iri}> .\n" + "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())


def turtle(nodes: Iterable[Node]) -> str:
    """The nodes as Turtle, to follow `turtle_header`."""
    between = " ;\n  "
    return "".join([f"\n{subject} {between.join(statements)} .\n" for subject, statements in nodes])


class Term(NamedTuple):
    name: str
    kind: str  # Class, NamedIndividual, DatatypeProperty or ObjectProperty
    label: str
    definition: str


def coined_terms() -> list[Term]:
    store = pyoxigraph.Store()
    store.load(path=VOCABULARY)
    rows = store.query(
        """SELECT (STRAFTER(STR(?term), "#") AS ?name) (STRAFTER(STR(?type), "#") AS ?kind) ?label ?definition {
            ?term a ?type ; rdfs:label ?label ; skos:definition ?definition .
            FILTER (STRSTARTS(STR(?term), STR(sl:)) && STRSTARTS(STR(?type), STR(owl:)))
        } ORDER BY ?term""",
        prefixes=PREFIXES,
    )
    assert isinstance(rows, pyoxigraph.QuerySolutions)
    return [Term(*(row[field].value for field in Term._fields)) for row in rows]
