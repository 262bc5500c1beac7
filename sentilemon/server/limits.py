"""Every limit of the server, declared once for the environment, the command line and the docs."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, get_type_hints

import msgspec
from msgspec import Meta, Struct

from sentilemon.errors import InputError
from sentilemon.server.problems import RequestError


def _above_zero(description: str) -> Meta:
    return Meta(gt=0, le=10**9, description=description)


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    request_bytes: Annotated[int, _above_zero("The size of a request's body")] = 8_000_000
    upload_seconds: Annotated[float, _above_zero("The time in which a request's body has to arrive")] = 120
    term_characters: Annotated[int, _above_zero("The length of a term to look up or search for")] = 1000
    batch_size: Annotated[int, _above_zero("The terms, texts or reconciliation queries in one request")] = 10_000
    text_characters: Annotated[int, _above_zero("The length of all texts to annotate in one request")] = 1_000_000
    query_characters: Annotated[int, _above_zero("The length of a SPARQL query")] = 1_000_000
    query_nesting: Annotated[int, _above_zero("The depth of brackets in a query")] = 100
    query_seconds: Annotated[float, _above_zero("A query's CPU time, and its wait for a worker")] = 30
    query_memory_mb: Annotated[int, _above_zero("The memory that a query may use")] = 512
    result_mb: Annotated[float, _above_zero("The size of a query's result")] = 100
    query_workers: Annotated[int, _above_zero("The queries that a server process runs at once")] = 4
    queue_length: Annotated[int, _above_zero("The costly requests that a server process holds at once")] = 24
    cache_mb: Annotated[int, Meta(ge=0, description="The query results that a server process keeps; 0 for none")] = 64
    requests_per_minute: Annotated[
        int, Meta(ge=0, description="The costly requests that one client may send to a server process; 0 for any")
    ] = 1200


def variable(name: str) -> str:
    return f"SENTILEMON_{name.upper()}"


def descriptions() -> dict[str, str]:
    hints = get_type_hints(Limits, include_extras=True)
    return {name: hints[name].__metadata__[0].description for name in Limits.__struct_fields__}


def read_limits(assignments: Iterable[str] = (), **defaults: float) -> Limits:
    """Limits from `NAME=VALUE` assignments, then the environment, then `defaults`, then the declared defaults."""
    values: dict[str, object] = dict(defaults)
    values |= {name: value for name in Limits.__struct_fields__ if (value := os.environ.get(variable(name)))}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"Bad limit {assignment!r}: write NAME=VALUE, such as query_seconds=60.")
        values[name.strip().lower().replace("-", "_")] = value
    try:
        return msgspec.convert(values, Limits, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"Bad limit: {error}. The limits are {', '.join(Limits.__struct_fields__)}.") from None


def past_limit(
    status: int, what: str, limits: Limits, name: str, retry_after: int | None = None, advice: str = ""
) -> RequestError:
    """The error for a request that goes past the limit `name`."""
    detail = f"{what}: the limit {name} is {getattr(limits, name):,.10g}. The setting {variable(name)} changes it."
    detail = f"{detail} {advice}".strip()
    headers = {"Retry-After": str(retry_after)} if retry_after else None
    return RequestError(status, f"limit-{name.replace('_', '-')}", detail, headers)


class Admission:
    """Decides whether a costly request may start, so that cheap ones always find a thread."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._held = 0
        self._minute = 0
        self._requests: Counter[str] = Counter()

    def of(self, client: str) -> "Admission":
        """Count a request of `client`. Hold the result, in a `with` statement, for as long as the work lasts."""
        if self._limits.requests_per_minute:
            minute, second = divmod(int(time.time()), 60)
            with self._lock:
                if minute != self._minute:
                    self._minute, self._requests = minute, Counter()
                self._requests[client] += 1
                if self._requests[client] > self._limits.requests_per_minute:
                    raise past_limit(429, "Too many requests", self._limits, "requests_per_minute", 60 - second)
        return self

    def __enter__(self) -> None:
        with self._lock:
            if self._held >= self._limits.queue_length:
                raise past_limit(503, "The server is busy", self._limits, "queue_length", retry_after=1)
            self._held += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._held -= 1
