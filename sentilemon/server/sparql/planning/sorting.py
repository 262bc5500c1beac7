"""Make ORDER BY quick.

The engine reads a long term from the disk each time that it compares it, but keeps the strings that a query makes in
memory. So a large result is first sorted by a copy of the term's text, which puts it in the same order.
"""

from collections.abc import Iterator
from math import prod

from sentilemon.server.sparql.planning.estimates import Estimates
from sentilemon.server.sparql.planning.steps import Plan
from sentilemon.server.sparql.planning.syntax import Expression, Select, Triple

_ROWS_WORTH_A_COPY = 500
_COPIES_WORTH_SORTING_A_ROW = 10
_VALUES_OF_AN_AGGREGATE = 10


def with_copies(
    select: Select, where: Plan, rows: float, estimates: Estimates, new_variables: Iterator[str]
) -> tuple[dict[str, str], list[str | Expression]]:
    """The expression of each variable that holds a copy, and the conditions to sort `rows` rows by."""
    copies: dict[str, str] = {}
    conditions: list[str | Expression] = []
    # A copy is made for each row before grouping, and pays only in the comparisons after it.
    ties = rows if rows > max(_ROWS_WORTH_A_COPY, where.rows / _COPIES_WORTH_SORTING_A_ROW) else 0
    for condition in select.order:
        direction = condition.operator if condition.operator in ("ASC", "DESC") else ""
        key = (condition.operands[0] if direction else condition).bare
        variable = (key.operands[0].bare if key.operator == "STR" else key).variable
        is_key = select.keys is None or variable in select.keys
        if ties > 2 and is_key and _is_sorted_by_text(variable, select, estimates):
            copies[copy := next(new_variables)] = f'CONCAT(" ", STR({variable}))'  # the store has it without the space
            conditions.append(f"{direction}({copy})")
        conditions.append(condition)
        ties /= prod(max(where.scope.domains.get(name, _VALUES_OF_AN_AGGREGATE), 1) for name in key.mentioned)
    return copies, conditions


def _is_sorted_by_text(variable: str, select: Select, estimates: Estimates) -> bool:
    """Whether its values are all strings, or all IRIs and blank nodes. The latter have no copy, and so come first."""
    for triple in select.where.elements:
        if isinstance(triple, Triple) and isinstance(triple.predicate, str):
            described = estimates.property(triple.predicate)
            if variable == triple.subject or (
                variable == triple.object and (described.has_iris or described.languages)
            ):
                return True
    return False
