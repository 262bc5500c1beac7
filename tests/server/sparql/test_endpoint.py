import gzip
import json
import subprocess
import sys

import pyoxigraph
import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from sentilemon.builder.published import lemma_labels
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.routes.sparql import example_queries
from tests.server.running import problem, running
from tests.support import require, require_program, wait_for

SHIFTERS = f"SELECT ?word {{ ?entry <{PREFIXES['sl']}isShifter> true ; <{PREFIXES['rdfs']}label> ?word }}"
WORDS = {"deny", "refuse", "keep", "ban", "verweigern"}
ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def post(client, query, **options):
    return client.post("/sparql", data=query.encode(), content_type="application/sparql-query", **options)


def values(result, name):
    return [row[name]["value"] for row in result["results"]["bindings"]]


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # SPARQLWrapper leaves its responses open
@pytest.mark.filterwarnings("ignore:ConjunctiveGraph")
@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("name", ["json", "xml", "csv", "tsv", "turtle", "n3", "rdfxml", "json-ld"])
def test_sparqlwrapper_in_each_format(server, name, method):
    endpoint = SPARQLWrapper.SPARQLWrapper(server.url + "sparql")
    endpoint.setReturnFormat({"rdfxml": SPARQLWrapper.RDFXML}.get(name, name))
    endpoint.setMethod(method)
    is_table = name in ("json", "xml", "csv", "tsv")
    endpoint.setQuery(SHIFTERS if is_table else "CONSTRUCT WHERE { ?entry sl:isShifter true ; rdfs:label ?word }")
    result = endpoint.queryAndConvert()
    if name == "json":
        words = values(result, "word")
    elif name == "xml":
        words = [literal.firstChild.data for literal in result.getElementsByTagName("literal")]
    elif is_table:
        words = [line.split("@")[0].strip('"') for line in result.decode().splitlines()[1:]]
    else:
        graph = rdflib.Graph().parse(data=result) if isinstance(result, bytes) else result
        words = graph.objects(None, rdflib.RDFS.label)
    assert set(map(str, words)) == WORDS


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_rdflib_as_a_client(server):
    graph = rdflib.Graph(SPARQLStore(server.url + "sparql"))
    assert {str(row.word) for row in graph.query(SHIFTERS)} == WORDS
    assert graph.value(rdflib.URIRef(server.url + "entry/en/deny-verb"), rdflib.RDFS.label).value == "deny"


def test_comunica_discovers_and_queries_the_endpoint(server):
    command = [require_program("comunica-sparql"), server.url + "sparql", SHIFTERS]
    rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert {row["word"].split('"')[1] for row in rows} == WORDS


def test_the_command_gives_the_servers_answer(server, small, run):
    ordered = SHIFTERS + " ORDER BY ?entry"
    expected = server.get("sparql", query=ordered).json()
    assert json.loads(run("query", "--json", "--edition", small.folder, ordered).stdout) == expected
    assert (
        json.loads(run("query", "--json", "--endpoint", server.url + "sparql", "-", input=ordered).stdout) == expected
    )
    table = run("query", "--edition", small.folder, "SELECT * { ?e sl:sentimentView ?v ; rdfs:label 'ugly'@en }").stdout
    assert table.split()[-2:] == ["entry/en/ugly-adjective", "sl:SpeakerView"]
    assert "line 1, column" in run("query", "--edition", small.folder, "SELECT {", fails=True).stderr


