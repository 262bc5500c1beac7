"""Parse the tokens of a valid SPARQL 1.1 query, by recursive descent.

rdflib's parser takes longer than most queries do, and half a second to load. This one only has to read what the engine
has accepted, and it keeps each term as it was written, so that the engine reads the plan as it would read the query.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple, TypeVar

from sentilemon.server.sparql.planning.syntax import (
    NONE,
    Bind,
    Element,
    Exists,
    Expression,
    Group,
    Minus,
    NotUnderstoodError,
    Optional,
    Path,
    Select,
    Sequential,
    Triple,
    Union,
    Values,
    Variables,
)
from sentilemon.server.sparql.tokens import Kind, kind

_AGGREGATES = {"COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT"}
_VOLATILE = {"RAND", "BNODE", "UUID", "STRUUID"}
_CLAUSES = {"GROUP", "HAVING", "ORDER", "LIMIT", "OFFSET", "VALUES", "}", ""}
# From the loosest to the tightest. Nothing looks into arithmetic, so its operators share a level.
_OPERATORS = (("||",), ("&&",), ("=", "!=", "<", ">", "<=", ">="), ("+", "-", "*", "/"))
_COMPARISONS = 2
_T = TypeVar("_T")


class Parsed(NamedTuple):
    prologue: list[str]
    select: Select
    new_variables: Iterator[str]  # names that the query does not use


def parse(tokens: Sequence[str]) -> Parsed:
    return _Parser(tokens).query()


class _Parser:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = ["?" + token[1:] if token[0] == "$" else token for token in tokens] + ["", ""]
        self._words = [token.upper() for token in self._tokens]
        self._at = 0
        stem = "?_"
        while any(token.startswith(stem) for token in self._tokens):
            stem += "_"
        self._stem, self._new_variables = stem, (f"{stem}{number}" for number in count())
        self._blank_nodes: dict[str, str] = {}
        self._calls: list[str] = []

    def _peek(self, ahead: int = 0) -> str:
        return self._words[self._at + ahead]

    def _next(self, *kinds: Kind) -> str:
        token = self._tokens[self._at]
        if not token or (kinds and kind(token) not in kinds):
            raise NotUnderstoodError(token)
        self._at += 1
        return token

    def _accept(self, word: str) -> bool:
        is_next = self._words[self._at] == word
        self._at += is_next
        return is_next

    def _expect(self, word: str) -> str:
        if not self._accept(word):
            raise NotUnderstoodError(self._peek())
        return word

    def query(self) -> Parsed:
        while self._peek() in ("PREFIX", "BASE"):
            self._at += 3 if self._peek() == "PREFIX" else 2
        prologue, select = self._tokens[: self._at], self._select()
        self._expect("")
        return Parsed(prologue, select, self._new_variables)

    def _select(self) -> Select:
        outer_calls, self._calls = self._calls, []
        form = self._next().upper()
        head: list[str | Expression] = [form, *["DISTINCT"] * self._accept("DISTINCT")]
        projected, is_short = [], form == "CONSTRUCT" and self._peek() == "WHERE"
        if form == "CONSTRUCT" and not is_short:
            head.append(self._group().text)
        is_star = self._accept("*")
        while self._peek() not in ("WHERE", "{"):
            if self._peek() == "(":
                expression, variable = self._named_expression()
                head += ["(", expression, "AS", variable, ")"]
            else:
                head.append(variable := self._next(Kind.VARIABLE, Kind.IRI))
            projected.append(variable)
        self._accept("WHERE")
        where = self._group()
        head += [where.text] * is_short
        grouping, keys = self._grouping()
        having: list[str | Expression] = [*self._conditions("HAVING")]
        order = list(self._conditions("ORDER"))
        if not grouping and not _AGGREGATES.intersection(self._calls):
            keys = None
        slices = {}
        while (clause := self._peek()) in ("LIMIT", "OFFSET"):
            self._next()
            slices[clause] = int(self._next(Kind.NUMBER))
        if self._accept("VALUES"):
            if keys is not None or having:
                raise NotUnderstoodError("VALUES after groups")
            where = _flattened([Union([where]), self._values()], [])
        if is_star:
            # The plan has variables of its own, which must not show.
            head += (projected := sorted(name for name in where.possible if not name.startswith(self._stem)))
            if not projected:
                raise NotUnderstoodError("*")
        is_random, self._calls = bool(_VOLATILE.intersection(self._calls)), outer_calls
        return Select(head, where, grouping, having, order, slices, projected, keys, is_random)

    def _grouping(self) -> tuple[list[str | Expression], Variables | None]:
        """The conditions of GROUP BY, and those that are plain variables."""
        parts: list[str | Expression] = []
        keys = NONE
        if self._accept("GROUP"):
            self._expect("BY")
            while self._peek() not in _CLAUSES:
                if self._peek() == "(":
                    expression, variable = self._named_expression()
                    parts += ["(", expression, *["AS", variable] * bool(variable), ")"]
                else:
                    parts.append(expression := self._primary())
                    keys |= expression.mentioned if expression.variable else NONE
        return parts, keys

    def _conditions(self, clause: str) -> Iterator[Expression]:
        if self._accept(clause):
            self._accept("BY")
            while self._peek() not in _CLAUSES:
                yield self._primary()

    def _named_expression(self) -> tuple[Expression, str]:
        self._expect("(")
        expression = self._expression()
        variable = self._next(Kind.VARIABLE) if self._accept("AS") else ""
        self._expect(")")
        return expression, variable

    def _group(self) -> Group:
        start, calls = self._at, len(self._calls)
        elements: list[Element] = []
        filters: list[Expression | Exists] = []
        self._expect("{")
        while not self._accept("}"):
            if self._peek() == "SELECT":
                elements.append(self._select())
            elif self._peek() == "{":
                elements.append(Union(self._separated("UNION", self._group)))
            elif self._accept("OPTIONAL"):
                elements.append(Optional(self._group()))
            elif self._accept("MINUS"):
                elements.append(Minus(self._group()))
            elif self._accept("BIND"):
                elements.append(Bind(*self._named_expression()))
            elif self._accept("VALUES"):
                elements.append(self._values())
            elif self._accept("FILTER"):
                filters += map(_as_filter, self._primary().split("&&"))
            else:
                self._properties(self._node(elements), elements)
            self._accept(".")
        if _VOLATILE.intersection(self._calls[calls:]):
            raise NotUnderstoodError("how often a random value is drawn depends on the plan")
        return _flattened(elements, filters, self._text_from(start))

    def _text_from(self, start: int) -> str:
        # The engine allows no space between a sign and its number, nor between some functions and their bracket.
        pairs = pairwise([*self._tokens[start : self._at], ""])
        return "".join(token if token in ("+", "-") or after == "(" else f"{token} " for token, after in pairs)

    def _separated(self, separator: str, read: Callable[[], _T]) -> list[_T]:
        items = [read()]
        while self._accept(separator):
            items.append(read())
        return items

    def _values(self) -> Values:
        def terms() -> list[str]:
            row, is_bracketed = list[str](), self._accept("(")
            while not self._accept(")") if is_bracketed else not row:
                row.append("UNDEF" if self._accept("UNDEF") else self._term())
            return row

        variables, rows = terms(), []
        self._expect("{")
        while not self._accept("}"):
            rows.append(terms())
        return Values(variables, rows)

    def _node(self, triples: list[Element]) -> str:
        if self._accept("["):
            self._properties(node := next(self._new_variables), triples)
            self._expect("]")
            return node
        if self._peek().startswith("_:"):
            return self._blank_nodes.setdefault(self._next(), next(self._new_variables))
        return self._term()

    def _properties(self, subject: str, triples: list[Element]) -> None:
        while self._peek() in ("A", "(", "^", "!") or kind(self._peek()) in (Kind.VARIABLE, Kind.IRI):
            predicate = self._next() if kind(self._peek()) is Kind.VARIABLE else self._path()
            for node in self._separated(",", lambda: self._node(triples)):
                triples.extend(self._triples(subject, predicate, node))
            if self._peek() != ";":
                break
            while self._accept(";"):
                pass

    def _triples(self, subject: str, path: Path | str, node: str) -> list[Triple]:
        """Sequences and inverses become plain triples, as they do in the engine."""
        if isinstance(path, str) or path.operator not in "/^":
            return [Triple(subject, path, node)]
        if path.operator == "^":
            return self._triples(node, path.operands[0], subject)
        nodes = [subject, *(next(self._new_variables) for _ in path.operands[1:]), node]
        return [each for step in zip(nodes, path.operands, nodes[1:], strict=False) for each in self._triples(*step)]

    def _path(self, operator: str = "|") -> Path | str:
        operands = self._separated(operator, (lambda: self._path("/")) if operator == "|" else self._path_step)
        return Path(operator, operands) if len(operands) > 1 else operands[0]

    def _path_step(self) -> Path | str:
        """A negated set is left out: how often the engine counts a match depends on which end it starts from."""
        if self._accept("^"):
            return Path("^", [self._path_step()])
        if self._accept("("):
            step = self._path()
            self._expect(")")
        else:
            step = "a" if self._accept("A") else self._next(Kind.IRI)
        return Path(self._next(), [step]) if self._peek() in ("?", "*", "+") else step

    def _term(self) -> str:
        if self._peek() in ("TRUE", "FALSE"):
            return self._next()
        if self._peek() in ("+", "-"):
            return self._next() + self._next(Kind.NUMBER)
        token = self._next(Kind.VARIABLE, Kind.IRI, Kind.STRING, Kind.NUMBER)
        if kind(token) is Kind.STRING:
            if self._accept("^^"):
                return f"{token}^^{self._next(Kind.IRI)}"
            if kind(self._peek()) is Kind.LANGUAGE:
                return token + self._next()
        return token

    def _expression(self, level: int = 0) -> Expression:
        if level == len(_OPERATORS):
            if self._peek() in ("!", "+", "-"):
                return Expression(sign := self._next(), [sign, self._expression(level)])
            return self._primary()
        first = self._expression(level + 1)
        if level == _COMPARISONS and (self._peek() == "IN" or (self._peek(), self._peek(1)) == ("NOT", "IN")):
            operator = "NOT " * self._accept("NOT") + self._expect("IN")
            return Expression(operator, [first, operator, *self._arguments()])
        parts: list[str | Expression | Group] = [first]
        while self._peek() in _OPERATORS[level]:
            parts += [self._next(), self._expression(level + 1)]
        return Expression(str(parts[1]), parts) if len(parts) > 1 else first

    def _primary(self) -> Expression:
        word = self._peek()
        if word == "(":
            return Expression("(", self._arguments())
        if word in ("EXISTS", "NOT"):
            operator = "NOT " * self._accept("NOT") + self._expect("EXISTS")
            return Expression(operator, [operator, self._group()])
        if self._peek(1) == "(" and kind(word) in (Kind.WORD, Kind.IRI):
            self._calls.append(word)
            name, (bracket, *arguments) = self._next(), self._arguments()
            return Expression(word, [f"{name}{bracket}", *arguments])
        return Expression("", [self._term()])

    def _arguments(self) -> list[str | Expression | Group]:
        parts: list[str | Expression | Group] = [self._expect("(")]
        if self._accept("DISTINCT"):
            if self._peek() == "*":
                raise NotUnderstoodError("it would count the plan's own variables")
            parts.append("DISTINCT")
        if self._peek() == "*":
            parts.append(self._next())
        elif self._peek() != ")":
            parts.append(self._expression())
            while self._accept(","):
                parts += [",", self._expression()]
        if self._accept(";"):
            parts += [";", self._expect("SEPARATOR"), self._expect("="), self._next(Kind.STRING)]
        return [*parts, self._expect(")")]


def _as_filter(expression: Expression) -> Expression | Exists:
    is_negated = expression.operator == "!"
    inner = expression.operands[0].bare if is_negated else expression
    if isinstance(group := inner.parts[-1], Group):
        return Exists(group, is_negated != (inner.operator == "NOT EXISTS"))
    return expression


def _flattened(elements: list[Element], filters: list[Expression | Exists], text: str = "") -> Group:
    """A group without the inner braces that change nothing, and with a copy of a filter in each branch that it fits."""
    flat: list[Element] = []
    for element in elements:
        inner = element.branches[0] if isinstance(element, Union) and len(element.branches) == 1 else None
        if (
            inner
            and all(each.mentioned <= inner.certain for each in inner.filters)
            and not (flat and any(isinstance(each, Sequential) for each in inner.elements))
        ):
            flat += inner.elements
            filters = [*filters, *inner.filters]
        else:
            flat.append(element)

    def narrowed(branch: Group) -> Group:
        fitting = [each for each in filters if isinstance(each, Expression) and each.mentioned <= branch.certain]
        return Group(branch.elements, [*branch.filters, *fitting])

    flat = [Union([*map(narrowed, each.branches)]) if isinstance(each, Union) else each for each in flat]
    return Group(flat, filters, text)
