"""The W3C's tests of the SPARQL 1.1 Protocol and of the result formats, each on a store of its own data."""

import csv
import io
from pathlib import Path
from urllib.parse import urlsplit

import pyoxigraph
import pytest
import rdflib
from pyoxigraph import NamedNode, QueryResultsFormat
from rdflib import RDFS, Namespace

from sentilemon.exports.store_statistics import write_store_statistics
from sentilemon.server.sparql.pool import QueryPool

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
UT = Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
HT = Namespace("http://www.w3.org/2011/http#")
CNT = Namespace("http://www.w3.org/2011/content#")


def path_of(iri):
    return Path(urlsplit(iri).path)


@pytest.fixture
def client_on(client_with, tmp_path_factory):
    def client_on(files):
        folder = tmp_path_factory.mktemp("store")
        store = pyoxigraph.Store(folder)
        for path, graph in files:
            store.load(path=path, to_graph=graph)
        store.flush()
        write_store_statistics(store, folder)
        del store
        client = client_with()
        edition = client.edition
        edition.queries = QueryPool(edition.options.limits, edition.lexicon.base_iri, lambda: folder)
        return client

    return client_on


def send(client, manifest, request):
    def headers(node):
        listed = manifest.items(manifest.value(node, HT.headers))
        return {str(manifest.value(each, HT.fieldName)): str(manifest.value(each, HT.fieldValue)) for each in listed}

    body = manifest.value(request, HT.body)
    data = body and str(manifest.value(body, CNT.chars)).encode(manifest.value(body, CNT.characterEncoding))
    path = manifest.value(request, HT.absolutePath).replace("/sparql/", "/sparql")
    return client.open(path, method=str(manifest.value(request, HT.methodName)), data=data, headers=headers(request))


def test_protocol(specs, client_on):
    manifest = rdflib.Graph().parse(specs / "sparql-tests/protocol/manifest.ttl")
    graphs = {
        (path_of(file), NamedNode(manifest.value(node, RDFS.label)))
        for node, file in manifest.subject_objects(UT.graph)
    }
    client = client_on(graphs)
    passed = {"queries": 0, "updates": 0}
    for test, action in manifest.subject_objects(MF.action):
        request = next(manifest.items(manifest.value(action, HT.requests)))
        response, expected = send(client, manifest, request), manifest.value(request, HT.resp)
        if "update" in test.fragment:
            assert 400 <= response.status_code < 500, test
            passed["updates"] += 1
            continue
        statuses = {status[-3] for status in manifest.objects(expected, MF.expectedStatus)}
        assert str(response.status_code)[0] in statuses, (test, response.text)
        if (boolean := manifest.value(expected, MF.expectedBoolean)) is not None:
            assert response.json["boolean"] is boolean.value, test
        if (kind := manifest.value(expected, MF.expectedFormat)) is not None:
            assert bool(QueryResultsFormat.from_media_type(response.mimetype)) == (str(kind) != "RDF"), test
        passed["queries"] += 1
    assert passed == {"queries": 20, "updates": 14}


def by_value(text):
    """Blank node labels are arbitrary, and the store keeps numbers by value, not as they were written."""
    try:
        return float(text)
    except ValueError:
        return "_:" if text.startswith("_:") else text


def comparable(data, results_format):
    if results_format == QueryResultsFormat.CSV:
        return [{name: by_value(row[name]) for name in row} for row in csv.DictReader(io.StringIO(data.decode()))]
    results = pyoxigraph.parse_query_results(data, results_format)
    if isinstance(results, pyoxigraph.QueryBoolean):
        return bool(results)
    return [
        {
            variable.value: by_value(term.value if is_number(term) else str(term))
            for variable in results.variables
            if (term := row[variable]) is not None
        }
        for row in results
    ]


def is_number(term):
    return isinstance(term, pyoxigraph.Literal) and term.datatype.value.lower().endswith(
        ("integer", "decimal", "double")
    )


@pytest.mark.parametrize(("folder", "count"), [("csv-tsv-res", 6), ("json-res", 4)])
def test_result_formats(specs, client_on, folder, count):
    manifest = rdflib.Graph().parse(specs / "sparql-tests" / folder / "manifest.ttl")
    tests = list(manifest.subject_objects(MF.action))
    assert len(tests) == count
    for test, action in tests:
        expected = path_of(manifest.value(test, MF.result))
        results_format = QueryResultsFormat.from_extension(expected.suffix[1:])
        response = client_on([(path_of(manifest.value(action, QT.data)), None)]).get(
            "/sparql",
            query_string={"query": path_of(manifest.value(action, QT.query)).read_text()},
            headers={"Accept": results_format.media_type},
        )
        assert comparable(response.data, results_format) == comparable(expected.read_bytes(), results_format), test
