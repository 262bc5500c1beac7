"""The tree of a query, and which variables each part binds.

A part's `certain` variables are bound in each of its solutions, its `possible` ones in some, and its `mentioned` ones
are all whose value can affect it. Terms keep the spelling that they have in the query.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

Variables = frozenset[str]
NONE: Variables = frozenset()


class NotUnderstoodError(Exception):
    """The query has something that the planner does not handle, so it runs as it was written."""


def is_variable(term: str) -> bool:
    return term[0] == "?"


def union(sets: Iterable[Variables]) -> Variables:
    return NONE.union(*sets)


@dataclass(eq=False)
class Node:
    certain: Variables = field(default=NONE, init=False)
    possible: Variables = field(default=NONE, init=False)
    mentioned: Variables = field(default=NONE, init=False)

    def can_take(self, outer: Variables) -> bool:
        """Whether running it once for each row that binds `outer` gives the same as joining it to those rows."""
        return True


@dataclass(eq=False)
class Expression(Node):
    operator: str  # a function's name in upper case, an operator, "(" for brackets, or "" for a term
    parts: list[str | Expression | Group]  # all of it, in the order written

    def __post_init__(self) -> None:
        self.operands = [part for part in self.parts if isinstance(part, Expression)]
        self.term = "" if self.operator else str(self.parts[0])
        self.variable = self.term if self.term and is_variable(self.term) else ""
        nodes = [part for part in self.parts if not isinstance(part, str)]
        self.mentioned = frozenset([self.variable]) if self.variable else union(node.mentioned for node in nodes)
        self.has_pattern: bool = any(isinstance(node, Group) or node.has_pattern for node in nodes)

    def __str__(self) -> str:
        return " ".join(part.text if isinstance(part, Group) else str(part) for part in self.parts)

    @property
    def bare(self) -> Expression:
        return self.operands[0].bare if self.operator == "(" else self

    def replaced(self, variable: str, value: Expression) -> Expression:
        if self.variable == variable:
            return Expression("(", ["(", value, ")"])
        parts = [part.replaced(variable, value) if isinstance(part, Expression) else part for part in self.parts]
        return Expression(self.operator, parts)

    def split(self, operator: str) -> list[Expression]:
        """The operands of a chain of `&&` or of `||`."""
        if self.bare.operator != operator:
            return [self.bare]
        return [part for operand in self.bare.operands for part in operand.split(operator)]


@dataclass(eq=False)
class Path:
    operator: str  # one of | / ^ ? * +
    operands: list[Path | str]

    def __str__(self) -> str:
        if self.operator in "|/":
            return f"({self.operator.join(map(str, self.operands))})"
        return f"(^{self.operands[0]})" if self.operator == "^" else f"({self.operands[0]}{self.operator})"


@dataclass(eq=False)
class Triple(Node):
    subject: str
    predicate: str | Path
    object: str

    def __post_init__(self) -> None:
        terms = (self.subject, self.predicate, self.object)
        self.certain = self.possible = self.mentioned = frozenset(
            term for term in terms if isinstance(term, str) and is_variable(term)
        )

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"


@dataclass(eq=False)
class Values(Node):
    variables: list[str]
    rows: list[list[str]]

    def __post_init__(self) -> None:
        self.possible = self.mentioned = frozenset(self.variables)
        self.certain = self.possible.difference(
            variable for row in self.rows for variable, term in zip(self.variables, row, strict=True) if term == "UNDEF"
        )

    def __str__(self) -> str:
        return f"VALUES ({' '.join(self.variables)}) {{ {' '.join('(' + ' '.join(row) + ')' for row in self.rows)} }}"

    def can_take(self, outer: Variables) -> bool:
        return not outer & self.possible  # the engine refuses VALUES for a variable that comes from outside


@dataclass(eq=False)
class Bind(Node):
    expression: Expression
    variable: str

    def __post_init__(self) -> None:
        self.possible = frozenset([self.variable])
        self.mentioned = self.possible | self.expression.mentioned


@dataclass(eq=False)
class Optional(Node):
    group: Group

    def __post_init__(self) -> None:
        self.possible, self.mentioned = self.group.possible, self.group.mentioned

    def can_take(self, outer: Variables) -> bool:
        return self.group.patterns_can_take(outer)


@dataclass(eq=False)
class Minus(Node):
    group: Group

    def __post_init__(self) -> None:
        self.mentioned = self.group.mentioned

    def can_take(self, outer: Variables) -> bool:
        return self.group.can_take(outer)


@dataclass(eq=False)
class Exists(Node):
    """A filter that is nothing but EXISTS or NOT EXISTS."""

    group: Group
    is_negated: bool

    def __post_init__(self) -> None:
        self.mentioned = self.group.mentioned
        self.parts: list[str | Expression | Group] = ["NOT " * self.is_negated + "EXISTS", self.group]


@dataclass(eq=False)
class Union(Node):
    branches: list[Group]  # a group in braces of its own is the only branch

    def __post_init__(self) -> None:
        self.certain = frozenset.intersection(*(branch.certain for branch in self.branches))
        self.possible = union(branch.possible for branch in self.branches)
        self.mentioned = union(branch.mentioned for branch in self.branches)

    def can_take(self, outer: Variables) -> bool:
        return all(branch.can_take(outer) for branch in self.branches)


@dataclass(eq=False)
class Select(Node):
    """A query or subquery: its pattern, and what stands before and after that."""

    head: list[str | Expression]
    where: Group
    grouping: list[str | Expression]  # the conditions of GROUP BY
    having: list[str | Expression]
    order: list[Expression]
    slices: dict[str, int]  # LIMIT and OFFSET
    projected: list[str]
    keys: Variables | None  # the variables of GROUP BY; None unless it aggregates
    is_random: bool

    def __post_init__(self) -> None:
        self.possible = frozenset(self.projected)
        # The engine confuses a subquery's hidden variables with outer ones of the same name, so they count too.
        parts = (*self.head, *self.grouping, *self.having, *self.order, self.where)
        self.mentioned = union(part.mentioned for part in parts if isinstance(part, Node)) | self.possible
        self.mentioned |= {part for part in self.grouping if isinstance(part, str) and is_variable(part)}
        self.certain = self.possible & self.where.certain & (self.possible if self.keys is None else self.keys)

    def can_take(self, outer: Variables) -> bool:
        shared = outer & self.mentioned
        return not (self.slices or self.is_random) and shared <= self.certain and self.where.can_take(shared)


Element = Triple | Values | Union | Select | Optional | Minus | Bind
# These act on the rows that come before them. The others are joined, so their order does not matter.
Sequential = Optional | Minus | Bind


@dataclass(eq=False)
class Group(Node):
    elements: list[Element]
    filters: list[Expression | Exists]
    text: str = ""  # as it was written

    def __post_init__(self) -> None:
        self.certain = union(element.certain for element in self.elements)
        self.possible = union(element.possible for element in self.elements)
        self.mentioned = union(node.mentioned for node in (*self.elements, *self.filters))

    def can_take(self, outer: Variables) -> bool:
        is_closed = all(each.mentioned & outer <= self.certain for each in self.filters)
        return is_closed and self.patterns_can_take(outer)

    def patterns_can_take(self, outer: Variables) -> bool:
        """Leaves out the group's own filters, since those of OPTIONAL and EXISTS are meant to see the outer row."""
        certain = NONE
        for element in self.elements:
            if isinstance(element, Sequential) and not element.mentioned & outer <= certain:
                return False
            # MINUS removes nothing unless a variable is shared, and the outer row would be shared.
            if isinstance(element, Minus) and not element.group.certain & certain:
                return False
            if not element.can_take(outer):
                return False
            certain |= element.certain
        return True
