"""What the engine can be made to do, how each is written, and what it costs.

Left to itself, the engine joins patterns in an order of its own, with one index search for each row. It keeps to the
order of LATERAL, which runs its group once for each row so far. It joins a subquery through a hash table, and reading
a triple for that costs a twentieth of a search.
"""

from math import exp
from typing import NamedTuple

from sentilemon.server.sparql.planning.estimates import Size
from sentilemon.server.sparql.planning.syntax import NONE, Variables

# In microseconds, on a store on disk.
SEARCH = 13.0
_READ = 0.45
_STORE_IN_TABLE = 1.2
_FIND_IN_TABLE = 0.25
_COMPARE_ROWS = 0.05
EVALUATE = 1.5
_PARSE_VALUE = 3.0


class Scope(NamedTuple):
    """The variables that may be bound, each with the size of its domain, and those that certainly are."""

    domains: dict[str, float]
    certain: Variables = NONE

    @property
    def possible(self) -> Variables:
        return frozenset(self.domains)

    def only(self, variables: Variables) -> "Scope":
        return Scope({name: size for name, size in self.domains.items() if name in variables}, self.certain & variables)

    def joined(self, other: "Scope") -> "Scope":
        shared = {name: min(size, self.domains[name]) for name, size in other.domains.items() if name in self.domains}
        return Scope(self.domains | other.domains | shared, self.certain | other.certain)


class Plan(NamedTuple):
    """The inside of a group, with its rows and cost for each row that it is given."""

    text: str
    scope: Scope
    rows: float = 1
    cost: float = 0
    delay: float = 0  # the part of the cost that comes before the first row

    def cost_of(self, share: float) -> float:
        """Of the first rows only."""
        return self.delay + (self.cost - self.delay) * min(share, 1)


def _matching_share(left: Scope, right: Scope, variables: Variables) -> float:
    share = 1.0
    for name in variables:
        share /= max(left.domains[name], right.domains[name], 1)
    return share


def pattern(text: str, size: Size, outer: Scope) -> Plan:
    scope = Scope(size.domains, frozenset(size.domains))
    rows = size.rows * _matching_share(outer, scope, outer.possible & scope.certain)
    return Plan(text, outer.joined(scope), rows, SEARCH * size.searches + rows * _READ * size.searches)


def table(text: str, rows: int, scope: Scope) -> Plan:
    return Plan(text, scope, rows, rows * _PARSE_VALUE)


def loop(left: Plan, right: Plan) -> Plan:
    text = f"{left.text} LATERAL {{ {right.text} }}" if left.text else f"{{ {right.text} }}"
    cost = left.cost + left.rows * right.cost
    return Plan(text, left.scope.joined(right.scope), left.rows * right.rows, cost, left.delay + right.delay)


def _through_table(stored: Plan, streamed: Plan, text: str, scope: Scope, rows: float, outer: Scope) -> Plan:
    has_key = (stored.scope.certain & streamed.scope.certain) - outer.certain
    finding = _FIND_IN_TABLE if has_key else stored.rows * _COMPARE_ROWS
    storing = stored.cost + stored.rows * _STORE_IN_TABLE
    cost = storing + streamed.cost + streamed.rows * finding + rows * _READ
    return Plan(text, scope, rows, cost, storing + streamed.delay)


def _matches(left: Plan, right: Plan, outer: Scope) -> float:
    """How many rows of `right` go with one of `left`."""
    shared = (left.scope.possible & right.scope.possible) - outer.possible
    return right.rows * _matching_share(left.scope, right.scope, shared)


def hash_join(stored: Plan, streamed: Plan, outer: Scope, unbound: str) -> Plan:
    # The engine stores the side that it takes to be smaller. It takes this one empty row for no rows at all.
    empty_row = f"{{ SELECT {unbound} {{ SELECT (COUNT(*) AS ?count) {{ FILTER(false) }} }} }}"
    text = f"{{ {empty_row} LATERAL {{ {stored.text} }} }} {{ SELECT * {{ {streamed.text} }} }}"
    rows = stored.rows * _matches(stored, streamed, outer)
    return _through_table(stored, streamed, text, stored.scope.joined(streamed.scope), rows, outer)


def _with_optional(left: Plan, right: Plan) -> Scope:
    return Scope(right.scope.domains | left.scope.domains, left.scope.certain)


def loop_optional(left: Plan, right: Plan) -> Plan:
    text = f"OPTIONAL {{ {right.text} }}"
    return loop(left, right._replace(text=text, scope=_with_optional(left, right), rows=max(right.rows, 1)))


def hash_optional(left: Plan, right: Plan, conditions: list[str], outer: Scope) -> Plan:
    filters = "".join(f"FILTER({each}) " for each in conditions)
    text = f"{left.text} OPTIONAL {{ {{ SELECT * {{ {right.text} }} }} {filters}}}"
    rows = left.rows * max(_matches(left, right, outer), 1)
    return _through_table(right, left, text, _with_optional(left, right), rows, outer)


def _passing(matches: float, is_negated: bool) -> float:
    return max(exp(-matches), 0.1) if is_negated else 1 - exp(-matches)


def hash_minus(left: Plan, right: Plan, outer: Scope) -> Plan:
    rows = left.rows * _passing(_matches(left, right, outer), is_negated=True)
    return _through_table(right, left, f"{left.text} MINUS {{ {right.text} }}", left.scope, rows, outer)


def loop_exists(left: Plan, right: Plan, is_negated: bool, result: str) -> Plan:
    # As a FILTER it would be merged with the cheap ones, and might be tried before them.
    text = f"{{ {left.text} BIND({'NOT ' * is_negated}EXISTS {{ {right.text} }} AS {result}) FILTER({result}) }}"
    cost = left.cost + left.rows * right.cost_of(1 / max(right.rows, 1))
    return left._replace(text=text, rows=left.rows * _passing(right.rows, is_negated), cost=cost)


def distinct(plan: Plan, variables: Variables) -> Plan:
    text = f"SELECT DISTINCT {' '.join(sorted(variables))} {{ {plan.text} }}"
    return plan._replace(text=text, scope=plan.scope.only(variables), cost=plan.cost + plan.rows * _STORE_IN_TABLE)


def filtered(plan: Plan, expression: str, share: float, unbound: str | None) -> Plan:
    """With `unbound`, it stays where it is. The engine would move it into a hash join's sides, to test more rows."""
    text = f"{{ {plan.text} FILTER({f'COALESCE({expression}, {unbound})' if unbound else expression}) }}"
    return plan._replace(text=text, rows=plan.rows * share, cost=plan.cost + plan.rows * EVALUATE)


def bound(plan: Plan, expression: str, variable: str) -> Plan:
    scope = plan.scope.joined(Scope({variable: plan.rows}))
    text = f"{plan.text} BIND({expression} AS {variable})"
    return plan._replace(text=text, scope=scope, cost=plan.cost + plan.rows * EVALUATE)


def union(branches: list[Plan]) -> Plan:
    domains = {name: size for branch in branches for name, size in branch.scope.domains.items()}
    scope = Scope(domains, frozenset.intersection(*(branch.scope.certain for branch in branches)))
    text = " UNION ".join(f"{{ {branch.text} }}" for branch in branches)
    return Plan(text, scope, sum(each.rows for each in branches), sum(each.cost for each in branches))
