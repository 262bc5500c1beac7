"""The terms that Sentilemon coins, and the shapes that its graphs meet."""

from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from sentilemon.ontology.terms import PREFIXES

VOCABULARY = Path(__file__).with_name("vocabulary.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")


class Term(NamedTuple):
    name: str
    kind: str  # Class, NamedIndividual, DatatypeProperty or ObjectProperty
    label: str
    definition: str


def terms() -> list[Term]:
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
