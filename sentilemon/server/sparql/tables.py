"""Read an answer back as rows, for a page or a terminal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyoxigraph
from pyoxigraph import Literal, NamedNode, QueryBoolean, QueryResultsFormat, RdfFormat

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.messages import Answer


class Cell(NamedTuple):
    text: str
    iri: str | None = None


def as_table(answer: Answer, base_iri: str) -> tuple[list[str], Iterator[list[Cell]]]:
    """The column names and the rows. IRIs are shortened by the prefixes and the base."""
    shortenings = {base_iri: "", **{iri: f"{name}:" for name, iri in PREFIXES.items()}}

    def cell(term: object) -> Cell:
        if isinstance(term, NamedNode):
            start = next((start for start in shortenings if term.value.startswith(start)), "")
            return Cell(shortenings.get(start, "") + term.value.removeprefix(start) or term.value, term.value)
        return Cell(term.value if isinstance(term, Literal) else "" if term is None else str(term))

    def rows(terms: Iterable[Iterable[object]]) -> Iterator[list[Cell]]:
        return ([cell(term) for term in row] for row in terms)

    if results_format := QueryResultsFormat.from_media_type(answer.media_type):
        results = pyoxigraph.parse_query_results(answer.body, results_format)
        if isinstance(results, QueryBoolean):
            return ["answer"], iter([[Cell("true" if results else "false")]])
        return [variable.value for variable in results.variables], rows(results)
    quads = pyoxigraph.parse(answer.body, RdfFormat.from_media_type(answer.media_type))
    return ["subject", "predicate", "object"], rows(quad.triple for quad in quads)
