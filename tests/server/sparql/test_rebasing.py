"""One store has to answer at any address as a store made for that address does."""

import pytest

from tests.server.running import in_process

ADDRESS = "http://my-host.example:9000/"
QUERIES = [
    "SELECT * { ?s ?p ?o }",
    "SELECT * { <ADDRESSentry/en/deny-verb> ?p ?o }",
    "SELECT * { <entry/en/deny-verb> ?p ?o }",
    "PREFIX e: <ADDRESSentry/en/> SELECT * { e:deny-verb ?p ?o }",
    "BASE <http://my-host.example:9000> SELECT * { </entry/en/deny-verb> ?p ?o }",
    "SELECT * { BIND(<http://my-host.example:90001/x> AS ?other) }",
    "SELECT ?e { ?e rdfs:label ?w FILTER(STRSTARTS(STR(?e), 'ADDRESSentry/de/')) }",
    "SELECT (STRLEN(str (?e)) AS ?n) (MD5(STR(?e)) AS ?hash) (SUBSTR(xsd:string(?e), 9) AS ?rest) { ?e rdfs:label ?w }",
    "SELECT (UCASE(<http://www.w3.org/2001/XMLSchema#string>(?e)) AS ?text) { ?e sl:disputed true }",
    "SELECT * { ?e rdfs:label ?w FILTER REGEX(STR(?e), ':9000/.*verb$') } ORDER BY STR(?e)",
    "SELECT * { BIND(IRI(CONCAT('ADDRESS', 'entry/en/', LCASE('DENY-verb'))) AS ?e) ?e rdfs:label ?w }",
    "SELECT * { ?e sl:disputed true BIND(URI(STR(?e)) = ?e AS ?same) BIND(IRI('x') AS ?x) BIND(IRI(1) AS ?none) }",
    "SELECT ?str { ?e rdfs:label ?str FILTER(STR(?str) = 'STR(' || STR(?str) IN ('deny', \")\")) } # STR( <ADDRESS>",
    "SELECT * { BIND('<ADDRESSx> STR(' AS ?text) FILTER(1<2 && STRLEN(STR(?text)) > 3) }",
    "SELECT ?start (COUNT(*) AS ?n) { ?e rdfs:label ?w } GROUP BY (SUBSTR(STR(?e), 1, 38) AS ?start)",
    "DESCRIBE <ADDRESSentry/en/deny-verb>",
]


@pytest.fixture(scope="module")
def exact(small):
    with in_process(small.folder, base_iri=ADDRESS) as client:
        yield client


def lines(client, query, name):
    parameters = {"query": query.replace("ADDRESS", ADDRESS), "format": name}
    response = client.get("/sparql", query_string=parameters, headers={"Host": "my-host.example:9000"})
    assert response.status_code == 200, response.text
    return sorted(response.text.splitlines())


@pytest.mark.parametrize("query", QUERIES)
def test_the_answers_are_those_of_a_store_made_for_the_address(client, exact, query):
    name = "ntriples" if query.startswith("DESCRIBE") else "tsv"
    assert lines(client, query, name) == lines(exact, query, name)
    assert len(lines(client, query, name)) > 1


@pytest.mark.parametrize("name", ["json", "xml", "csv", "tsv", "turtle", "ntriples", "rdfxml", "jsonld"])
def test_every_format_names_the_address(client, exact, name):
    form = "SELECT *" if name in ("json", "xml", "csv", "tsv") else "CONSTRUCT"
    query = form + " WHERE { ?e sl:disputed ?d }"
    assert lines(client, query, name) == lines(exact, query, name)
    assert ADDRESS in "".join(lines(client, query, name))
