"""Give the text to run for a query."""

from contextlib import suppress

from sentilemon.exports.store_statistics import Statistics
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql import guards, tokens
from sentilemon.server.sparql.planning.constants import HOLE, Constants, Shapes, filled
from sentilemon.server.sparql.planning.estimates import Estimates
from sentilemon.server.sparql.planning.ordering import Ordering
from sentilemon.server.sparql.planning.parser import parse
from sentilemon.server.sparql.planning.searches import Searches
from sentilemon.server.sparql.planning.syntax import NotUnderstoodError

_MICROSECONDS_WORTH_THE_LISTS = 10_000
_MICROSECONDS_WORTH_A_CHAIN = 10_000
_MOST_CHAINS = 12
_PLANS_KEPT = 1000
_LONGEST_PLAN_KEPT = 5000


class Planner:
    def __init__(self, statistics: Statistics, base_iri: str) -> None:
        self._statistics, self._base_iri = statistics, base_iri
        self._shapes = Shapes(self._statistics)
        self._plans: dict[tuple[str, ...], str] = {}

    def planned(self, query: str) -> str:
        """A query with the same answers, which only this engine can run. It is the same one if it is not understood.

        A query with the shape of an earlier one is not parsed. The plan of a malformed query is malformed too.
        """
        if HOLE in query:
            return query
        shape, constants = self._shapes.split(tokens.split(query))
        if not (plan := self._plans.get(shape)):
            try:
                guards.dry_run(query, self._base_iri)
                plan = self._plan(shape, constants)
            except (NotUnderstoodError, RecursionError, RequestError):
                return query
        return filled(plan, constants)

    def _plan(self, shape: tuple[str, ...], holes: list[str]) -> str:
        prologue, select, new_variables = parse(shape)
        constants = Constants(prologue, holes, self._base_iri)
        estimates = Estimates(self._statistics, constants)
        searches = Searches(estimates, reads_lists=False)
        plan = Ordering(estimates, searches, new_variables, chains_kept=1).query(select)
        # More time goes into a plan only while the query is expected to take far longer.
        with suppress(NotUnderstoodError):
            if searches.has_skipped_lists and plan.cost > _MICROSECONDS_WORTH_THE_LISTS:
                searches = Searches(estimates, reads_lists=True)
                plan = Ordering(estimates, searches, new_variables, chains_kept=1).query(select)
            if (chains := min(int(plan.cost / _MICROSECONDS_WORTH_A_CHAIN), _MOST_CHAINS)) > 1:
                wider = Ordering(estimates, searches, new_variables, chains).query(select)
                plan = min(plan, wider, key=lambda each: each.cost)
        text = " ".join([*prologue, plan.text])
        if not constants.were_read and len(text) + sum(map(len, shape)) <= _LONGEST_PLAN_KEPT:
            if len(self._plans) == _PLANS_KEPT:
                del self._plans[next(iter(self._plans))]
            self._plans[shape] = text
        return text