def test_sparqlwrapper_counts_the_shifters_of_the_json_dump(full, mirror):
    with running("--edition", full.folder) as server:
        endpoint = SPARQLWrapper.SPARQLWrapper(server.url + "sparql", returnFormat="json")
        endpoint.setQuery("SELECT ?entry { ?entry a ontolex:LexicalEntry ; sl:isShifter true }")
        with endpoint.query().response as response:
            queried = values(json.load(response), "entry")
        entries = json.loads(gzip.decompress(server.get("dumps/sentilemon.json.gz").content))["entries"]
        for question, query in example_queries().items():
            assert server.get("sparql", query=query).json()["results"]["bindings"], question
    shifters = [entry for entry in entries if entry["shifter"] and entry["shifter"]["value"]]
    assert sorted(queried) == sorted(entry["iri"] for entry in shifters)
    published = {(label.word.lemma, label.word.pos) for label in lemma_labels() if label.is_shifter}
    assert len(published) == 2521
    assert published <= {(entry["lemma"].lower(), entry["pos"]) for entry in shifters}


@pytest.mark.parametrize("question", example_queries())
def test_every_example_runs(client, question):
    assert post(client, example_queries()[question]).json["head"]["vars"]


def test_negotiation(client):
    def media_type(query, accept):
        response = post(client, query, headers={"Accept": accept})
        return response.mimetype if response.status_code == 200 else response.status_code

    mixed = "text/csv;q=0.5, text/tab-separated-values;q=0.9, application/n-triples;q=0.1"
    assert media_type("SELECT * {}", mixed) == "text/tab-separated-values"
    assert media_type("DESCRIBE <entry/en/deny-verb>", mixed) == "application/n-triples"
    assert media_type("ASK {}", "application/sparql-results+xml; charset=utf-8") == "application/sparql-results+xml"
    assert media_type("ASK {}", "text/turtle") == 406
    assert post(client, "SELECT * {}", query_string={"format": "text/csv"}).mimetype == "text/csv"


def test_the_service_description(client):
    graph = rdflib.Graph().parse(data=client.get("/sparql").text)
    assert len(list(graph.objects(None, rdflib.URIRef(PREFIXES["sd"] + "resultFormat")))) == 8


def test_a_syntax_error_gives_line_and_column(client):
    assert "line 3, column 6." in problem(post(client, "# service\nSELECT * {\n  ?s ?p }"), 400, "syntax")


def test_an_undeclared_prefix_is_named(client):
    assert "line 2, column 11. The prefix foaf: is not declared. Add PREFIX" in problem(
        post(client, "ASK {\n?s a ?t ; foaf:name ?n }"), 400, "syntax"
    )


def test_updates_are_refused(client, listener):
    for update in (
        "INSERT DATA { <a:a> <a:b> 1 }",
        "prefix a: <a:> delete where { ?s ?p ?o }",
        f"LOAD <{listener.url}>",
    ):
        problem(post(client, update), 403, "read-only")
        problem(client.post("/sparql", data={"update": update}), 403, "read-only")
        problem(client.post("/sparql", data=update, content_type="application/sparql-update"), 403, "read-only")
    assert listener.connections() == 0


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "service silent <URL> {}",
        "sErViCe<URL>{}",
        "SERVICESILENT<URL>{}",
        "?s ?p 1SERVICE <URL> {}",
        "?s ?p 1.SERVICE <URL> {}",
        "?s ?p trueSERVICE <URL> {}",
        "?s ?p ''SERVICE<URL>{}",
        "SERVICE# comment\n<URL>{}",
        "SERVICEx:a{}",
        "SERVICESILENTx:{}",
        "SERVICE:a{}",
        "VALUES ?u { <URL> } SERVICE?u{}",
        "FILTER(1<2)SERVICE<URL>{}",
        "FILTER NOT EXISTS { { SELECT * { OPTIONAL { SERVICE <URL> {} } } } }",
        "\\u0053ERVICE <URL> {}",
    ],
)
def test_service_is_refused_in_every_spelling(client, listener, pattern):
    query = f"PREFIX x: <URL> PREFIX : <URL> ASK {{ {pattern} }}".replace("URL", listener.url)
    assert post(client, query).status_code in (400, 403)
    assert listener.connections() == 0


