"""Estimate how many triples match a pattern."""

from functools import cache
from typing import NamedTuple

from sentilemon.exports.store_statistics import Property, Statistics
from sentilemon.server.sparql.planning.constants import Constants
from sentilemon.server.sparql.planning.syntax import Path, Triple, is_variable

_ABSENT = Property(triples=0, subjects=1, objects=1, common={})
_STEPS_OF_A_CLOSURE = 3


class Size(NamedTuple):
    rows: float
    domains: dict[str, float]  # for each variable, among how many terms it takes its values
    searches: float = 1  # of an index, to find the rows


class Estimates:
    def __init__(self, statistics: Statistics, constants: Constants) -> None:
        self.statistics, self.constants = statistics, constants
        self.property = cache(self._property)
        self.size = cache(self._size)

    def _property(self, predicate: str | Path) -> Property:
        """The statistics of a property, or the like for a path or for any property."""
        if isinstance(predicate, str) and not is_variable(predicate):
            return self.statistics.properties.get(self.constants.spelling(predicate), _ABSENT)
        if isinstance(predicate, str):
            return _either([_ABSENT, *self.statistics.properties.values()])
        parts = [self.property(operand) for operand in predicate.operands]
        first, last = parts[0], parts[-1]
        match predicate.operator:
            case "|":
                return _either(parts)
            case "^":
                return Property(first.triples, first.objects, first.subjects, {})
            case "/":
                return Property(max(part.triples for part in parts), first.subjects, last.objects, {})
            case "+":
                return Property(first.triples * _STEPS_OF_A_CLOSURE, first.subjects, first.objects, {})
        nodes = self.property("?any").objects  # a path of no steps leads from every node to itself
        return Property(nodes + first.triples * _STEPS_OF_A_CLOSURE, nodes, nodes, {})

    def triples_with(self, described: Property, term: str) -> float:
        """How many of the property's triples have this object."""
        if count := described.common.get(self.constants.spelling(term)):
            return count
        others = described.objects - len(described.common)
        return max((described.triples - sum(described.common.values())) / max(others, 1), 1)

    def _size(self, triple: Triple) -> Size:
        described = self.property(triple.predicate)
        rows = described.triples if is_variable(triple.object) else self.triples_with(described, triple.object)
        # A class is a kind of thing of its own, not a share of all that has a class.
        is_class = described is self.property("a") and not is_variable(triple.object)
        subjects = rows if is_class else described.subjects
        if not is_variable(triple.subject):
            rows /= subjects
        sizes = (subjects, len(self.statistics.properties) or 1, described.objects)
        terms = (triple.subject, triple.predicate, triple.object)
        domains = {str(term): float(size) for term, size in zip(terms, sizes, strict=True) if term in triple.certain}
        return Size(rows, domains, _searches(triple.predicate))


def _either(properties: list[Property]) -> Property:
    common: dict[str, int] = {}
    for each in properties:
        for term, count in each.common.items():
            common[term] = common.get(term, 0) + count
    triples, subjects = sum(each.triples for each in properties), max(each.subjects for each in properties)
    return Property(triples, subjects, sum(each.objects for each in properties), common)


def _searches(predicate: str | Path) -> float:
    if isinstance(predicate, str):
        return 1
    return sum(map(_searches, predicate.operands)) * (_STEPS_OF_A_CLOSURE if predicate.operator in "*+" else 1)
