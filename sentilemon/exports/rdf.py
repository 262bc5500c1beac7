"""The graph: as Turtle, in the syntaxes that pyoxigraph converts that to, and counted."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import pyoxigraph
from msgspec import Struct
from pyoxigraph import RdfFormat

from sentilemon.exports.selection import Selection
from sentilemon.lexicon.reader import Lexicon
from sentilemon.ontology.dataset import graph_nodes
from sentilemon.ontology.mapping import LINK_TARGETS
from sentilemon.ontology.terms import PREFIXES, Node, turtle, turtle_header

_NODES_A_CHUNK = 2000


def selected_nodes(selection: Selection) -> Iterator[Node]:
    return graph_nodes(selection.lexicon.manifest, selection.entries())


def _chunks(nodes: Iterable[Node]) -> Iterator[str]:
    nodes = iter(nodes)
    while chunk := turtle(islice(nodes, _NODES_A_CHUNK)):
        yield chunk


class TurtleReader(io.RawIOBase):
    """A selection as a file of Turtle that is written as it is read, so that a loader can start at once."""

    def __init__(self, selection: Selection) -> None:
        self._texts = chain([turtle_header(selection.lexicon.base_iri)], _chunks(selected_nodes(selection)))
        self._chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        if not (size := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(self._texts, "").encode())
        return size or self._chunk.readinto(buffer)


def write_nodes(nodes: Iterable[Node], base_iri: str, syntax: RdfFormat, out: BinaryIO) -> None:
    header = turtle_header(base_iri)
    if syntax == RdfFormat.TURTLE:
        out.writelines(text.encode() for text in chain([header], _chunks(nodes)))
    else:
        triples = chain.from_iterable(pyoxigraph.parse(header + text, RdfFormat.TURTLE) for text in _chunks(nodes))
        pyoxigraph.serialize(triples, out, syntax, prefixes=PREFIXES)


def write_turtle(selection: Selection, out: BinaryIO) -> None:
    write_nodes(selected_nodes(selection), selection.lexicon.base_iri, RdfFormat.TURTLE, out)


def write_ntriples(selection: Selection, out: BinaryIO) -> None:
    write_nodes(selected_nodes(selection), selection.lexicon.base_iri, RdfFormat.N_TRIPLES, out)


def write_rdfxml(selection: Selection, out: BinaryIO) -> None:
    write_nodes(selected_nodes(selection), selection.lexicon.base_iri, RdfFormat.RDF_XML, out)


class Statistics(Struct):
    """Counts of an edition's graph, for its VoID description."""

    properties: dict[str, int]  # triples by prefixed name
    classes: dict[str, int]  # instances by prefixed name
    links: dict[str, int]  # by the namespace that they point into


def write_statistics(lexicon: Lexicon, path: Path) -> None:
    targets = {*filter(None, (lexicon.manifest.synset_links, *LINK_TARGETS))}
    properties: Counter[str] = Counter()
    classes: Counter[str] = Counter()
    links: Counter[str] = Counter()
    for _, statements in selected_nodes(Selection(lexicon)):
        for statement in set(statements):
            predicate, _, term = statement.partition(" ")
            properties[predicate] += 1
            if predicate == "a":
                classes[term] += 1
            elif predicate == "skos:exactMatch":
                links[min((target for target in targets if term.startswith(target, 1)), key=len)] += 1
    properties["rdf:type"] = properties.pop("a")
    path.write_bytes(msgspec.json.encode(Statistics(properties, classes, links), order="sorted"))
