"""What the pool and its workers tell each other."""

import struct
from typing import IO

from msgspec import Struct

from sentilemon.server.limits import Limits
from sentilemon.server.problems import ProblemDetails

TABLE_TYPES = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
)
GRAPH_TYPES = ("text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json")
# By name, the media type for a table and that for a graph.
FORMAT_NAMES: dict[str, tuple[str | None, str | None]] = {
    "json": (TABLE_TYPES[0], GRAPH_TYPES[3]),
    "xml": (TABLE_TYPES[1], GRAPH_TYPES[2]),
    "csv": (TABLE_TYPES[2], None),
    "tsv": (TABLE_TYPES[3], None),
    "turtle": (None, GRAPH_TYPES[0]),
    "ntriples": (None, GRAPH_TYPES[1]),
    "rdfxml": (None, GRAPH_TYPES[2]),
    "jsonld": (None, GRAPH_TYPES[3]),
}
EXTENSIONS = dict(
    zip((*TABLE_TYPES, *GRAPH_TYPES), ("json", "xml", "csv", "tsv", "ttl", "nt", "rdf", "jsonld"), strict=True)
)

# A worker yields to all other work, so on a busy machine a query gets this many times its CPU time to finish in.
CLOCK_ALLOWANCE = 4
LENGTH = struct.Struct("<Q")  # in front of each message


class Target(Struct):
    """What a worker queries: the folder of a store, or else the URL of another endpoint."""

    store: str | None
    backend: str | None
    base_iri: str
    limits: Limits

    @property
    def clock_seconds(self) -> float:
        """How long a query may take by the clock, which is all that is known of another endpoint's work."""
        return self.limits.query_seconds * (1 if self.backend else CLOCK_ALLOWANCE)


class Query(Struct, frozen=True, array_like=True):
    text: str
    table_type: str | None = TABLE_TYPES[0]  # for SELECT and ASK; None if the client accepts none
    graph_type: str | None = GRAPH_TYPES[0]  # for CONSTRUCT and DESCRIBE
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    base_iri: str = ""  # the one that the client sees, which may be its address and not the store's base
    asks_why_empty: bool = False  # the answer is then a hint in plain text, and the query is not run


class Answer(Struct, array_like=True):
    media_type: str
    body: bytes


class Reply(Struct, array_like=True):
    answer: Answer | None = None
    problem: ProblemDetails | None = None
    has_grown: bool = False  # the worker keeps the memory that it took, so it should be replaced


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(LENGTH.pack(len(message)))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError if the other side has ended."""
    header = pipe.read(LENGTH.size)
    if len(header) == LENGTH.size:
        (length,) = LENGTH.unpack(header)
        if len(message := pipe.read(length)) == length:
            return message
    raise EOFError
