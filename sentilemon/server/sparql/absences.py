"""Explain an empty result: name a term of the query that the graph does not have, and the nearest one that it has."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from sentilemon.exports.store_statistics import Statistics
from sentilemon.ontology.terms import PREFIXES, literal
from sentilemon.server.sparql import tokens
from sentilemon.server.sparql.planning.constants import Constants
from sentilemon.server.sparql.planning.parser import parse
from sentilemon.server.sparql.planning.searches import is_plain_string, is_text_of
from sentilemon.server.sparql.planning.syntax import (
    Exists,
    Expression,
    Group,
    NotUnderstoodError,
    Path,
    Select,
    Triple,
    Union,
    Values,
    is_variable,
)
from sentilemon.server.sparql.tokens import Kind

_LABEL = f"<{PREFIXES['rdfs']}label>"
_LEAST_LIKENESS = 60


def explain(query: str, run: Callable[[str], Any], statistics: Statistics | None, base_iri: str) -> str:
    """One or two sentences, or none. `run` answers a query. Another endpoint's store has no statistics."""
    try:
        prologue, select, _ = parse(tokens.split(query))
        search = _Search(run, statistics, Constants(prologue, [], base_iri), base_iri)
        return next(search.absences(select.where), "")
    except (NotUnderstoodError, RecursionError):
        return ""


def _links(predicate: str | Path) -> Iterator[str]:
    """The properties that a path cannot do without."""
    if isinstance(predicate, str):
        yield from [predicate] * (not is_variable(predicate))
    elif predicate.operator in "/^+":
        for operand in predicate.operands:
            yield from _links(operand)


def _compared(test: Expression, variable: str, languages: list[str]) -> list[str]:
    """The constants of which the variable has to equal one."""
    constants = []
    for each in test.split("||"):
        sides = [operand.bare for operand in each.operands]
        terms = [side.term for side in sides if not side.mentioned]
        if each.operator not in ("=", "IN", "SAMETERM") or len(terms) != len(sides) - 1:
            return []
        if any(side.variable == variable for side in sides):
            constants += terms
        elif any(is_text_of(side, variable) for side in sides) and languages and all(map(is_plain_string, terms)):
            constants += [f"{term}@{tag}" if tag else term for term in terms for tag in languages]
        else:
            return []
    return constants if all(tokens.kind(term) in (Kind.STRING, Kind.IRI) for term in constants) else []


def _name(spelling: str) -> str:
    """The text of a literal, or the last part of an IRI."""
    if spelling.startswith("<"):
        return unquote(spelling[max(map(spelling.rfind, "/#<")) + 1 : -1])
    return spelling[1 : spelling.rfind('"')]


def _nearest(name: str, spellings: Iterable[str], count: int = 1) -> list[str]:
    from rapidfuzz import fuzz, process

    names = {spelling: _name(spelling).casefold() for spelling in spellings}
    found = process.extract(name.casefold(), names, scorer=fuzz.ratio, limit=count, score_cutoff=_LEAST_LIKENESS)
    return [spelling for _, _, spelling in found]


