"""True counts of an edition's graph, for its VoID description."""

from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct

from sentilemon.exports.rdf import selected_nodes
from sentilemon.exports.selection import Selection
from sentilemon.lexicon.reader import Lexicon
from sentilemon.ontology.mapping import OEWN_SYNSETS
from sentilemon.ontology.terms import PREFIXES


class Statistics(Struct):
    properties: dict[str, int]  # triples by prefixed name
    classes: dict[str, int]  # instances by prefixed name
    links: dict[str, int]  # by the namespace that they point into


def write_statistics(lexicon: Lexicon, path: Path) -> None:
    targets = {*filter(None, (lexicon.manifest.synset_links, PREFIXES["ili"], OEWN_SYNSETS))}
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
