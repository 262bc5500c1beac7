import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from sentilemon.server.limits import Limits


def reconciled(client, **queries):
    answers = client.post("/reconcile", data={"queries": json.dumps(queries)}).json
    return {key: answer["result"] for key, answer in answers.items()}


def having(pid, value):
    return {"properties": [{"pid": pid, "v": value}]}


def test_words_are_matched_and_their_labels_added(client):
    assert client.get("/reconcile").json["versions"] == ["0.2"]
    answers = reconciled(
        client, a={"query": "denied"}, b={"query": "ban"}, c={"query": "ban", "type": "verb"}, d={"query": "dney"}
    )
    best = {key: (results[0]["name"], results[0]["match"]) for key, results in answers.items()}
    assert best == {"a": ("deny", True), "b": ("ban", False), "c": ("ban", True), "d": ("deny", False)}
    wanted = {"ids": ["en/deny-verb"], "properties": [{"id": "shifter"}, {"id": "shifter_evidence"}, {"id": "view"}]}
    assert client.get("/reconcile", query_string={"extend": json.dumps(wanted)}).json["rows"] == {
        "en/deny-verb": {"shifter": [{"bool": True}], "shifter_evidence": [{"str": "human"}], "view": []}
    }
    assert client.get("/reconcile/suggest/entity?prefix=verw").json["result"][0]["id"] == "de/verweigern-verb"


def test_every_part_of_speech_is_a_type_and_every_field_a_column(client_with, complete):
    client = client_with(complete.folder)
    assert {"adverb", "other"} < {each["id"] for each in client.get("/reconcile").json["defaultTypes"]}
    assert reconciled(client, a={"query": "very", "type": "adverb"})["a"][0]["match"]
    wanted = {"ids": [entry.id for entry in complete], **client.get("/reconcile/properties").json}
    rows = client.post("/reconcile", data={"extend": json.dumps(wanted)}).json["rows"]
    for entry_id, name, cells in [
        ("en/very-adverb", "modifier", [{"str": "intensifier"}]),
        ("en/very-adverb", "factor", [{"float": 1.4}]),
        ("en/cost-noun", "desirability_source", [{"str": "labeller"}]),
        ("en/deny-verb", "scopes", [{"str": "comp"}, {"str": "pobj_out_of"}]),
        ("en/deny-verb", "scopes_evidence", [{"str": "human"}]),
        ("en/fine-adjective", "misspellings", [{"str": "fiine"}]),
        ("en/fine-adjective", "antonyms", [{"id": "en/coarse-adjective", "name": "coarse"}]),
        ("en/ruin-verb", "hypernyms", [{"id": "en/change-verb", "name": "change"}]),
    ]:
        assert rows[entry_id][name] == cells


NOUNS, VERB = {"en/ban-noun", "en/BAN-noun"}, {"en/ban-verb"}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (having("pos", "Verb"), VERB),
        (having("pos", {"id": "Q24905", "name": "verb"}), VERB),
        (having("pos", {"id": "noun"}), NOUNS),
        (having("pos", ["gerund", {"id": "x", "name": "noun"}, 3]), NOUNS),
        (having("pos", ["n", "v"]), NOUNS | VERB),
        (having("pos", " "), NOUNS | VERB),
        (having("pos", "gerund"), set()),
        (having("pos", "noun") | {"type": "verb"}, set()),
        (having("pos", ["noun", "verb"]) | {"type": "verb", "type_strict": "should"}, VERB),
        (having("pos", "verb") | {"type": "entry"}, VERB),
        (having("language", ["de", {"id": "EN"}]), NOUNS | VERB),
        (having("language", "de"), set()),
        ({"type": ["Q5", "verb"]}, VERB),
        ({"type": "Q5"}, set()),
        ({"query": "en/ban-verb"}, VERB),
        ({"query": "a" * 2000}, set()),
    ],
)
def test_each_condition_narrows_its_own_query_alone(client, query, expected):
    answers = reconciled(client, asked={"query": "ban", **query}, other={"query": "deny"})
    assert {each["id"] for each in answers["asked"]} == expected
    assert answers["other"][0]["match"]


# OpenRefine applies encodeURI to the whole URL, the specification encodes the id alone, and older clients do neither.
@pytest.mark.parametrize("encoded", [quote, lambda text: quote(text, safe=""), str])
def test_every_id_leads_to_its_page_and_its_preview(server, small, encoded):
    manifest = server.get("reconcile").json()
    for entry in small:
        view, preview = (manifest[name]["url"].replace("{{id}}", encoded(entry.id)) for name in ("view", "preview"))
        assert server.get(view.removeprefix(server.url), {"Accept": "application/json"}).json()["id"] == entry.id
        assert server.get(preview.removeprefix(server.url)).ok, entry.id


def test_the_batch_size_is_one_that_the_server_takes(client, client_with):
    assert 10 < client.get("/reconcile").json["batchSize"] <= Limits().batch_size
    assert client_with(limits={"batch_size": 7}).get("/reconcile").json["batchSize"] == 7


def test_only_the_preview_shows_in_another_sites_frame(server, browser, tmp_path):
    preview = server.get("reconcile").json()["preview"]
    address = preview["url"].replace("{{id}}", "en/deny-verb")
    frame = f'<iframe sandbox width="{preview["width"]}" height="{preview["height"]}" src="{address}"></iframe>'
    (tmp_path / "client.html").write_text(frame)
    with browser.new_page() as page:
        page.goto((tmp_path / "client.html").as_uri())
        summary = page.frame_locator("iframe").locator("main")
        expect(summary).to_contain_text("Can shift polarity")
        assert summary.bounding_box()["height"] <= preview["height"]
    assert "frame-ancestors 'none'" in server.get("entry/en/deny-verb.html").headers["Content-Security-Policy"]