def test_the_engine_alone_would_connect(listener):
    """Shows that the listener counts what the guards prevent."""
    script = f"import pyoxigraph; pyoxigraph.Store().query('ASK {{ SERVICESILENT<{listener.url}>{{}} }}')"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as engine:
        assert wait_for(listener.connections) == 1
        engine.kill()


def test_a_worker_cannot_open_a_socket():
    require(sys.platform == "linux", "needs seccomp")
    script = """
import socket
from sentilemon.server.limits import Limits
from sentilemon.server.sparql import worker
worker.confine(worker.Target("store", None, "", Limits()))
socket.socket()
"""
    assert "PermissionError" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_from_opens_no_connection_and_no_file(client, listener, tmp_path):
    (secret := tmp_path / "secret.ttl").write_text("<a:a> <a:b> <a:c> .")
    for graph in (listener.url, secret.as_uri()):
        assert post(client, f"ASK FROM <{graph}> FROM NAMED <{graph}> {{ ?s ?p ?o }}").json["boolean"] is False
        assert post(client, "ASK { ?s ?p ?o }", query_string={"default-graph-uri": graph}).json["boolean"] is False
    assert listener.connections() == 0


def test_keywords_as_text_are_not_refused(client):
    query = """PREFIX service: <urn:SERVICE/> # SERVICE <x> {} INSERT
        SELECT ?service ?insert { BIND("SERVICE <x> { DROP ALL }" AS ?service) BIND(service:LOAD AS ?insert) }"""
    result = post(client, query).json
    assert (values(result, "service"), values(result, "insert")) == (["SERVICE <x> { DROP ALL }"], ["urn:SERVICE/LOAD"])
    assert "SERVICE" in problem(post(client, "ASK { SERVICE <urn:x> {} }"), 403, "service")
    assert post(client, f"ASK {{ FILTER('{'(' * 500}' != '') }}").json["boolean"] is True


@pytest.mark.parametrize(
    ("limits", "query", "status", "code"),
    [
        ({"query_seconds": 0.3}, ENDLESS, 503, "limit-query-seconds"),
        (
            {"query_memory_mb": 30},
            "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?i",
            503,
            "limit-query-memory-mb",
        ),
        ({"result_mb": 0.5}, "SELECT * { ?a ?b ?c . ?d ?e ?f }", 413, "limit-result-mb"),
        ({"query_characters": 200}, "ASK {}" + " " * 200, 413, "limit-query-characters"),
        ({}, "ASK " + "{" * 3000 + "}" * 3000, 413, "limit-query-nesting"),
        ({}, "ASK { FILTER(" + "+".join("1" * 100_000) + ") }", 400, "too-complex"),
    ],
    ids=["time", "memory", "result", "length", "nesting", "crash"],
)
def test_a_runaway_query_gets_an_error_and_the_next_an_answer(client_with, limits, query, status, code):
    require(sys.platform == "linux" or "query_memory_mb" not in limits, "only Linux enforces the memory limit")
    client = client_with(limits=limits)
    problem(post(client, query), status, code)
    assert set(values(post(client, SHIFTERS).json, "word")) == WORDS


def test_answers_are_cached_unless_they_vary(client_with):
    client = client_with()
    assert [post(client, SHIFTERS).headers["X-Cache"] for _ in range(2)] == ["miss", "hit"]
    assert post(client, SHIFTERS, headers={"Accept": "text/csv"}).mimetype == "text/csv"
    assert len({post(client, "SELECT (STRUUID() AS ?id) {}").text for _ in range(2)}) == 2


def test_the_store_holds_the_dump(client):
    graph = post(client, "CONSTRUCT WHERE { ?s ?p ?o }", headers={"Accept": "application/n-triples"}).data
    dump = client.get("/dumps/sentilemon.nt.gz").data

    def loaded(data):
        store = pyoxigraph.Store()
        store.load(data, pyoxigraph.RdfFormat.N_TRIPLES)
        return set(store)

    assert loaded(graph) == loaded(gzip.decompress(dump))
