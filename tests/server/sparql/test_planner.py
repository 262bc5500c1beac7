from collections import Counter

import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentilemon.exports import derived
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.sparql.planner import planned
from tests.server.running import problem

VERB, DENY = "?e lexinfo:partOfSpeech lexinfo:verb", '?e rdfs:label "deny"@en'


@pytest.fixture(scope="module")
def ask(small):
    store = pyoxigraph.Store.read_only(str(derived.ensure(small, derived.STORE)))
    return lambda query: store.query(query, base_iri=small.base_iri, prefixes=PREFIXES)


@pytest.fixture(scope="module")
def plan(ask):
    return lambda query: planned(query, lambda counting: int(next(ask(counting))[0].value))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (f'{VERB} ; rdfs:label "deny"@en', f"{DENY} . {VERB} ."),
        (f"{VERB} . # a comment ; with }} marks\n {DENY} FILTER(true)", f"{DENY} . {VERB} . FILTER(true)"),
        ("?e rdfs:label ?w ; sl:disputed ?d", "?e sl:disputed ?d . ?e rdfs:label ?w ."),
        (
            f"{VERB} ; ontolex:canonicalForm [ ontolex:writtenRep 'deny'@en ]",
            f"?e ontolex:canonicalForm [ ontolex:writtenRep 'deny'@en ] . {VERB} .",
        ),
        (
            "?e a ontolex:LexicalEntry ; sl:disputed ?d",
            "?e sl:disputed ?d . FILTER EXISTS { ?e a ontolex:LexicalEntry }",
        ),
    ],
)
def test_the_rarest_pattern_comes_first(plan, written, expected):
    assert plan(f"SELECT * {{ {written} }}") == f"SELECT * {{ {expected} }}"


def test_a_querys_own_prefixes_count(plan):
    prologue = f"# why\nPREFIX l: <{PREFIXES['rdfs']}>\nprefix : <{PREFIXES['lexinfo']}>\n"
    query = prologue + "CONSTRUCT { ?e a ?e } WHERE { ?e :partOfSpeech :verb ; l:label 'ban'@en }"
    assert plan(query).endswith("WHERE { ?e l:label 'ban'@en . ?e :partOfSpeech :verb . }")


@pytest.mark.parametrize(
    "group",
    [
        f"{DENY} . {VERB}",
        f"VALUES ?e {{ <entry/en/deny-verb> }} {VERB} . {DENY}",
        f"{{ {VERB} . {DENY} }} UNION {{}}",
        f"{VERB} ; rdfs:label|skos:definition 'deny'@en",
        f'{VERB} ; rdfs:label """deny"""@en',
        f"{VERB} ; sl:shiftRate 1.5e3",
        f"{VERB} ; rdfs:label 'deny'@en {{| ?p ?o |}}",
        f"{VERB} ; rdfs:label . {DENY}",
    ],
)
def test_what_starts_well_or_is_not_plain_stays(plan, group):
    assert plan(f"SELECT * {{ {group} }}") == f"SELECT * {{ {group} }}"


def test_forms_that_allow_no_filter_and_errors_get_the_text_as_sent(client):
    group = "{ ?e a ontolex:LexicalEntry ; sl:disputed ?d }"
    assert "keep-verb" in client.get("/sparql", query_string={"query": f"CONSTRUCT WHERE {group}"}).text
    broken = client.get("/sparql", query_string={"query": f"SELECT * {group} LIMT 1"})
    assert "sl:disputed ?d } LIMT" in problem(broken, 400, "syntax")


PROPERTIES = st.sampled_from(
    [
        *("a ontolex:LexicalEntry", "a ontolex:LexicalEntry, ?class", "lexinfo:partOfSpeech lexinfo:verb", "?p true"),
        *("sl:isShifter true", "sl:isShifter ?shifts", "sl:disputed ?d", "sl:sentimentView ?view", "rdfs:label ?w"),
        *('rdfs:label "ban"@en', "rdfs:label 'a.m.'@en", 'rdfs:label "50% #1?"@en', r'rdfs:label "say \"no\""@en'),
        *("ontolex:sense ?s", "ontolex:sense/sl:scope ?scope", "ontolex:sense [ sl:isShifter true ]"),
        *("ontolex:canonicalForm/ontolex:writtenRep ?w", "decomp:constituent [sl:position 1]", "ontolex:sense* ?s"),
        *("sl:shifterProbability 0.8", "sl:assertion [ a ?class ]", f"<{PREFIXES['rdfs']}label> $w"),
    ]
)
STATEMENTS = st.builds(
    lambda subject, properties, joint: f"{subject} {joint.join(properties)}",
    st.sampled_from(["?e", "?e", "?e", "?s", "<entry/en/deny-verb>"]),
    st.lists(PROPERTIES, min_size=1, max_size=3),
    st.sampled_from([";", " ; ", " ;; ", " # ?x ?y ?z .\n;"]),
)
ENDINGS = st.sampled_from(
    [
        *("", ".", ";", "FILTER(!BOUND(?view))", "OPTIONAL { ?e sl:sentimentView ?view }", "BIND(1 AS ?one)"),
        *("MINUS { ?e sl:isShifter false }", ". VALUES ?w { 'ban'@en UNDEF }", ". { ?e a ?class } UNION {}"),
    ]
)


@given(st.lists(STATEMENTS, min_size=1, max_size=2), ENDINGS)
@settings(max_examples=600, derandomize=True, deadline=None, database=None)
def test_planning_never_changes_an_answer(ask, plan, statements, ending):
    def rows(query):
        return Counter(ask(query).serialize(format=pyoxigraph.QueryResultsFormat.TSV).splitlines())

    query = f"SELECT * {{ {' . '.join(statements)} {ending} }}"
    assert rows(plan(query)) == rows(query)
