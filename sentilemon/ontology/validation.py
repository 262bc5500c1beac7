"""Check an edition: its files, what its entries say, and its graph against the shapes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import pyshacl
import rdflib
from rdflib.namespace import SH

from sentilemon.lexicon.checks import Finding, findings
from sentilemon.lexicon.model import Entry
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.writer import checksum
from sentilemon.ontology.dataset import graph_nodes
from sentilemon.ontology.mapping import entry_nodes
from sentilemon.ontology.terms import PREFIXES, SHAPES, turtle, turtle_header

_ENTRIES_A_GRAPH = 500
# What the shapes cannot tell apart: local IRIs, well-formed numbers between -1 and 1, counts, and free text.
# Each branch starts with a plain character, which lets `re` skip ahead.
_INTERCHANGEABLE = re.compile(
    r"""<(?:entry/|synset/|https?:)[^>\#]*(?:\#sense-\d+)? | 0(?<=[ -]0)\.\d+
    | [1-9](?<=(?:nseRank|f:value)[ ].)\d*+(?!\.)
    | "(?:[^"\\]++|\\.)++"(?=@) | "(?<=senseKey[ ]")[^"]+\"""",
    re.VERBOSE,
)


class _Case(NamedTuple):
    """All that one property shape sees of a node."""

    classes: tuple[str, ...]
    path: str
    values: tuple[str, ...]


def validate(lexicon: Lexicon) -> Iterator[Finding]:
    for name, expected in lexicon.manifest.checksums.items():
        if checksum(lexicon.folder / name) != expected:
            yield Finding("checksum", name, "The file has changed since the edition was built.")
            return
    yield from findings(lexicon)
    shapes = rdflib.Graph().parse(SHAPES)
    entries = distinct_entries(lexicon, shapes)
    while batch := list(islice(entries, _ENTRIES_A_GRAPH)):
        yield from shape_findings(graph_of(lexicon, batch), shapes)


def distinct_entries(lexicon: Lexicon, shapes: rdflib.Graph) -> Iterator[Entry]:
    """Enough entries to show each shape every case that the edition holds.

    pySHACL would need an hour for all of them. But a shape tests the values of one property of a node, and nearly
    all values differ from earlier ones in nothing that it tests.
    """
    paths = {str(path) for path in shapes.objects(None, SH.path) if isinstance(path, rdflib.URIRef)}
    seen_outlines: set[str] = set()
    seen_cases: set[_Case] = set()
    for entry in lexicon:
        outlines = _outlines(entry) - seen_outlines
        seen_outlines |= outlines
        if cases := {case for outline in outlines for case in _cases(outline, paths)} - seen_cases:
            seen_cases |= cases
            yield entry


def _outlines(entry: Entry) -> set[str]:
    """The statements about each of the entry's subjects, one a line, less what is interchangeable."""
    about: dict[str, list[str]] = defaultdict(list)
    for subject, statements in entry_nodes(entry):
        about[subject] += statements
    return {_INTERCHANGEABLE.sub("", "\n".join(dict.fromkeys(statements))) for statements in about.values()}


def _cases(outline: str, paths: Iterable[str]) -> Iterator[_Case]:
    values: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for statement in sorted(outline.split("\n")):
        predicate, _, term = statement.partition(" ")
        prefix, _, name = predicate.rpartition(":")
        values[PREFIXES.get(prefix, "") + name] += (term,)
    return (_Case(values["a"], path, values[path]) for path in paths)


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