class _Search:
    def __init__(
        self, run: Callable[[str], Any], statistics: Statistics | None, constants: Constants, base_iri: str
    ) -> None:
        self._run, self._statistics, self._constants, self._base_iri = run, statistics, constants, base_iri
        self._properties = statistics.properties if statistics else {}

    def absences(self, group: Group) -> Iterator[str]:
        """In the parts that every answer needs, which leaves out OPTIONAL, MINUS and NOT EXISTS."""
        for element in (*group.elements, *group.filters):
            if isinstance(element, Triple):
                yield from self._in_triple(element, group)
            elif isinstance(element, Select):
                yield from self.absences(element.where)
            elif isinstance(element, Exists) and not element.is_negated:
                yield from self.absences(element.group)
            elif isinstance(element, Union):
                found = [next(self.absences(branch), "") for branch in element.branches]
                yield from found[:1] * all(found)

    def _has(self, pattern: str) -> bool:
        return bool(self._run(f"ASK {{ {pattern} }}"))

    def _in_triple(self, triple: Triple, group: Group) -> Iterator[str]:
        spelling = self._constants.spelling
        for link in _links(triple.predicate):
            if not self._has(f"?s {spelling(link)} ?o"):
                yield self._sentence(f"no property {link}", _nearest(_name(spelling(link)), self._properties))
        if not isinstance(triple.predicate, str):
            return
        predicate = "?p" if is_variable(triple.predicate) else spelling(triple.predicate)
        for terms in self._choices(triple.subject, group, []):
            if not any(self._has(f"{spelling(term)} ?p ?o") for term in terms):
                yield self._sentence(f"nothing about {terms[0]}", self._named_like(spelling(terms[0])))
        languages = self._properties[predicate].languages if predicate in self._properties else []
        for terms in self._choices(triple.object, group, sorted(languages, key=lambda tag: tag != "en")):
            if not any(self._has(f"?s {predicate} {spelling(term)}") for term in terms):
                yield self._absent_object(triple.predicate, predicate, terms[0])

    def _choices(self, term: str, group: Group, languages: list[str]) -> list[list[str]]:
        """Lists of constants, such that the term has to be one of each list."""
        if not is_variable(term):
            return [[term]]
        lists = [_compared(test, term, languages) for test in group.filters if isinstance(test, Expression)]
        for values in group.elements:
            if isinstance(values, Values) and term in values.certain:
                lists.append([row[values.variables.index(term)] for row in values.rows])
        return [terms for terms in lists if terms]

    def _absent_object(self, written: str, predicate: str, term: str) -> str:
        value, described = self._constants.read(term), self._properties.get(predicate)
        what = f"no {term}" if predicate == "?p" else f"no {'class' if written == 'a' else written} {term}"
        candidates = list(described.common) if described else []
        if isinstance(value, Literal):
            for tag in described.languages if described else ("en", ""):
                text = f"{literal(value.value)}@{tag}" if tag else literal(value.value)
                if self._has(f"?s {predicate} {text}"):
                    rule = "a language tag is part of the word" if tag else "these values have no language tag"
                    return f"The graph has {what}: {rule}. Write {text}."
        if described and self._statistics and described.languages:
            candidates = list(self._statistics.strings(described, ""))
            candidates.sort(key=lambda each: not each.endswith(f"@{getattr(value, 'language', None) or 'en'}"))
        nearest = _nearest(_name(str(value)), candidates)
        if not nearest and isinstance(value, NamedNode):
            nearest = self._named_like(str(value))
        return self._sentence(what, nearest)

    def _named_like(self, spelling: str) -> list[str]:
        """The nearest IRI among the things whose label is like the IRI's last part."""
        if not (self._statistics and (described := self._properties.get(_LABEL))):
            return []
        name = _name(spelling)
        word = (name.rpartition("-")[0] or name).replace("_", " ")
        labels = " ".join(_nearest(word, self._statistics.strings(described, ""), count=5))
        rows = self._run(f"SELECT ?s {{ VALUES ?label {{ {labels} }} ?s {_LABEL} ?label }} LIMIT 1000")
        return _nearest(name, (str(row[0]) for row in rows))

    def _sentence(self, what: str, nearest: list[str]) -> str:
        return f"The graph has {what}." + "".join(f" The nearest is {self._short(each)}." for each in nearest)

    def _short(self, spelling: str) -> str:
        """As the query could write it."""
        if spelling.endswith(f"^^<{PREFIXES['xsd']}boolean>"):
            return _name(spelling)
        for prefix, iri in PREFIXES.items():
            short = f"{prefix}:{spelling[len(iri) + 1 : -1]}"
            if spelling.startswith(f"<{iri}") and short.partition(":")[2].isalnum():
                return short if self._constants.spelling(short) == spelling else spelling
        return spelling.replace(f"<{self._base_iri}", "<", 1)
