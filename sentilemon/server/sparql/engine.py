"""Answer one query, in this process, from a store or from another endpoint."""

import contextlib
import io
from functools import lru_cache
from typing import Any

import pyoxigraph
from msgspec.structs import replace
from pyoxigraph import NamedNode, QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql import guards
from sentilemon.server.sparql.messages import GRAPH_TYPES, TABLE_TYPES, Answer, Query, Target
from sentilemon.server.sparql.planner import planned
from sentilemon.server.sparql.rebasing import rebased_query, rebased_result

_COUNTS_KEPT = 1000


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.result_mb * 1e6:
        raise past_limit(413, "The result is too large (use LIMIT, or a dump)", limits, "result_mb")


class _CappedBuffer(io.BytesIO):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._limits = limits

    def write(self, data: Any) -> int:
        _check_size(self.tell() + len(data), self._limits)
        return super().write(data)


class Engine:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._store = pyoxigraph.Store.read_only(target.store) if target.store else None
        self._cached_count = lru_cache(_COUNTS_KEPT)(self._count)

    def answer(self, query: Query) -> Answer:
        base_iri = self._target.base_iri
        address = query.base_iri or base_iri
        try:
            guards.check_nesting(query.text, self._target.limits)
            result = self._evaluate(query) if address == base_iri else self._evaluate_rebased(query)
            is_table = isinstance(result, QuerySolutions | QueryBoolean)
            media_type = query.table_type if is_table else query.graph_type
            if media_type is None:
                offered = ", ".join(TABLE_TYPES if is_table else GRAPH_TYPES)
                raise RequestError(406, "not-acceptable", f"The result of this query can be had as {offered}.")
            body = _CappedBuffer(self._target.limits)
            if is_table:
                result.serialize(body, QueryResultsFormat.from_media_type(media_type))
            else:
                pyoxigraph.serialize(result, body, RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
            data = body.getvalue() if address == base_iri else rebased_result(body.getvalue(), address, base_iri)
            _check_size(len(data), self._target.limits)
            return Answer(media_type, data)
        except (RuntimeError, ValueError, OSError) as error:
            raise RequestError(400, "query-failed", f"The query cannot be answered: {error}") from None
        except SyntaxError as error:
            raise guards.syntax_problem(query.text, error) from None

    def _evaluate_rebased(self, query: Query) -> Any:
        text = rebased_query(query.text, query.base_iri, self._target.base_iri)
        try:
            return self._evaluate(replace(query, text=text))
        except (SyntaxError, RequestError):
            guards.dry_run(query.text, self._target.base_iri)  # so that an error quotes the text that was sent
            raise

    def _evaluate(self, query: Query) -> Any:
        dataset = {}
        if query.default_graphs or query.named_graphs:
            graphs = {"default_graph": query.default_graphs, "named_graphs": query.named_graphs}
            dataset = {name: [*map(NamedNode, iris)] for name, iris in graphs.items()}
        if self._store is None:
            from sentilemon.server.sparql import backend

            return backend.ask(str(self._target.backend), query, self._target.base_iri)
        # An error has to quote the text before planning.
        with contextlib.suppress(SyntaxError, RequestError):
            return self._run(planned(query.text, self._cached_count), **dataset)
        return self._run(query.text, **dataset)

    def _count(self, text: str) -> int:
        return int(next(self._run(text))[0].value)

    def _run(self, text: str, **dataset: Any) -> Any:
        assert self._store is not None
        if guards.mentions_service(text):
            guards.dry_run(text, self._target.base_iri)
        return self._store.query(text, base_iri=self._target.base_iri, prefixes=PREFIXES, **dataset)
