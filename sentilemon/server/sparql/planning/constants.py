"""Tell apart a query's shape and its constants, so that queries about different words can share a plan."""

from collections.abc import Sequence
from typing import Any

import pyoxigraph

from sentilemon.exports.store_statistics import Statistics
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.planning.syntax import NotUnderstoodError
from sentilemon.server.sparql.tokens import Kind, kind

# In a shape, a constant is its number between two of these, inside quotes or angle brackets.
HOLE = "\0"
_TOKENS_REMEMBERED = 5000


def _name(token: str) -> str:
    """What a constant's spellings have in common: the text of a string, or the last part of an IRI."""
    if kind(token) is Kind.STRING:
        return token[1 : token.rfind(token[0])]
    return token[max(map(token.rfind, "<:/#")) + 1 :].removesuffix(">")


class Shapes:
    """Takes out the constants that the statistics do not name, since a plan is the same for all of those."""

    def __init__(self, statistics: Statistics) -> None:
        terms = [term for iri, described in statistics.properties.items() for term in (iri, *described.common)]
        self._names = {"", *map(_name, terms)}
        self._kept: set[str] = set()

    def split(self, tokens: list[str]) -> tuple[tuple[str, ...], list[str]]:
        """The shape, and the constants that fill its holes."""
        shape, constants = tokens.copy(), list[str]()
        for at, token in enumerate(tokens):
            if token in self._kept:
                continue
            if kind(token) in (Kind.STRING, Kind.IRI) and token[0] != "_" and _name(token) not in self._names:
                shape[at] = ('"{}"' if kind(token) is Kind.STRING else "<{}>").format(f"{HOLE}{len(constants)}{HOLE}")
                constants.append(token)
            elif len(self._kept) < _TOKENS_REMEMBERED and len(token) < 100:
                self._kept.add(token)
        return tuple(shape), constants


def filled(text: str, constants: Sequence[str]) -> str:
    parts = text.split(HOLE)
    for at in range(1, len(parts), 2):
        parts[at - 1 : at + 2] = parts[at - 1][:-1], constants[int(parts[at])], parts[at + 1][1:]
    return "".join(parts)


class Constants:
    """Reads the terms of one query, and notes whether its plan has come to depend on what is in a hole."""

    def __init__(self, prologue: Sequence[str], constants: Sequence[str], base_iri: str) -> None:
        self._constants, self._base_iri = constants, base_iri
        self.were_read = False
        self._prefixes = dict(PREFIXES)
        for at, token in enumerate(prologue):
            if token.upper() == "BASE":
                self._base_iri = self.read(prologue[at + 1]).value
            elif token.upper() == "PREFIX":
                self._prefixes[prologue[at + 1][:-1]] = self.read(prologue[at + 2]).value

    def read(self, term: str) -> Any:
        self.were_read |= HOLE in term
        term = filled(term, self._constants)
        prefix = term.rpartition("^^")[2].partition(":")[0]
        declaration = f"PREFIX {prefix}: <{self._prefixes[prefix]}>" if prefix in self._prefixes else ""
        turtle = f"{declaration} <a:> <a:> {term} ."
        try:
            return next(pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE, base_iri=self._base_iri)).object
        except SyntaxError:
            raise NotUnderstoodError(term) from None

    def spelling(self, term: str) -> str:
        """As the statistics spell it. What is in a hole is not in the statistics."""
        if term == "a":
            return f"<{PREFIXES['rdf']}type>"
        if HOLE in term:
            return term
        prefix, _, name = term.partition(":")
        if prefix in self._prefixes and name.isalnum():
            return f"<{self._prefixes[prefix]}{name}>"
        return str(self.read(term))
