"""Turn filters into index searches: find the values that a filter leaves to a pattern's variable.

The filter stays in the plan. So a search may offer too many values, but it must miss none and repeat none.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from sentilemon.exports.store_statistics import Property
from sentilemon.server.sparql.planning.estimates import Estimates
from sentilemon.server.sparql.planning.syntax import NONE, Bind, Expression, Group, Triple, Values, Variables
from sentilemon.server.sparql.tokens import Kind, kind

_MOST_STRINGS = 10_000
_MOST_ALTERNATIVES = 20
_SAME_TEXT = {"STR", "LCASE", "UCASE"}
# By test, whether its text has to stand at the start and at the end.
_TEXT_TESTS = {"CONTAINS": (False, False), "STRSTARTS": (True, False), "STRENDS": (False, True), "=": (True, True)}
_EQUALITIES = ("=", "SAMETERM")
# One piece of a regular expression: a plain character, or a class, and how often it repeats.
_PIECE = re.compile(
    r"(?:(?P<plain>[^\\\[\](){}|.*+?^$])|\\(?P<escaped>[-.()?*+$^|\[\]])|\\[bdswBDSW]|\[[^\\\[\]^][^\\\[\]]*\]|\.)"
    r"(?P<repeat>(?:[?*+]|\{\d+,?\d*\})*)"
)
_CHOICE = re.compile(r"([^()|\[\\]*(?:\\b)?)\(([^()?\[\\]*)\)(?![?*+{])([^()|]*)")


class Search(NamedTuple):
    variable: str
    pattern: str  # binds the variable to each value in turn
    values: int
    triples: float  # of the property, with those values
    filters: list[Expression]
    needs: Variables = NONE  # the values are computed from these


class _Values(NamedTuple):
    triples: dict[str, float]  # by each value's spelling
    are_listed: bool  # they come from the statistics, so each has one spelling


class Searches:
    def __init__(self, estimates: Estimates, reads_lists: bool) -> None:
        """Reading the lists of a property's strings and numbers takes longer than a quick query does."""
        self._estimates, self._reads_lists = estimates, reads_lists
        self.find = cache(self._find)
        self.has_skipped_lists = False

    def _find(self, group: Group) -> dict[Triple, list[Search]]:
        tests = {
            test: each
            for each in group.filters
            if isinstance(each, Expression) and not each.has_pattern
            for test in (each, *_implied(each, group))
        }
        triples = [each for each in group.elements if isinstance(each, Triple) and isinstance(each.predicate, str)]
        return {triple: list(self._for_triple(triple, tests)) for triple in triples} if tests else {}

    def _for_triple(self, triple: Triple, filters: dict[Expression, Expression]) -> Iterator[Search]:
        """`filters` has the filter that each test comes from."""
        described = self._estimates.property(triple.predicate)
        subjects = Property(described.triples, described.subjects, described.subjects, {}, has_iris=True)
        for variable, column in ((triple.subject, subjects), (triple.object, described)):
            tests = [test for test in filters if variable in test.mentioned]
            found = {filters[test]: values for test in tests if (values := self._values(test, variable, column))}
            if values := _common(found.values()):
                pattern = f"VALUES {variable} {{ {' '.join(values.triples)} }}"
                if not values.are_listed and len(values.triples) > 1:
                    pattern = f"SELECT DISTINCT {variable} {{ {pattern} }}"
                yield Search(variable, pattern, len(values.triples), sum(values.triples.values()), [*found])
            for test in tests:
                yield from (each._replace(filters=[filters[test]]) for each in self._computed(test, variable, column))

    def _computed(self, test: Expression, variable: str, column: Property) -> Iterator[Search]:
        """For `?variable = expression`. Strings and IRIs are equal only to themselves, which numbers are not."""
        for side, other in _sides(test):
            if not other.mentioned or variable in other.mentioned:
                continue
            if side.variable == variable and (column.has_iris or column.languages):
                binds = [str(other)]
            elif is_text_of(side, variable) and column.languages:
                binds = [f'STRLANG(STR({other}), "{tag}")' if tag else f"STR({other})" for tag in column.languages]
            else:
                continue
            pattern = " UNION ".join(f"{{ BIND({each} AS {variable}) FILTER(BOUND({variable})) }}" for each in binds)
            yield Search(variable, pattern, len(binds), column.triples / column.objects, [test], other.mentioned)

    def _values(self, test: Expression, variable: str, column: Property) -> _Values | None:
        test = test.bare
        if test.operator == "&&":
            return _common(self._values(each, variable, column) for each in test.operands)
        if test.operator == "||":
            return _either([self._values(each, variable, column) for each in test.operands])
        if test.operator == "IN":
            tests = (Expression("=", [test.operands[0], "=", each]) for each in test.operands[1:])
            return _either([self._values(each, variable, column) for each in tests])
        for side, other in _sides(test):
            if side.variable == variable and _equals_only_itself(other.term):
                terms = [other.term]
            elif is_text_of(side, variable) and is_plain_string(other.term) and column.languages:
                terms = [f"{other.term}@{tag}" if tag else other.term for tag in column.languages]
            else:
                continue
            return _Values({term: self._estimates.triples_with(column, term) for term in terms}, False)
        if len(test.operands) < 2 or not (column.numbers or column.languages):
            return None
        if not self._reads_lists:
            self.has_skipped_lists = True
            return None
        return (self._numbers if column.numbers else self._strings)(test, variable, column)

    def _numbers(self, test: Expression, variable: str, column: Property) -> _Values | None:
        if test.operator not in ("=", "<", "<=", ">", ">="):
            return None
        left, right = (each.bare for each in test.operands)
        number = right if left.variable == variable else left if right.variable == variable else None
        if not number or kind(number.term) is not Kind.NUMBER:
            return None
        bound = float(number.term)
        margin = abs(bound) * 1e-9 + 1e-12  # the engine rounds in its own way
        is_above = test.operator.startswith(">") == (number is right)
        low = bound - margin if is_above or test.operator == "=" else -float("inf")
        high = bound + margin if not is_above or test.operator == "=" else float("inf")
        return _Values({term: count for value, term, count in column.numbers if low <= value <= high}, True)

    def _strings(self, test: Expression, variable: str, column: Property) -> _Values | None:
        subject, *others = (each.bare for each in test.operands)
        while subject.operator in _SAME_TEXT:
            subject = subject.operands[0].bare
        if subject.variable != variable or any(kind(each.term) is not Kind.STRING for each in others):
            return None
        if test.operator not in (*_TEXT_TESTS, "REGEX"):
            return None
        text, *flags = (self._estimates.constants.read(each.term).value for each in others)
        if test.operator != "REGEX":
            parts = [(text, *_TEXT_TESTS[test.operator])]
        elif set("".join(flags)) <= set("is"):
            parts = required_parts(text)
        else:
            return None
        if not all(part[0] for part in parts):
            return None
        found = (term for part in parts for term in self._estimates.statistics.strings(column, *part))
        if len(terms := list(islice(found, _MOST_STRINGS))) == _MOST_STRINGS:
            return None
        usual = column.triples / column.objects
        return _Values({term: column.common.get(term, usual) for term in terms}, True)


