import csv
import gzip
import hashlib
import io
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.harness import installed
from sentilemon.exports.derived import DUMPS
from sentilemon.lexicon.records import Record
from tests.server.running import problem
from tests.support import VERB, wait_for, write_small_edition


def test_every_way_in_gives_the_same_lookup(server, small, run):
    terms = ["denied", "threw in the towel", "naïve", "nothing+like&it", "阻止"]
    expected = [json.loads(small.with_base_iri(server.url).lookup_json(term)) for term in terms]
    assert [server.get("api/lookup", q=term).json() for term in terms] == expected
    printed = run("lookup", "--json", "--edition", small.folder, "--base-iri", server.url, *terms).stdout
    assert [json.loads(line) for line in printed.splitlines()] == expected


def test_links_to_pages_and_scripts_may_add_parameters(client):
    assert "deny" in client.get("/search?q=den&pos=v&utm_source=mail").text
    assert client.get("/api/search?q=den&pos=v&_=1").json["entries"][0]["lemma"] == "deny"


def test_a_batch_keeps_its_order(client):
    results = client.post("/api/lookup", json={"terms": ["bans", "", "denied", "bans"], "pos": "verb"}).json["results"]
    assert [[entry["id"] for entry in result["entries"]] for result in results] == [
        ["en/ban-verb"],
        [],
        ["en/deny-verb"],
        ["en/ban-verb"],
    ]


@pytest.mark.parametrize(
    ("request_options", "status", "code", "cause"),
    [
        ({"path": "/api/lookup"}, 400, "parameter", "`q`"),
        ({"path": "/api/lookup?q=a&pos=vrb"}, 400, "input", "'vrb' is not a part of speech"),
        ({"path": "/api/lookup?q=%ff"}, 400, "encoding", "UTF-8"),
        ({"path": "/api/lookup", "method": "POST", "data": "{"}, 400, "body", "JSON"),
        ({"path": "/api/lookup", "method": "POST", "json": {"terms": [1]}}, 400, "body", "$.terms[0]"),
        ({"path": "/api/lookup", "method": "DELETE"}, 405, "method-not-allowed", "POST"),
        ({"path": "/api/entries?view=mine"}, 400, "parameter", "`$.view`. It can be actor, speaker, both."),
        ({"path": "/api/entries?evidence=gold"}, 400, "parameter", "It can be human, model-labelled, predicted."),
        ({"path": "/api/entries?shifer=yes"}, 400, "parameter", "shifer is not one of this route's (pos, lang,"),
        ({"path": "/api/annotate", "method": "POST", "json": {}}, 400, "body", "`text`"),
        ({"path": "/api/nothing"}, 404, "not-found", "not found"),
        ({"path": "/dumps/..%2Fmanifest.json"}, 404, "not-found", ""),
        ({"path": "/dumps/store"}, 404, "not-found", "no dump"),
    ],
)
def test_an_error_names_its_cause(client, request_options, status, code, cause):
    assert cause in problem(client.open(**request_options), status, code)


@pytest.mark.parametrize(
    ("limit", "value", "path", "body", "status"),
    [
        ("request_bytes", 10, "/api/lookup", {"terms": ["one", "two"]}, 413),
        ("term_characters", 2, "/api/lookup", {"terms": ["one"]}, 413),
        ("batch_size", 1, "/api/lookup", {"terms": ["one", "two"]}, 413),
        ("batch_size", 1, "/api/annotate", {"texts": ["one", "two"]}, 413),
        ("result_mb", 0.001, "/api/lookup", {"terms": ["deny"] * 9}, 413),
        ("text_characters", 5, "/api/annotate", {"texts": ["one", "two"]}, 413),
    ],
)
def test_a_limit_names_itself_and_its_setting(client_with, limit, value, path, body, status):
    response = client_with(limits={limit: value}).post(path, json=body)
    assert f"SENTILEMON_{limit.upper()}" in problem(response, status, "limit-" + limit.replace("_", "-"))


