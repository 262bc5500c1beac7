"""Answer one query, in this process, from a store or from another endpoint."""

import contextlib
import io
from pathlib import Path
from typing import Any

import pyoxigraph
from msgspec.structs import replace
from pyoxigraph import NamedNode, QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat

from sentilemon.exports.store_statistics import Statistics
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql import guards
from sentilemon.server.sparql.absences import explain
from sentilemon.server.sparql.messages import GRAPH_TYPES, TABLE_TYPES, Answer, Query, Target
from sentilemon.server.sparql.planning.planner import Planner
from sentilemon.server.sparql.rebasing import rebased_query, rebased_result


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
        self._statistics = Statistics(Path(target.store)) if target.store else None
        # Plans are in the engine's own dialect, so another endpoint gets the query as it was written.
        self._planner = self._statistics and Planner(self._statistics, target.base_iri)

    def answer(self, query: Query) -> Answer:
        base_iri = self._target.base_iri
        address = query.base_iri or base_iri
        try:
            guards.check_nesting(query.text, self._target.limits)
            if query.asks_why_empty:
                hint = explain(query.text, lambda text: self._run(text, query), self._statistics, base_iri)
                return Answer("text/plain", hint.encode())
            result = self._evaluate(query)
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

    def _evaluate(self, query: Query) -> Any:
        # The statistics describe the store's default graph only.
        is_default = not (query.default_graphs or query.named_graphs)
        if self._planner and is_default and (plan := self._planner.planned(query.text)) != query.text:
            with contextlib.suppress(SyntaxError, RequestError):
                return self._run(plan, query)
        try:
            return self._run(query.text, query)
        except (SyntaxError, RequestError):
            guards.dry_run(query.text, self._target.base_iri)  # so that an error is placed in the text that was sent
            raise

    def _run(self, text: str, query: Query) -> Any:
        """Run a text in the query's place."""
        base_iri = self._target.base_iri
        if query.base_iri not in ("", base_iri):
            text = rebased_query(text, query.base_iri, base_iri)
        if self._store is None:
            from sentilemon.server.sparql import backend

            return backend.ask(str(self._target.backend), replace(query, text=text), base_iri)
        if guards.mentions_service(text):
            guards.dry_run(text, base_iri)
        dataset: dict[str, Any] = {}
        if query.default_graphs or query.named_graphs:
            graphs = {"default_graph": query.default_graphs, "named_graphs": query.named_graphs}
            dataset = {name: [*map(NamedNode, iris)] for name, iris in graphs.items()}
        return self._store.query(text, base_iri=base_iri, prefixes=PREFIXES, **dataset)
