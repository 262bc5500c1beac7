"""What a user is told of a query that is malformed, finds nothing or takes too long."""

from html import unescape

import pytest

from sentilemon.server.routes.sparql import example_queries
from sentilemon.server.sparql import tokens
from sentilemon.server.sparql.mistakes import first_mistake
from tests.server.running import problem
from tests.server.sparql.generated import Queries


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("SELECT * { ?e rdfs:label ▸?w\n ?e sl:isShifter true }", "A full stop is missing after ?w."),
        ("SELECT * { ?e rdfs:label ▸'a'@en\n ?e ontolex:sense/sl:scope ?s }", "A full stop is missing after 'a'"),
        ("SELECT * { ?e rdfs:label ▸?w\n sl:isShifter true }", "A semicolon is missing after ?w."),
        ("SELECT * { ?e rdfs:label ?w ▸.\n sl:isShifter true }", "write a semicolon"),
        ("SELECT * { ?e rdfs:label ?w ▸;\n ?s sl:isShifter true }", "needs a full stop"),
        ("SELECT * { ?e rdfs:label ?w ▸,\n sl:isShifter true }", "needs a semicolon"),
        ("SELECT * { ?e ▸rdfs:label . ?e a ?c }", "needs a subject, a property and an object"),
        ("SELECT * { ?e rdfs:label ?w FILTER▸(CONTAINS(?w, 'a') }", "This ( is never closed"),
        ("SELECT * ▸{ ?e rdfs:label ?w OPTIONAL { ?e a ?c }", "A } is missing"),
        ("SELECT * { ?e rdfs:label ?w FILTER(?w = 1)▸) }", "This ) closes nothing"),
        ("SELECT * { ?e rdfs:label ?w ▸LIMIT 5", "LIMIT belongs after the closing }"),
        ("SELECT * { ?e rdfs:label ▸“deny”@en }", "curly quote"),
        ('SELECT * { ?e rdfs:label ▸"deny@en\n}', "no closing \""),
        ("SELECT * { ?e▸\xa0rdfs:label ?w }", "no-break space"),
        ("▸SELCT ?with { ?with a ?c }", "SELCT is not a keyword or function. Did you mean SELECT?"),
        ("SELECT * { ?e a ?c } ▸LIMT 1", "Did you mean LIMIT?"),
        ("SELECT ?word { ?e rdfs:label ▸word }", "A variable starts with a question mark: ?word."),
        ("SELECT * { ?e rdfs:label ▸deny }", 'a word "deny"@en'),
        ("SELECT * { ?e ▸ontolx:sense ?s }", "Did you mean ontolex:?"),
        ("SELECT * { ▸http://example.org/a ?p ?o }", "angle brackets"),
        ("SELECT * { ▸<entry/en/give up-verb> ?p ?o }", "has a space in it"),
        ("SELECT * { ?e a ?c FILTER(?e ▸== ?c) }", "SPARQL has no ==. Write =."),
        ("SELECT * { ?e a ?c FILTER(?e = 1 ▸and ?c = 2) }", "Write &&."),
        ("SELECT * { ?e a ?c ▸FILTER ?e != ?c }", "condition in brackets"),
        ("SELECT * { ?e a ?c } ▸FILTER(?e != ?c)", "belongs inside the braces"),
        ("SELECT ?e▸, ?c { ?e a ?c }", "no commas"),
        ("SELECT ▸WHERE { ?e a ?c }", "SELECT needs the variables"),
        ("SELECT ▸COUNT(?e) { ?e a ?c }", "(COUNT(…) AS ?name)"),
        ("SELECT ▸(COUNT(?e)) { ?e a ?c }", "AS ?name"),
        ("SELECT ?c ▸?e (COUNT(*) AS ?n) { ?e a ?c } GROUP BY ?c", "?e is selected, but is not in GROUP BY"),
        ("SELECT ▸?c (COUNT(*) AS ?n) { ?e a ?c }", "?c is selected, but is not in GROUP BY"),
        ("SELECT * { ?e a ?c } LIMIT 1 ▸ORDER BY ?e", "ORDER comes before LIMIT"),
        ("SELECT * { ?e a ?c } ORDER BY ?e ▸DESC", "ORDER BY DESC(?name)"),
        ("SELECT * { ?e a ?c BIND(1 AS ▸?c) }", "?c has a value already"),
        (r"SELECT * { ?e a ?c FILTER REGEX(?c, ▸'\w+') }", "A backslash in a string is written twice"),
        ("SELECT * { ?e rdfs:label 'ban'▸en }", "@en"),
        ("SELECT ?e ?e { ?e a ?c ▸}", "Duplicated variable name in SELECT."),
        ("▸?e a ?c", "starts with SELECT"),
        ("SELECT * { ?e a ?c } LIMIT ▸?e", "cannot be read"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_and_placed(client, marked, words):
    before, _, after = marked.partition("▸")
    response = client.post("/sparql", data={"query": before + after})
    assert words in problem(response, 400, "syntax")
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
    assert (response.json["line"], response.json["column"]) == (line, column)
    assert f"line {line}, column {column}" in response.json["detail"]


def test_no_mistake_is_found_in_a_valid_query():
    for query in (*example_queries().values(), *(Queries(seed).query() for seed in range(300))):
        assert first_mistake(list(tokens.placed(query)), len(query)) is None, query


@pytest.mark.parametrize(
    ("group", "hint"),
    [
        ('?e rdfs:label "deny"', 'a language tag is part of the word. Write "deny"@en.'),
        ('?e rdfs:label ?w FILTER(?w IN ("ban", "deny"))', 'Write "ban"@en.'),
        ('VALUES ?w { "verweigern"@en } ?e rdfs:label ?w', 'Write "verweigern"@de.'),
        ('?s sl:scope "comp"@en', 'these values have no language tag. Write "comp".'),
        ('?e rdfs:label "refuze"@en', 'The graph has no rdfs:label "refuze"@en. The nearest is "refuse"@en.'),
        ('?e rdfs:label ?w FILTER(STR(?w) = "refuze")', 'The nearest is "refuse"@en.'),
        ("?e sl:isShiftr true", "The graph has no property sl:isShiftr. The nearest is sl:isShifter."),
        ("?e ontolex:sense/ontolex:senseKey ?k", "The nearest is sl:senseKey."),
        ("?e lexinfo:partOfSpeech lexinfo:Verb", "The nearest is lexinfo:verb."),
        ("?e a ontolex:LexicalEntity", "no class ontolex:LexicalEntity. The nearest is ontolex:LexicalEntry."),
        ("?e sl:isShifter 'true'", "The nearest is true."),
        ("<entry/en/refuse-noun> ?p ?o", "The nearest is <entry/en/refuse-verb>."),
        ("?e rdfs:label 'zzzzzz'@en", "The graph has no rdfs:label 'zzzzzz'@en."),
        ('?e rdfs:label "towel"@en ; sl:disputed true OPTIONAL { ?e sl:nothing "deny" }', "No rows."),
        ('?e rdfs:label ?w ; sl:disputed true FILTER(STR(?w) = "deny")', "No rows."),
    ],
)
def test_an_empty_result_names_what_the_graph_lacks(client, group, hint):
    page = client.get("/query", query_string={"query": f"SELECT * {{ {group} }}"}).text
    said = unescape(page.partition('<p id="summary">')[2].partition("</p>")[0]).strip()
    assert said.endswith(hint)
    assert ("language tag" in said) == ("Write" in hint)
