"""Find the cheapest order of each group's parts, and the cheapest way to take each, given what is bound by then."""

from collections.abc import Iterator, Sequence
from math import inf, prod
from typing import NamedTuple

from sentilemon.server.sparql.planning import sorting, steps
from sentilemon.server.sparql.planning.estimates import Estimates
from sentilemon.server.sparql.planning.searches import Search, Searches
from sentilemon.server.sparql.planning.steps import Plan, Scope
from sentilemon.server.sparql.planning.syntax import (
    NONE,
    Bind,
    Exists,
    Expression,
    Group,
    Minus,
    Node,
    NotUnderstoodError,
    Optional,
    Select,
    Sequential,
    Triple,
    Union,
    Values,
    Variables,
    is_variable,
)

_MOST_STEPS_TRIED = 20_000
_SHARE_THAT_PASSES_A_FILTER = 0.6
_ROWS_TOO_FEW_TO_HASH = 10
# A query with LIMIT stops early, but may have to read more than the estimates say.
_LIMIT_MARGIN = 4
_ROWS_FOR_A_DISTINCT_ONE = 10


class _Context(NamedTuple):
    scope: Scope
    is_repeated: bool  # the group runs once for each outer row, so that a hash table would be filled again and again


class _Turn(NamedTuple):
    """When a part of a group may be taken without changing the answers."""

    certain: Variables
    after: set[Node]


class _Chain(NamedTuple):
    plan: Plan
    waiting: tuple[Node, ...]


class Ordering:
    def __init__(
        self, estimates: Estimates, searches: Searches, new_variables: Iterator[str], chains_kept: int
    ) -> None:
        self.estimates, self.searches, self.new_variables = estimates, searches, new_variables
        self.chains_kept = chains_kept
        self.unbound = next(new_variables)
        self._plans: dict[object, Plan] = {}
        self._steps_tried = 0

    def query(self, select: Select) -> Plan:
        return self.plan(select, _Context(Scope({}), is_repeated=False))

    def count_step(self) -> None:
        self._steps_tried += 1
        if self._steps_tried > _MOST_STEPS_TRIED:
            raise NotUnderstoodError("too many parts")

    def plan(self, node: Node, context: _Context) -> Plan:
        """The caller has made sure that the node can take the context's variables."""
        scope = context.scope.only(node.mentioned)
        key = (node, *scope.domains.items(), scope.certain, context.is_repeated)
        if key not in self._plans:
            self._plans[key] = self._plan(node, _Context(scope, context.is_repeated))
        return self._plans[key]

    def _plan(self, node: Node, context: _Context) -> Plan:
        match node:
            case Triple():
                return steps.pattern(str(node), self.estimates.size(node), context.scope)
            case Values():
                scope = Scope(dict.fromkeys(node.variables, len(node.rows)), node.certain)
                return steps.table(str(node), len(node.rows), scope)
            case Union():
                return steps.union([self.plan(branch, context) for branch in node.branches])
            case Select():
                return self._select(node, context)
        assert isinstance(node, Group)
        return _GroupOrdering(self, node, context).best()

    def _select(self, select: Select, context: _Context) -> Plan:
        limit = 1 if select.head == ["ASK"] else select.slices.get("LIMIT", inf)
        reads_all = select.keys is not None or bool(select.order)
        # OFFSET does not count, so that the pages of one query have one plan and fit together.
        wanted = limit * _LIMIT_MARGIN * (_ROWS_FOR_A_DISTINCT_ONE if "DISTINCT" in select.head else 1)
        ordering = _GroupOrdering(self, select.where, context)
        where = ordering.best()
        if not reads_all and wanted < where.rows:
            where = ordering.best(share := wanted / where.rows)
            where = where._replace(cost=where.cost_of(share))
        rows = where.rows
        if select.keys is not None and len(select.keys) == len(select.grouping):
            rows = min(rows, prod(where.scope.domains.get(key, 1) for key in select.keys - context.scope.possible))
        scope = Scope({name: where.scope.domains.get(name, rows) for name in select.possible}, select.certain)
        delay = where.cost if reads_all else where.delay
        return Plan(self._select_text(select, where, rows), scope, min(rows, limit), where.cost, delay)

    def _select_text(self, select: Select, where: Plan, rows: float) -> str:
        copies, order = sorting.with_copies(select, where, rows, self.estimates, self.new_variables)
        parts: list[str | Expression] = [*select.head, "WHERE {", where.text]
        parts += [f"BIND({expression} AS {copy})" for copy, expression in copies.items()]
        parts.append("}")
        if select.grouping:
            parts += ["GROUP BY", *select.grouping, *copies]
        if select.having:
            parts += ["HAVING", *select.having]
        if order:
            parts += ["ORDER BY", *order]
        parts += [f"{clause} {number}" for clause, number in select.slices.items()]
        named = [part for part in (*select.head, *select.grouping) if isinstance(part, str) and is_variable(part)]
        return self.written(parts, Scope(dict.fromkeys(named, where.rows) | where.scope.domains))

    def written(self, parts: Sequence[str | Expression | Group], scope: Scope) -> str:
        """Parts of an expression as text, with a plan for the group of each EXISTS."""

        def text(part: str | Expression | Group) -> str:
            if isinstance(part, Group):
                return f"{{ {self.exists(part, scope).text} }}"
            return self.written(part.parts, scope) if isinstance(part, Expression) and part.has_pattern else str(part)

        return " ".join(map(text, parts))

    def exists(self, group: Group, scope: Scope) -> Plan:
        if group.patterns_can_take(scope.possible):
            return self.plan(group, _Context(scope, is_repeated=True))
        # The standard leaves open what this means, so it stays as it was written.
        if "MINUS" in group.text.upper():
            raise NotUnderstoodError("in EXISTS, the engine's MINUS depends on all that is bound by then")
        return Plan(group.text.strip()[1:-1], scope, cost=1000 * steps.SEARCH)


