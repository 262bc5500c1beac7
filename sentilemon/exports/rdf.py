"""Turtle, and the syntaxes that pyoxigraph converts it to."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

import pyoxigraph
from pyoxigraph import RdfFormat

from sentilemon.exports.selection import Selection
from sentilemon.ontology.dataset import graph_nodes
from sentilemon.ontology.terms import PREFIXES, Node, turtle, turtle_header

_NODES_A_CHUNK = 2000


def selected_nodes(selection: Selection) -> Iterator[Node]:
    return graph_nodes(selection.lexicon.manifest, selection.entries())


def _chunks(nodes: Iterable[Node]) -> Iterator[str]:
    nodes = iter(nodes)
    while chunk := turtle(islice(nodes, _NODES_A_CHUNK)):
        yield chunk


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