def _implied(test: Expression, group: Group) -> Iterator[Expression]:
    """The test with what BIND or VALUES gives a variable in that variable's place."""
    certain = NONE
    for element in group.elements:
        if isinstance(element, Bind) and element.variable in test.mentioned:
            is_alone = sum(element.variable in each.possible for each in group.elements) == 1
            value = element.expression
            if is_alone and value.mentioned <= certain and not value.has_pattern and "BOUND" not in str(test).upper():
                yield test.replaced(element.variable, value)
        elif isinstance(element, Values) and len(element.rows) <= _MOST_ALTERNATIVES:
            for variable in sorted(element.certain & test.mentioned):
                terms = [Expression("", [row[element.variables.index(variable)]]) for row in element.rows]
                yield Expression("||", [test.replaced(variable, term) for term in terms])
        certain |= element.certain


def required_parts(pattern: str) -> list[tuple[str, bool, bool]]:
    """Every match of a regular expression has one of these texts, with whether it starts and ends the string.

    A text is empty where nothing is known.
    """
    if choice := _CHOICE.fullmatch(pattern):
        return [_longest_part(choice[1] + each + choice[3]) for each in choice[2].split("|")]
    return [*map(_longest_part, pattern.split("|"))]


def _longest_part(pattern: str) -> tuple[str, bool, bool]:
    at_start, at_end = pattern.startswith("^"), pattern.endswith("$")
    runs, at = [""], int(at_start)
    while at < len(pattern) - at_end:
        if not (piece := _PIECE.match(pattern, at, len(pattern) - at_end)):
            return "", False, False
        if (character := piece["plain"] or piece["escaped"]) and not piece["repeat"]:
            runs[-1] += character
        else:
            runs.append("")
        at = piece.end()
    longest = max(range(len(runs)), key=lambda number: len(runs[number]))
    return runs[longest], at_start and longest == 0, at_end and longest == len(runs) - 1


def _sides(test: Expression) -> list[tuple[Expression, Expression]]:
    """The sides of an equality, both ways round."""
    if test.operator not in _EQUALITIES:
        return []
    left, right = (each.bare for each in test.operands)
    return [(left, right), (right, left)]


def is_text_of(expression: Expression, variable: str) -> bool:
    return expression.operator == "STR" and expression.operands[0].bare.variable == variable


def is_plain_string(term: str) -> bool:
    return kind(term) is Kind.STRING and term[-1] == term[0]


def _equals_only_itself(term: str) -> bool:
    if kind(term) is Kind.STRING:
        return "^^" not in term
    return term in ("true", "false") or kind(term) is Kind.IRI


def _either(alternatives: list[_Values | None]) -> _Values | None:
    known = [each for each in alternatives if each]
    if len(known) < len(alternatives):
        return None
    triples = {term: count for each in known for term, count in each.triples.items()}
    return _Values(triples, all(each.are_listed for each in known))


def _common(conditions: Iterable[_Values | None]) -> _Values | None:
    if not (known := sorted(filter(None, conditions), key=lambda each: sum(each.triples.values()))):
        return None
    triples, are_listed = known[0]
    for other in known[1:]:
        if are_listed and other.are_listed:
            triples = {term: count for term, count in triples.items() if term in other.triples}
    return _Values(triples, are_listed)