class _GroupOrdering:
    def __init__(self, ordering: Ordering, group: Group, context: _Context) -> None:
        self._ordering, self._group, self._context = ordering, group, context
        self._turns: dict[Node, _Turn] = {node: _Turn(NONE, set()) for node in (*group.elements, *group.filters)}
        self._unsettled = NONE  # it matters to some part whether these variables are bound yet
        certain = NONE
        for at, element in enumerate(group.elements):
            if isinstance(element, Sequential):
                self._unsettled |= (unsettled := element.mentioned - certain)
                self._wait(element, certain, group.elements[:at])
                for later in group.elements[at + 1 :]:
                    if later.possible & unsettled:
                        self._turns[later].after.add(element)
            certain |= element.certain
        for each in group.filters:
            self._wait(each, certain | context.scope.certain, group.elements)
        self._searches = ordering.searches.find(group)
        self._searched = {test for found in self._searches.values() for search in found for test in search.filters}

    def _wait(self, node: Node, certain: Variables, earlier: Sequence[Node]) -> None:
        """A variable that is certain has one value, whichever part binds it. Others need all that may bind them."""
        after = self._turns[node].after | {each for each in earlier if each.possible & (node.mentioned - certain)}
        self._turns[node] = _Turn(node.mentioned & certain, after)

    def _is_ready(self, node: Node, chain: _Chain) -> bool:
        turn = self._turns[node]
        return turn.certain <= chain.plan.scope.certain and turn.after.isdisjoint(chain.waiting)

    def best(self, share: float = 1) -> Plan:
        """A beam search for the plan that gives this share of its rows soonest."""

        def promise(chain: _Chain) -> float:
            # Each row is likely to need a search for each waiting part, unless a hash join is cheaper.
            ahead = chain.plan.rows * steps.SEARCH * min(len(chain.waiting), 1)
            return chain.plan.cost_of(share) + ahead * share

        chains = [self._filtered(Plan("", self._context.scope), (*self._group.elements, *self._group.filters), False)]
        finished = []
        while chains:
            finished += [chain for chain in chains if not chain.waiting]
            best: dict[tuple[Node, ...], _Chain] = {}
            for longer in sorted((each for chain in chains for each in self._longer(chain)), key=promise):
                best.setdefault(longer.waiting, longer)
            chains = list(best.values())[: self._ordering.chains_kept]
        return min(finished, key=promise).plan

    def _longer(self, chain: _Chain) -> Iterator[_Chain]:
        bound = chain.plan.scope.possible
        plain = [each for each in chain.waiting if isinstance(each, Triple) and not self._searches.get(each)]
        apart = [each for each in plain if not each.certain & bound]
        # A pattern that shares no variable multiplies the rows, so it waits while another can be joined.
        if not any(each not in apart and self._is_ready(each, chain) for each in plain):
            apart = []
        for node in chain.waiting:
            if not isinstance(node, Expression) and node not in apart:
                waiting = tuple(each for each in chain.waiting if each is not node)
                for plan, is_hashed in self._ways(node, chain):
                    self._ordering.count_step()
                    yield self._filtered(plan, waiting, is_hashed)

    def _filtered(self, plan: Plan, waiting: tuple[Node, ...], is_hashed: bool) -> _Chain:
        """With each filter that can be tested by now."""
        chain = _Chain(plan, waiting)
        if not (ready := [each for each in waiting if isinstance(each, Expression) and self._is_ready(each, chain)]):
            return chain
        for test in ready:
            share = 1 if test in self._searched else _SHARE_THAT_PASSES_A_FILTER
            text = self._ordering.written([test], plan.scope)
            plan = steps.filtered(plan, text, share, self._ordering.unbound if is_hashed else None)
        return _Chain(plan, tuple(each for each in waiting if each not in ready))

    def _ways(self, node: Node, chain: _Chain) -> Iterator[tuple[Plan, bool]]:
        """Each way to take a part next, and whether it is a hash join."""
        left = chain.plan
        if isinstance(node, Exists):
            yield from self._exists(node, chain)
        elif not self._is_ready(node, chain):
            return
        elif isinstance(node, Bind):
            yield steps.bound(left, self._ordering.written([node.expression], left.scope), node.variable), False
        elif isinstance(node, Optional):
            yield from ((plan, False) for plan in self._optional(node, left))
        elif isinstance(node, Minus):
            can_loop = bool(node.group.certain & left.scope.certain) and node.can_take(left.scope.possible)
            if can_loop:
                yield self._loop_exists(node.group, left, is_negated=True), False
            if not (can_loop and self._context.is_repeated):
                yield steps.hash_minus(left, self._apart(node.group), self._context.scope), False
        else:
            yield from self._join(node, chain)

    def _may_hash(self, left: Plan) -> bool:
        return not self._context.is_repeated and left.rows > _ROWS_TOO_FEW_TO_HASH

    def _apart(self, node: Node) -> Plan:
        return self._ordering.plan(node, self._context)

    def _for_each_row(self, node: Node, left: Plan) -> Plan:
        return self._ordering.plan(node, _Context(left.scope, is_repeated=True))

    def _join(self, node: Node, chain: _Chain) -> Iterator[tuple[Plan, bool]]:
        left = chain.plan
        can_loop = node.can_take(left.scope.possible)
        if not left.text:
            yield from ((steps.loop(left, each), False) for each in self._narrowed(node, self._apart(node), left))
            return
        if can_loop:
            right = self._for_each_row(node, left)
            yield from ((steps.loop(left, each), False) for each in self._narrowed(node, right, left))
        if not can_loop or self._may_hash(left) or not (self._context.is_repeated or isinstance(node, Triple)):
            alone = Plan("", self._context.scope)
            ways = self._narrowed(node, self._apart(node), alone, counted=left.scope.possible)
            yield self._hash_join(left, min(ways, key=lambda plan: plan.cost)), True

    def _hash_join(self, left: Plan, right: Plan) -> Plan:
        smaller, larger = sorted((left, right), key=lambda plan: plan.rows)
        return steps.hash_join(smaller, larger, self._context.scope, self._ordering.unbound)

    def _narrowed(self, node: Node, plain: Plan, left: Plan, counted: Variables = NONE) -> list[Plan]:
        """A triple pattern as it is, and by each search, with the rows that the filters will leave of it."""
        if not isinstance(node, Triple) or not self._searches.get(node):
            return [plain]
        searches = [
            search
            for search in self._searches[node]
            if search.variable not in left.scope.possible | counted and self._can_compute(search, left)
        ]
        triples = self._ordering.estimates.property(node.predicate).triples or 1
        rows = plain.rows * min([1, *(search.triples / triples for search in searches)])
        plans = [plain._replace(rows=rows, cost=plain.cost + (plain.rows - rows) * steps.EVALUATE)]
        for search in searches:
            values = steps.table(search.pattern, search.values, Scope({search.variable: search.values}))
            cost = values.cost + search.values * steps.SEARCH + rows
            plans.append(plain._replace(text=f"{{ {search.pattern} }} LATERAL {{ {node} }}", rows=rows, cost=cost))
        return plans

    def _can_compute(self, search: Search, left: Plan) -> bool:
        """Whether the variables that it needs have their last values: they are certain, or BIND alone sets them."""
        return all(
            name in left.scope.certain
            or (name in left.scope.possible and sum(name in each.possible for each in self._group.elements) <= 1)
            for name in search.needs
        )

    def _optional(self, node: Optional, left: Plan) -> Iterator[Plan]:
        can_loop = node.can_take(left.scope.possible)
        if can_loop:
            yield steps.loop_optional(left, self._for_each_row(node.group, left))
        if not can_loop or self._may_hash(left):
            group = node.group
            outward = [each for each in group.filters if not each.mentioned & left.scope.possible <= group.certain]
            inner = Group(group.elements, [each for each in group.filters if each not in outward]) if outward else group
            right = self._apart(inner)
            scope = left.scope.joined(right.scope)
            conditions = [self._ordering.written(each.parts, scope) for each in outward]
            yield steps.hash_optional(left, right, conditions, self._context.scope)

    def _loop_exists(self, group: Group, left: Plan, is_negated: bool) -> Plan:
        right = self._ordering.exists(group, left.scope)
        return steps.loop_exists(left, right, is_negated, next(self._ordering.new_variables))

    def _exists(self, node: Exists, chain: _Chain) -> Iterator[tuple[Plan, bool]]:
        left, group = chain.plan, node.group
        if is_ready := self._is_ready(node, chain):
            yield self._loop_exists(group, left, node.is_negated), False
        shared = group.mentioned & self._group.possible
        is_join = shared and shared <= group.certain & self._group.certain and group.can_take(shared)
        if not is_join or self._context.is_repeated:
            return
        if node.is_negated:
            if is_ready:
                yield steps.hash_minus(left, self._apart(group), self._context.scope), False
        elif not shared & self._unsettled:
            right = steps.distinct(self._apart(group), shared)
            yield (self._hash_join(left, right), True) if left.text else (steps.loop(left, right), False)
