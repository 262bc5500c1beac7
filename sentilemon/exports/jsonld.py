"""JSON-LD, compacted with the project's prefixes. pyoxigraph's has no context."""

from collections import defaultdict
from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from sentilemon.exports.rdf import selected_nodes
from sentilemon.exports.selection import Selection
from sentilemon.ontology.terms import PREFIXES, Node

_encode = msgspec.json.Encoder().encode


def _iri(term: str, base_iri: str) -> str:
    if not term.startswith("<"):
        return term
    return term[1:-1] if term.startswith(("<http:", "<https:")) else base_iri + term[1:-1]


def _object(term: str, base_iri: str) -> object:
    if term.startswith('"'):
        end = term.rindex('"') + 1
        text, suffix = msgspec.json.decode(term[:end]), term[end:]
        if not suffix:
            return text
        return {"@value": text, "@language": suffix[1:]} if suffix[0] == "@" else {"@value": text, "@type": suffix[2:]}
    if term in ("true", "false"):
        return term == "true"
    if term.isdigit():
        return int(term)
    if term[0] in "-0123456789":
        return {"@value": term, "@type": "xsd:decimal"}  # a JSON number would be a double
    return {"@id": _iri(term, base_iri)}


def _compact(node: Node, base_iri: str) -> dict[str, object]:
    subject, statements = node
    values: dict[str, list[object]] = defaultdict(list)
    for statement in statements:
        predicate, _, term = statement.partition(" ")
        if predicate == "a":
            values["@type"].append(term)
        else:
            values[predicate].append(_object(term, base_iri))
    return {"@id": _iri(subject, base_iri)} | {key: each[0] if len(each) == 1 else each for key, each in values.items()}


def write_nodes(nodes: Iterable[Node], base_iri: str, out: BinaryIO) -> None:
    out.write(b'{"@context":%b,"@graph":[' % _encode(PREFIXES))
    for number, node in enumerate(nodes):
        out.write((b",\n" if number else b"\n") + _encode(_compact(node, base_iri)))
    out.write(b"\n]}\n")


def write_jsonld(selection: Selection, out: BinaryIO) -> None:
    write_nodes(selected_nodes(selection), selection.lexicon.base_iri, out)
