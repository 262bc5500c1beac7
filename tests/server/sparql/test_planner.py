"""What the planner makes of a query, given the statistics of a large graph."""

import re

import pyoxigraph
import pytest

from sentilemon.exports.store_statistics import Statistics, write_store_statistics
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.planning import ordering, planner
from sentilemon.server.sparql.planning.planner import Planner
from sentilemon.server.sparql.planning.searches import required_parts
from tests.server.running import problem

BASE = "http://example.org/"
VERB, DENY = "?e lexinfo:partOfSpeech lexinfo:verb", '?e rdfs:label "word7"@en'


@pytest.fixture(scope="module")
def store():
    entries = (
        f"""<e{n}> a ontolex:LexicalEntry ; rdfs:label "word{n}"@en ; sl:shiftRate 0.{n % 1000:03} ;
        lexinfo:partOfSpeech lexinfo:{"noun" if n % 3 else "verb"} ; ontolex:sense <s{n}> .
        <s{n}> sl:isShifter {"false" if n % 10 else "true"} . {f"<e{n}> sl:disputed true ." * (n < 20)}"""
        for n in range(6000)
    )
    prologue = (f"PREFIX {name}: <{iri}>" for name, iri in PREFIXES.items())
    store = pyoxigraph.Store()
    store.load("\n".join([*prologue, *entries]), pyoxigraph.RdfFormat.TURTLE, base_iri=BASE)
    return store


@pytest.fixture(scope="module")
def statistics(store, tmp_path_factory):
    write_store_statistics(store, folder := tmp_path_factory.mktemp("store"))
    return Statistics(folder)


@pytest.fixture
def plan(store, statistics):
    """Also checks the answers."""
    planned = Planner(statistics, BASE).planned

    def rows(query):
        result = store.query(query, base_iri=BASE, prefixes=PREFIXES)
        return sorted(result.serialize(format=pyoxigraph.QueryResultsFormat.TSV).splitlines())

    def plan(query):
        assert rows(planned(query)) == rows(query)
        return planned(query)

    return plan


def properties(plan):
    return re.findall(r"\?\w+ (?:\w+:)?(\w+) (?:[?\"']|\w+:|true|false)", plan.partition("WHERE")[2])


def test_the_statistics(statistics):
    label, kinds = (statistics.properties[f"<{PREFIXES[p]}{n}>"] for p, n in (("rdfs", "label"), ("rdf", "type")))
    assert (label.triples, label.subjects, label.objects, label.languages) == (6000, 6000, 6000, ["en"])
    assert (kinds.has_iris, kinds.common) == (True, {f"<{PREFIXES['ontolex']}LexicalEntry>": 6000})
    assert list(statistics.strings(label, "D5999", at_end=True)) == ['"word5999"@en']


@pytest.mark.parametrize(
    ("group", "order"),
    [
        (f'{VERB} ; rdfs:label "word7"@en', "label partOfSpeech"),
        (f"{VERB} . # a comment ; with }} marks\n {DENY} FILTER(true)", "label partOfSpeech"),
        ("?e rdfs:label ?w ; sl:disputed ?d", "disputed label"),
        ("?e a ontolex:LexicalEntry ; sl:disputed ?d", "disputed a"),
        (f'{VERB} ; rdfs:label """word7"""@en', "label partOfSpeech"),
        (f"{DENY} FILTER NOT EXISTS {{ ?s sl:isShifter false . ?e ontolex:sense ?s }}", "label sense isShifter"),
        ("?e sl:disputed true MINUS { ?s sl:isShifter false ; ^ontolex:sense ?e }", "disputed sense isShifter"),
        (f"{DENY} OPTIONAL {{ ?s sl:isShifter true . ?e ontolex:sense ?s }}", "label sense isShifter"),
        ("?e sl:shiftRate ?r OPTIONAL { ?e ontolex:sense ?s } ?e rdfs:label 'word7'@en", "label shiftRate sense"),
        (f"{{ {VERB} }} UNION {{ ?e a ontolex:LexicalEntry }} {DENY}", "label partOfSpeech a"),
        (f"{{ SELECT ?e (COUNT(*) AS ?n) {{ ?e ontolex:sense ?s }} GROUP BY ?e }} {DENY}", "label sense"),
        ("?e rdfs:label ?w FILTER EXISTS { ?e sl:disputed true }", "disputed label"),
    ],
)  # fmt: skip
def test_each_group_starts_from_what_is_rare_or_bound(plan, group, order):
    assert properties(plan(f"SELECT * {{ {group} }}")) == order.split()


def test_many_rows_are_joined_through_a_hash_table_unless_few_are_wanted(statistics):
    planned, query = Planner(statistics, BASE).planned, f"SELECT ?w {{ {VERB} ; rdfs:label ?w }}"
    assert "{ SELECT * { ?e rdfs:label ?w } }" in planned(query)
    assert "LATERAL { ?e rdfs:label ?w }" in planned(query + " LIMIT 5")
    assert planned(query + " LIMIT 5 OFFSET 1000") == planned(query + " LIMIT 5") + " OFFSET 1000"


