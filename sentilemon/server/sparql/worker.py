"""A process that answers one query at a time, and dies when one takes too much time or memory."""

import contextlib
import io
import os
import resource
import signal
import sys
from pathlib import Path
from typing import Any

import msgspec
import pyoxigraph
from pyoxigraph import NamedNode, QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.limits import Limits
from sentilemon.server.problems import RequestError, past_limit
from sentilemon.server.sparql import guards
from sentilemon.server.sparql.messages import GRAPH_TYPES, TABLE_TYPES, Answer, Query, Reply, Target, receive, send

_BLOATED_BYTES = 200_000_000
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class _CappedBuffer(io.BytesIO):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._limits = limits

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self._limits.result_mb * 1e6:
            raise past_limit(413, "The result is too large (use LIMIT, or a dump)", self._limits, "result_mb")
        return super().write(data)


def _evaluate(query: Query, store: pyoxigraph.Store | None, target: Target) -> Any:
    guards.check_nesting(query.text, target.limits)
    default_graphs, named_graphs = ([*map(NamedNode, iris)] for iris in (query.default_graphs, query.named_graphs))
    if store is None:
        from sentilemon.server.sparql import backend

        return backend.ask(str(target.backend), query, target.base_iri)
    if guards.mentions_service(query.text):
        guards.rehearse(query.text, target.base_iri)
    dataset: dict[str, Any] = {}
    if default_graphs or named_graphs:
        dataset = {"default_graph": default_graphs, "named_graphs": named_graphs}
    return store.query(query.text, base_iri=target.base_iri, prefixes=PREFIXES, **dataset)


def _answer(query: Query, store: pyoxigraph.Store | None, target: Target) -> Answer:
    try:
        result = _evaluate(query, store, target)
        is_table = isinstance(result, QuerySolutions | QueryBoolean)
        media_type = query.table_type if is_table else query.graph_type
        if media_type is None:
            offered = ", ".join(TABLE_TYPES if is_table else GRAPH_TYPES)
            raise RequestError(406, "not-acceptable", f"The result of this query can be had as {offered}.")
        body = _CappedBuffer(target.limits)
        if is_table:
            result.serialize(body, QueryResultsFormat.from_media_type(media_type))
        else:
            pyoxigraph.serialize(result, body, RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
        return Answer(media_type, body.getvalue())
    except SyntaxError as error:
        raise guards.syntax_problem(query.text, error) from None
    except (RuntimeError, ValueError, OSError) as error:
        raise RequestError(400, "query-failed", f"The query cannot be answered: {error}") from None


def _confine(target: Target) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform != "linux":  # other systems do not enforce a limit on data
        return
    in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    with contextlib.suppress(ValueError):  # a lower limit is in force already
        allowed = in_use + target.limits.query_memory_mb * 1_000_000
        resource.setrlimit(resource.RLIMIT_DATA, (allowed, allowed))
    if not target.backend:
        # A second line of defence behind the guards, where the system has libseccomp.
        with contextlib.suppress(ImportError, RuntimeError, OSError):
            import pyseccomp

            rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
            rules.add_rule(pyseccomp.ERRNO(1), "socket")
            rules.load()


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


def main() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    target = msgspec.msgpack.decode(receive(requests), type=Target)
    encode, decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Query).decode
    try:
        store = pyoxigraph.Store.read_only(target.store) if target.store else None
    except (OSError, RuntimeError) as error:
        detail = f"The triple store is damaged ({error}). Delete the edition's folder `derived` to have it made again."
        return send(replies, encode(Reply(problem=(503, "damaged", detail))))
    _confine(target)
    bloated = _peak_memory() + _BLOATED_BYTES
    send(replies, encode(Reply()))
    while True:
        query = decode(receive(requests))
        # The alarm's default action ends the process, also inside the engine and after the server has gone.
        signal.setitimer(signal.ITIMER_REAL, target.limits.query_seconds)
        try:
            reply = Reply(_answer(query, store, target))
        except RequestError as error:
            reply = Reply(problem=(error.details.status, error.details.code, error.details.detail))
        signal.setitimer(signal.ITIMER_REAL, 0)
        reply.is_bloated = _peak_memory() > bloated
        send(replies, encode(reply))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, BrokenPipeError):
        os._exit(0)
    except MemoryError:
        os.abort()  # as the engine does
