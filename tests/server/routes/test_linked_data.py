import io
import tempfile
from pathlib import Path

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import DCAT, RDF, VOID, URIRef

from sentilemon.exports.rdf import write_turtle
from sentilemon.exports.selection import Selection
from sentilemon.lexicon.records import Record
from sentilemon.server.routes.linked_data import RDF_SUFFIXES
from tests.server.running import in_process
from tests.support import NOUN, lemmas, write_small_edition

BASE = "http://localhost:8000/"


def graph_in(response):
    assert response.status_code == 200, response.text
    return rdflib.Graph().parse(data=response.text, format=response.headers["Content-Type"].partition(";")[0])


@pytest.fixture(scope="module")
def dump(small):
    out = io.BytesIO()
    write_turtle(Selection(small), out)
    return rdflib.Graph().parse(data=out.getvalue())


def test_every_coined_iri_resolves_to_what_the_dump_says(server, dump):
    def resolved(iri):
        return graph_in(server.get(iri.removeprefix(BASE), {"Host": "localhost:8000"}))

    coined = {term for term in dump.all_nodes() if isinstance(term, URIRef) and term.startswith(BASE)}
    documents = {iri: resolved(iri) for iri in {each.defrag() for each in coined}}
    assert len(documents) > 35
    for iri in coined:
        # A lexicon's thousands of entries are listed by the entries' own documents.
        said = {triple for triple in dump.triples((iri, None, None)) if not triple[1].endswith("lime#entry")}
        assert said, iri
        assert said <= set(documents[iri.defrag()]), iri


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(st.sets(lemmas, min_size=1, max_size=25))
def test_any_lemma_has_an_iri_that_resolves(words):
    with tempfile.TemporaryDirectory() as folder:
        edition = write_small_edition(Path(folder, "edition"), [Record(lemma, NOUN) for lemma in words])
        with in_process(edition) as client:
            for entry in client.edition.lexicon:
                assert client.get("/" + entry.iri.removeprefix(BASE) + ".json").json["lemma"] == entry.lemma


@pytest.mark.parametrize("path", ["/entry/en/a.m.-noun", "/synset/01070402-v", "/ontology", "/.well-known/void"])
def test_accept_and_suffix_agree(client, path):
    graphs = []
    for suffix, media_type in {**RDF_SUFFIXES, "html": "text/html"}.items():
        negotiated, direct = client.get(path, headers={"Accept": media_type}), client.get(f"{path}.{suffix}")
        assert (negotiated.mimetype, negotiated.data, negotiated.headers["Vary"]) == (media_type, direct.data, "Accept")
        graphs += [set(graph_in(direct))] if suffix != "html" else []
    assert all(graph == graphs[0] for graph in graphs)


def test_negotiation(client):
    def answer(accept):
        return client.get("/entry/en/deny-verb", headers={"Accept": accept})

    assert answer("*/*").mimetype == "text/turtle"
    assert answer("text/html,application/xml;q=0.9,*/*;q=0.8").mimetype == "text/html"
    assert answer('text/turtle;q=0.2, application/ld+json;profile="a,b";q=0.7').mimetype == "application/ld+json"
    assert answer("image/png").status_code == 406
    assert client.get("/entry/en/dney-verb").status_code == client.get("/synset/deny").status_code == 404


def test_each_representation_has_its_own_etag(client):
    etag = client.get("/entry/en/deny-verb").headers["ETag"]
    assert client.get("/entry/en/deny-verb", headers={"If-None-Match": etag}).status_code == 304
    assert client.get("/entry/en/deny-verb", headers={"If-None-Match": etag, "Accept": "text/html"}).status_code == 200


def test_void_counts_are_true(client, dump):
    void = graph_in(client.get("/.well-known/void"))
    dataset = URIRef(BASE + "dataset")
    assert void.value(dataset, VOID.triples).value == len(dump)
    for partition in void.objects(dataset, VOID.classPartition):
        instances = set(dump.subjects(RDF.type, void.value(partition, VOID["class"])))
        assert void.value(partition, VOID.entities).value == len(instances)
    linksets = list(void.subjects(RDF.type, VOID.Linkset))
    assert len(linksets) == 5
    for linkset in linksets:
        targets = dump.objects(None, void.value(linkset, VOID.linkPredicate))
        count = sum(target.startswith(void.value(linkset, VOID.objectsTarget)) for target in targets)
        assert void.value(linkset, VOID.triples).value == count
    assert URIRef(BASE + "dumps/sentilemon.ttl.gz") in void.objects(None, DCAT.downloadURL)


@pytest.mark.parametrize("prefix", ["/words", ""])
def test_a_path_prefix_comes_from_the_base_iri(client_with, prefix):
    client = client_with(base_iri="https://example.org/words/")
    assert client.get(prefix + "/api/lookup?q=deny").json["entries"][0]["iri"].startswith("https://example.org/words/")
    assert 'href="/words/static/style.css"' in client.get(prefix + "/entry/en/deny-verb.html").text
