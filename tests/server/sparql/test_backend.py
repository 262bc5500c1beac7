from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
import rdflib

from benchmarks.virtuoso import virtuoso
from sentilemon.exports import derived
from tests.server.running import problem
from tests.server.sparql.test_endpoint import SHIFTERS, WORDS, post, values
from tests.support import free_port, require_program


@pytest.fixture(scope="module")
def backend(small, tmp_path_factory):
    require_program("virtuoso-t")
    with virtuoso(
        tmp_path_factory.mktemp("virtuoso"), derived.ensure(small, "sentilemon.ttl.gz"), most_rows=100
    ) as url:
        yield url


@pytest.fixture
def client(client_with, backend):
    return client_with(sparql_backend=backend)


def test_every_query_form_is_answered_in_our_formats(client):
    assert set(values(post(client, SHIFTERS).json, "word")) == WORDS
    assert post(client, "ASK { ?e sl:sentimentView sl:ActorView }").json["boolean"] is True
    assert post(client, "ASK { ?e sl:sentimentView sl:Human }").json["boolean"] is False
    assert post(client, "ASK { <entry/en/deny-verb> rdfs:label 'deny'@en }").json["boolean"] is True
    assert post(
        client, "SELECT ?p { ?e sl:speakerProbability ?p } ORDER BY ?p", query_string={"format": "csv"}
    ).text.split() == ["p", "0.1", "0.6"]
    graph = post(client, "CONSTRUCT WHERE { ?e sl:disputed ?d }", headers={"Accept": "application/ld+json"})
    assert len(rdflib.Graph().parse(data=graph.text, format="json-ld")) == 1


def test_a_result_that_the_backend_cuts_short_is_an_error(client):
    assert "cut the result short" in problem(post(client, "SELECT * { ?s ?p ?o }"), 502, "backend")


@pytest.mark.parametrize(
    "query",
    [
        "ASK { SERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
        "CLEAR GRAPH <urn:sentilemon>",
        "DEFINE get:soft 'soft' SELECT * FROM <URL> { ?s ?p ?o }",
        "SELECT (<bif:http_get>('URL') AS ?page) {}",
        "SELECT * { ?s ?p ?o FILTER NOT EXISTS { FILTER(<bif:http_get>('URL')) } } ORDER BY <bif:http_get>('URL')",
    ],
)
def test_the_guards_hold_in_front_of_a_backend(client, listener, query):
    assert post(client, query.replace("URL", listener.url)).status_code in (400, 403)
    assert listener.connections() == 0


def test_from_makes_the_backend_fetch_nothing(client, listener):
    post(client, f"SELECT * FROM <{listener.url}> {{ ?s ?p 1 }}")
    assert listener.connections() == 0


def test_a_backend_gets_the_query_as_it_was_written(client_with):
    received = []

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            received.extend(parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"])
            self.send_error(500)

    query = "SELECT * { ?e a ?class ; rdfs:label ?w OPTIONAL { ?e sl:disputed ?d } FILTER(?w = 'deny'@en) }"
    with HTTPServer(("127.0.0.1", 0), Endpoint) as endpoint, ThreadPoolExecutor() as threads:
        endpoint.timeout = 60
        threads.submit(endpoint.handle_request)
        post(client_with(sparql_backend=f"http://127.0.0.1:{endpoint.server_port}/"), query)
    assert len(received) == 1 and received[0].endswith("> " + query)


def test_a_backend_that_is_down(client_with):
    client = client_with(sparql_backend=f"http://127.0.0.1:{free_port()}/sparql")
    assert "did not answer" in problem(post(client, "ASK {}"), 502, "backend")
    assert client.get("/api/lookup?q=deny").status_code == 200