@pytest.mark.parametrize(
    ("rest", "search"),
    [
        ('FILTER(?w = "word7"@en)', 'VALUES ?w { "word7"@en }'),
        ('FILTER(STR(?w) = "word7" || "word8" = STR(?w))', 'VALUES ?w { "word7"@en "word8"@en }'),
        ("FILTER(?e IN (<e1>, <e2>, <http://example.org/e1>))", "SELECT DISTINCT ?e { VALUES ?e { <e1> <e2>"),
        ('FILTER CONTAINS(UCASE(?w), "D5999")', 'VALUES ?w { "word5999"@en }'),
        ('FILTER REGEX(?w, "^(x|w)ord599$", "i")', 'VALUES ?w { "word599"@en }'),
        ('BIND(STR(?w) AS ?text) FILTER STRENDS(?text, "4321")', 'VALUES ?w { "word4321"@en }'),
        ('VALUES ?end { "4321" } FILTER STRENDS(?w, ?end)', 'VALUES ?w { "word4321"@en }'),
        ("; sl:shiftRate ?r FILTER(?r > 0.9975 && ?r < 0.9985)", 'VALUES ?r { "0.998"^^'),
        ('. ?f sl:disputed true ; rdfs:label ?v FILTER(STR(?w) = CONCAT(STR(?v), "0"))', "BIND(STRLANG("),
    ],
)
def test_a_filter_becomes_an_index_search(plan, rest, search):
    assert search in plan(f"SELECT * {{ ?e a ?class ; rdfs:label ?w {rest} }}")


@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        ("^un", [("un", True, False)]),
        (r"a\.?bcd+e*fg$", [("bc", False, False)]),
        ("^(un|dis)do", [("undo", True, False), ("disdo", True, False)]),
        (r"ful$|\bless", [("ful", False, True), ("less", False, False)]),
    ],
)
def test_what_a_regular_expression_requires(pattern, parts):
    assert required_parts(pattern) == parts


@pytest.mark.parametrize("pattern", ["(un)?do", "a|", "(?i)x", "[a|b]c", r"a\|b", "(a|b)*c", "x(a|bc|d)(e|f)", r"a\$"])
def test_nothing_is_required_of_an_expression_that_is_not_understood(pattern):
    assert not all(text for text, *_ in required_parts(pattern))


def test_a_large_result_is_sorted_by_a_copy_of_its_iris(plan):
    assert 'CONCAT(" ", STR(?e))' in plan(f"SELECT ?e {{ {VERB} }} ORDER BY DESC(?e) LIMIT 3")


def test_a_querys_own_prefixes_count(plan):
    prologue = f"# why\nPREFIX l: <{PREFIXES['sl']}>\nprefix : <{PREFIXES['lexinfo']}>\n"
    assert properties(plan(prologue + "SELECT * { ?e :partOfSpeech :verb ; l:disputed ?d }"))[0] == "disputed"


def test_a_query_about_another_word_is_not_parsed_again(plan, monkeypatch):
    query = f"SELECT * {{ {VERB} ; rdfs:label 'word3'@en OPTIONAL {{ <e3> ontolex:sense ?s }} }}"
    first = plan(query)
    monkeypatch.setattr(planner, "parse", None)
    assert plan(query.replace("3", "33")) == first.replace("word3", "word33").replace("<e3>", "<e33>")


def test_a_plan_that_depends_on_a_text_is_not_shared(plan):
    for end in ("4321", "1234"):
        assert f"word{end}" in plan(f"SELECT * {{ ?e a ?class ; rdfs:label ?w FILTER STRENDS(?w, '{end}') }}")


@pytest.mark.parametrize(
    "query",
    [
        f"SELECT * FROM <g> {{ {VERB} . {DENY} }}",
        f"SELECT * {{ GRAPH ?g {{ {VERB} . {DENY} }} }}",
        f"SELECT * {{ {VERB} LATERAL {{ {DENY} }} }}",
        f"SELECT * {{ {VERB} ; rdfs:label 'deny'@en {{| ?p ?o |}} }}",
        f"SELECT * {{ {VERB} ; !a ?o }}",
        f"SELECT * {{ {VERB} . {DENY} FILTER(RAND() < 0.5) }}",
        f"SELECT (COUNT(DISTINCT *) AS ?n) {{ {VERB} ; ontolex:sense/sl:isShifter true }}",
        f"SELECT * {{ {VERB} . {DENY} FILTER(?a<?b&&?c>?d) }}",
        f"SELECT * {{ {VERB} {DENY} }}",
        f"SELECT * {{ {VERB} . {DENY} SERVICE <urn:x> {{}} }}",
    ],
    ids=lambda query: query[:80],
)
def test_what_is_not_understood_or_not_valid_stays(statistics, query):
    assert Planner(statistics, BASE).planned(query) == query


def test_a_query_with_too_many_orders_to_try_stays(statistics, monkeypatch):
    monkeypatch.setattr(ordering, "_MOST_STEPS_TRIED", 2)
    assert Planner(statistics, BASE).planned(query := f"ASK {{ {VERB} . {DENY} }}") == query


def test_short_forms_work_and_errors_get_the_text_as_sent(client):
    group = "{ ?e a ontolex:LexicalEntry ; sl:disputed ?d }"
    assert "keep-verb" in client.get("/sparql", query_string={"query": f"CONSTRUCT WHERE {group}"}).text
    for word in ('"ban"', r'"\q"'):  # the second has the shape of the first
        response = client.get("/sparql", query_string={"query": f"ASK {{\n?e rdfs:label {word} }}"})
    assert "line 2, column 15" in problem(response, 400, "syntax")
