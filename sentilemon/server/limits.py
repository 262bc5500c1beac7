"""Every limit of the server, declared once for the environment, the command line and the docs."""

import os
from collections.abc import Iterable
from typing import Annotated, get_type_hints

import msgspec
from msgspec import Meta, Struct

from sentilemon.errors import InputError


def _above_zero(description: str) -> Meta:
    return Meta(gt=0, le=10**9, description=description)


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    request_bytes: Annotated[int, _above_zero("The size of a request's body")] = 8_000_000
    term_characters: Annotated[int, _above_zero("The length of a term to look up or search for")] = 1000
    batch_size: Annotated[int, _above_zero("The terms, texts or reconciliation queries in one request")] = 10_000
    text_characters: Annotated[int, _above_zero("The length of all texts to annotate in one request")] = 1_000_000
    query_characters: Annotated[int, _above_zero("The length of a SPARQL query")] = 1_000_000
    query_nesting: Annotated[int, _above_zero("The depth of brackets in a query")] = 100
    query_seconds: Annotated[float, _above_zero("The time that a query may run, and may wait for a worker")] = 30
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