def test_each_client_has_its_own_rate_of_costly_requests(client_with):
    client = client_with(limits={"requests_per_minute": 2}, proxies=1)

    def batch(address):
        return client.post("/api/lookup", json={"terms": []}, headers={"X-Forwarded-For": address})

    refused = [response for response in (batch("192.0.2.1") for _ in range(5)) if response.status_code != 200]
    assert "requests_per_minute" in problem(refused[0], 429, "limit-requests-per-minute")
    assert int(refused[0].headers["Retry-After"]) <= 60
    assert batch("192.0.2.2").status_code == 200
    assert client.get("/api/lookup?q=deny", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200


def test_lists_and_search(client):
    first = client.get("/api/entries?shifter=yes&pos=verb&lang=en&limit=3").json
    second = client.get(f"/api/entries?shifter=yes&pos=verb&lang=en&cursor={first['next_cursor']}").json
    assert [entry["lemma"] for entry in first["entries"] + second["entries"]] == ["ban", "deny", "keep", "refuse"]
    assert (first["total"], second["next_cursor"]) == (4, None)
    assert client.get("/api/search?q=refsue").json["suggestions"] == ["refuse"]
    table = csv.DictReader(io.StringIO(client.get("/browse.csv?view=speaker&pos=").text))
    assert [row["lemma"] for row in table] == ["ugly"]


def test_annotations(client_with, starter):
    client = client_with(starter.folder)
    one = client.post("/api/annotate", json={"text": "It alleviated my pain."}).json
    assert [(shift["shifter"]["lemma"], shift["after"]) for shift in one["shifts"]] == [("alleviate", "positive")]
    empty, same = client.post("/api/annotate", json={"texts": ["", one["text"]]}).json["results"]
    assert (empty["shifts"], same) == ([], one)


def test_downloads_have_checksums_ranges_and_conditions(server):
    def listed():
        dumps = server.get("dumps/", {"Accept": "application/json"}).json()["dumps"]
        return all(dump["sha256"] for dump in dumps) and dumps

    whole = server.get("dumps/sentilemon.json.gz")
    assert json.loads(gzip.decompress(whole.content))["entries"]
    assert server.get("dumps/sentilemon.json.gz", {"Range": "bytes=10-19"}).content == whole.content[10:20]
    assert server.get("dumps/sentilemon.json.gz", {"If-None-Match": whole.headers["ETag"]}).status_code == 304
    assert "Makers of first" in server.get("dumps/CREDITS.txt").text
    dumps = wait_for(listed)
    assert len(dumps) == len(DUMPS)
    for dump in dumps:
        content = server.get(dump["url"][1:]).content
        assert (len(content), hashlib.sha256(content).hexdigest()) == (dump["bytes"], dump["sha256"])


def test_an_edition_without_english_says_why_it_cannot_annotate(client_with, tmp_path):
    client = client_with(write_small_edition(tmp_path / "edition", [Record("阻止", VERB, "zh")]))
    reason = problem(client.post("/api/annotate", json={"text": "gut"}), 422, "no-english")
    assert "no English words" in reason
    page = client.get("/").text
    assert reason in page
    assert 'name="text"' not in page
    client.edition.prepare()
    assert client.get("/healthz").status_code == 200


def test_a_page_shows_a_shift_rate_only_for_an_entry_with_senses(client):
    assert "of its uses" in client.get("/entry/en/deny-verb.html").text
    assert "of its uses" not in client.get("/entry/en/ban-verb.html").text


def test_any_origin_may_read(client):
    assert client.get("/api/lookup?q=deny").headers["Access-Control-Allow-Origin"] == "*"
    preflight = client.options("/sparql", headers={"Origin": "https://example.org"}).headers
    assert (preflight["Access-Control-Allow-Origin"], preflight["Access-Control-Allow-Headers"]) == ("*", "*")


def test_schemathesis_finds_no_failure(server, tmp_path):
    command = [installed("schemathesis"), "run"]
    options = ["--seed", "1", "--max-examples", "25", "--generation-database", "none"]
    result = subprocess.run(
        [*command, server.url + "openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


ROUTES = [
    *("/api/lookup", "/api/entries", "/api/search", "/api/annotate", "/sparql", "/reconcile", "/", "/search"),
    *("/reconcile/suggest/entity", "/browse", "/browse.csv", "/query", "/entry/en/", "/synset/", "/dumps/x"),
]
NAMES = ["q", "pos", "lang", "cursor", "limit", "query", "queries", "extend", "text", "prefix", "min_probability"]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    route=st.sampled_from(ROUTES),
    tail=st.text(max_size=5),
    method=st.sampled_from(["GET", "POST", "HEAD"]),
    parameters=st.dictionaries(
        st.sampled_from(NAMES), st.text() | st.sampled_from(["nan", "9" * 30, "{}", '{"a":{}}'])
    ),
    body=st.binary(max_size=30)
    | st.sampled_from([b'{"terms":["\\ud800"]}', b"[" * 9999, b"text=%ff", b'{"text":"\\u0000"}']),
    accept=st.sampled_from(["", "text/html", "application/json;q=x", ";;,", "text/csv"]),
)
def test_no_input_gives_a_server_error(client, route, tail, method, parameters, body, accept):
    path = route + "".join(f"%{byte:02x}" for byte in tail.encode()) * (route.count("/") > 1 and "api" not in route)
    response = client.open(path, method=method, query_string=parameters, data=body, headers={"Accept": accept})
    assert response.status_code < 500, response.text


def test_matches_in_definitions_leave_the_suggestions_on(client):
    found = client.get("/api/search?q=refuseing&limit=1").json
    assert (len(found["entries"]), found["suggestions"]) == (1, ["refuse"])
    assert client.get("/api/search?q=refus&limit=1").json["suggestions"] == []
