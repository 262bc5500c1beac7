"""A planned query has the answers that the bare engine gives to the original.

SENTILEMON_TEST_SEEDS sets how many graphs are drawn. Each is asked a hundred queries.
"""

import os
import random
from collections import Counter

import pyoxigraph
import pytest
from msgspec.structs import replace
from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat

from sentilemon.exports.store_statistics import Statistics, write_store_statistics
from sentilemon.server.sparql.planning.planner import Planner
from tests.server.sparql.generated import PROLOGUE, Queries, graph

BASE = "http://example.org/"
QUERIES_PER_GRAPH = 100
# The engine at times lets outer variables into an OPTIONAL's own OPTIONAL, MINUS or subquery, against the standard.
# It does not if each group starts with this subquery, which has one empty row.
SEAL = "{ SELECT * {} }"


def misleading(statistics, seed):
    """Counts as from some large graph, so that the planner takes each of its ways at some time."""
    draw = random.Random(seed)
    for iri, real in statistics.properties.items():
        subjects, objects = (draw.choice([1, 30, 3000]) for _ in range(2))
        triples = max(subjects, objects)
        statistics.properties[iri] = replace(
            real,
            triples=real.triples * triples,
            subjects=real.subjects * subjects,
            objects=real.objects * objects,
            common={term: count * triples for term, count in real.common.items() if draw.random() < 0.5},
        )
    return statistics


def answer(store, query):
    result = store.query(query, base_iri=BASE)
    if isinstance(result, QueryTriples):
        return set(result.serialize(format=RdfFormat.N_TRIPLES).splitlines())
    lines = result.serialize(format=QueryResultsFormat.TSV).splitlines()
    is_ordered = "ORDER BY" in query.rpartition("}")[2]
    return lines if is_ordered else (lines[0], Counter(lines[1:]))


def cases(seed, folder):
    store = pyoxigraph.Store()
    store.load(graph(seed), RdfFormat.TURTLE)
    write_store_statistics(store, folder)
    planner = Planner(misleading(Statistics(folder), seed), BASE)
    for number in range(QUERIES_PER_GRAPH):
        query, sealed = (Queries(seed * QUERIES_PER_GRAPH + number, opening).query() for opening in ("", SEAL))
        yield store, query, sealed, planner.planned(query)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SENTILEMON_TEST_SEEDS", 12))))
def test_a_plan_has_the_answers_of_its_query(seed, tmp_path):
    planned = 0
    for store, query, sealed, plan in cases(seed, tmp_path):
        if plan != query:
            planned += 1
            if (found := answer(store, plan)) != answer(store, query):
                assert found == answer(store, sealed), f"{query}\n\n{plan}"
    assert planned > 0.9 * QUERIES_PER_GRAPH


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        # The inner OPTIONAL binds ?d to :other on its own, so the outer one does not match. The bare engine errs.
        ("?a :q ?d OPTIONAL { ?a :p ?b OPTIONAL { ?d :note 1 } }", [None]),
        # The subquery's ?w is not the outer one.
        ("?a :q ?w { SELECT ?a ?b { ?a :p ?b ; :r ?w FILTER(?w != :d) } }", [BASE + "b"]),
    ],
)
def test_a_variable_stays_in_its_scope(tmp_path, group, expected):
    store = pyoxigraph.Store()
    store.load(f"{PROLOGUE} :a :q :d ; :p :b ; :r :x, :d . :other :note 1 .", RdfFormat.TURTLE)
    write_store_statistics(store, tmp_path)
    plan = Planner(Statistics(tmp_path), BASE).planned(f"{PROLOGUE} SELECT ?b {{ {group} }}")
    assert [row[0] and row[0].value for row in store.query(plan)] == expected
