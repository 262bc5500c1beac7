"""Answers to queries: a cache of recent ones, and reading one as rows for a page or a terminal."""

import re
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyoxigraph
from pyoxigraph import Literal, NamedNode, QueryBoolean, QueryResultsFormat, RdfFormat

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.messages import Answer, Query

_VOLATILE_CALL = re.compile(r"(rand|now|uuid|bnode)\s*[(#]", re.IGNORECASE)
_OVERHEAD_BYTES = 400


def _cost(query: Query, answer: Answer) -> int:
    names = (query.text, query.base_iri, *query.default_graphs, *query.named_graphs)
    return sum(map(len, names)) + len(answer.body) + _OVERHEAD_BYTES


class AnswerCache:
    """An edition never changes, so no answer goes stale. Only the event loop uses the cache, so it has no lock."""

    def __init__(self, megabytes: int) -> None:
        self._capacity = megabytes * 1_000_000
        self._used = 0
        self._answers: OrderedDict[Query, Answer] = OrderedDict()

    def get(self, query: Query) -> Answer | None:
        if answer := self._answers.get(query):
            self._answers.move_to_end(query)
        return answer

    def put(self, query: Query, answer: Answer) -> None:
        cost = _cost(query, answer)
        if cost > self._capacity / 8 or _VOLATILE_CALL.search(query.text):
            return
        if self._answers.setdefault(query, answer) is answer:
            self._used += cost
        while self._used > self._capacity:
            self._used -= _cost(*self._answers.popitem(last=False))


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
