"""An edition without a base IRI of its own takes the address at which it is reached."""

import gzip
import os

import pytest

from sentilemon.server.launch import own_addresses
from sentilemon.server.runtime.site import root_address
from tests.server.running import problem
from tests.support import small_records, write_small_edition

DENY = "entry/en/deny-verb"
LABEL = "SELECT ?word {{ <{}> rdfs:label ?word }}"


def iri_at(client, host, **headers):
    return client.get("/api/lookup?q=deny", headers={"Host": host, **headers}).json["entries"][0]["iri"]


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_everything_names_the_port_of_the_server(server, name):
    server = server._replace(url=server.url.replace("127.0.0.1", name))
    assert server.get("api/lookup", q="deny").json()["entries"][0]["iri"] == server.url + DENY
    assert "deny" in server.get("sparql", query=LABEL.format(server.url + DENY)).text
    assert f"<{server.url}{DENY}>" in gzip.decompress(server.get("dumps/sentilemon.nt.gz").content).decode()
    everything = "sparql?format=ntriples&query=CONSTRUCT WHERE { ?s ?p ?o }"
    for path in ("", "sparql", "dataset.nt", "dumps/", "reconcile", DENY + ".html", DENY + ".jsonld", everything):
        text = server.get(path).text
        assert server.url in text, path
        assert "localhost:8000" not in text, path


def test_a_host_header_changes_only_its_own_answer_and_makes_no_file(client_with, edition):
    client = client_with(edition)

    def answers(host):
        query = "/sparql?format=csv&query=SELECT ?e { ?e rdfs:label 'deny'@en }"
        paths = (query, "/dumps/sentilemon.nt.gz", "/dataset")
        return [client.get(path, headers={"Host": host}).data for path in paths]

    first, files = answers("first.example"), set(edition.rglob("*"))
    second = answers("second.example:81")
    assert first[0].split() == [b"e", b"http://first.example/" + DENY.encode()]
    assert second[0].split() == [b"e", b"http://second.example:81/" + DENY.encode()]
    assert first[1] == second[1]
    assert b".example/entry" not in gzip.decompress(first[1])
    assert set(edition.rglob("*")) == files


@pytest.mark.parametrize("host", ['a"b', "a/b", "a>b", "a b", "", "a" * 300, "user@a", "a:b"])
def test_a_host_header_that_names_no_host_is_ignored(client, host):
    assert iri_at(client, host) == "http://localhost:8000/" + DENY


def test_an_ipv6_host_has_to_be_well_formed():
    assert (root_address("http", "[::1]:80"), root_address("http", "[:::]")) == ("http://[::1]/", None)


def test_forwarded_headers_count_only_behind_a_proxy(client, client_with):
    forwarded = {"X-Forwarded-Host": "forged.example, Words.example:443", "X-Forwarded-Proto": "https"}
    assert iri_at(client, "[::1]:81", **forwarded) == "http://[::1]:81/" + DENY
    assert iri_at(client_with(proxies=1), "inner:81", **forwarded) == "https://words.example/" + DENY


def test_a_base_iri_holds_at_every_address(client_with, tmp_path):
    own = write_small_edition(tmp_path / "edition", small_records()[:1], base_iri="https://example.org/")
    assert iri_at(client_with(own), "other:81") == "https://example.org/" + DENY
    assert iri_at(client_with(base_iri="http://localhost:8000/"), "other:81") == "http://localhost:8000/" + DENY


@pytest.mark.parametrize(
    ("host", "address", "expected"),
    [
        ("127.0.0.1", "127.0.0.1", ["localhost", "127.0.0.1", "[::1]"]),
        ("0.0.0.0", "0.0.0.0", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"]),
        ("lab.example", "192.0.2.1", ["lab.example", "192.0.2.1"]),
        ("2001:db8::1", "2001:db8::1", ["[2001:db8::1]"]),
    ],
)
def test_a_servers_own_addresses(host, address, expected):
    assert own_addresses(host, address, 81) == tuple(f"http://{each}:81/" for each in expected)


def test_an_error_points_into_the_query_as_it_was_sent(client):
    response = client.get("/sparql?query=SELECT * { FILTER(STR(?e)) ?s }", headers={"Host": "a:81"})
    assert "line 1, column 28" in problem(response, 400, "syntax")


def test_the_port_variable_of_kubernetes_is_no_port(small, run):
    def serve(port):
        environment = os.environ | {"SENTILEMON_PORT": port}
        return run("serve", "--host", "192.0.2.1", "--edition", small.folder, env=environment, fails=True).stderr

    # The host is an address for documentation, on which nothing can listen. The error names the port.
    assert "port 8000" in serve("tcp://10.96.0.7:80")
    assert "SENTILEMON_PORT" in serve("http")
