"""Check an edition: its files, the links between its entries, and its graph against the shapes."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import pyshacl
import rdflib
from rdflib.namespace import SH

from sentilemon.lexicon.model import Entry
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.writer import checksum
from sentilemon.ontology.dataset import graph_nodes
from sentilemon.ontology.mapping import entry_nodes
from sentilemon.ontology.terms import turtle, turtle_header
from sentilemon.ontology.vocabulary import SHAPES

_ENTRIES_A_GRAPH = 500
# What the shapes cannot tell apart: local IRIs, well-formed numbers between 0 and 1, and free text.
_INTERCHANGEABLE = re.compile(
    r'<(?:entry/|synset/|https?:)[^>#]*(?:#sense-\d+)?|\b0\.\d+\b|"(?:[^"\\]|\\.)+"(?=@)|(?<=senseKey )"[^"]+"'
)


class Finding(NamedTuple):
    code: str
    subject: str
    message: str


def validate(lexicon: Lexicon) -> Iterator[Finding]:
    for name, expected in lexicon.manifest.checksums.items():
        if checksum(lexicon.folder / name) != expected:
            yield Finding("checksum", name, "The file has changed since the edition was built.")
            return
    for entry in lexicon:
        for component in entry.components:
            if not lexicon.entry(component.entry):
                yield Finding("component-entry", entry.iri, f"The component {component.entry} has no entry.")
    shapes = rdflib.Graph().parse(SHAPES)
    entries = distinct_entries(lexicon)
    while batch := list(islice(entries, _ENTRIES_A_GRAPH)):
        yield from shape_findings(graph_of(lexicon, batch), shapes)


def distinct_entries(lexicon: Lexicon) -> Iterator[Entry]:
    """Enough entries to show every pattern of triples in the edition.

    pySHACL would need an hour for all of them. But the shapes look at a node and its neighbours only, and nearly
    every node differs from an earlier one in nothing that they test.
    """
    seen: set[str] = set()
    for entry in lexicon:
        patterns = {
            "\n".join(sorted(set(_INTERCHANGEABLE.sub("", "\n".join(statements)).split("\n"))))
            for _, statements in entry_nodes(entry)
        }
        if not patterns <= seen:
            seen |= patterns
            yield entry


def graph_of(lexicon: Lexicon, entries: Iterable[Entry]) -> rdflib.Graph:
    text = turtle_header(lexicon.base_iri) + turtle(graph_nodes(lexicon.manifest, entries))
    return rdflib.Graph().parse(data=text, format="turtle")


def shape_findings(graph: rdflib.Graph, shapes: rdflib.Graph) -> Iterator[Finding]:
    _, report, _ = pyshacl.validate(graph, shacl_graph=shapes, inplace=True)
    for result in report.subjects(SH.resultSeverity, SH.Violation):
        shape, subject, message = (
            str(report.value(result, name)) for name in (SH.sourceShape, SH.focusNode, SH.resultMessage)
        )
        yield Finding(shape.rpartition("#")[2], subject, message)
