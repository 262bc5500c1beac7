"""The queue and the page's routes, without a browser."""

import socket
import subprocess
import sys

import lxml.html
import pytest

from sentilemon.builder.labels.decisions import DecisionLog, decision_records
from sentilemon.lexicon.editions import make_current
from sentilemon.lexicon.model import Word
from sentilemon.lexicon.shipped import EXAMPLE_SHIFTER_SEEDS
from sentilemon.review.app import create_app
from sentilemon.review.examples import Examples
from sentilemon.review.selection import Selection
from tests.review.conftest import answers, decide, write_scores
from tests.support import NOUN, VERB, small_records, write_small_edition

CURB = {"word": ["curb", "verb", "en"], "answer": "yes"}


@pytest.fixture
def client(scored):
    return create_app(Selection("ada")).test_client()


def page(client, **query):
    return lxml.html.fromstring(client.get("/", query_string=query).text)


def work_through(client, answer="yes", **query):
    """Answer as the page's own form does until the queue is empty, and return the words in order."""
    seen = []
    while form := page(client, **query).find_class("answers"):
        word = form[0].xpath(".//input/@value")
        assert word[0] not in seen
        seen.append(word[0])
        assert client.post(form[0].action, data={"word": word, "answer": answer}).status_code == 303
    return seen


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ["curb", "refuse", "soothe", "paint", "stroll"]),
        ({"order": "uncertainty"}, ["paint", "soothe", "refuse", "stroll", "curb"]),
        ({"pool": "predicted"}, ["refuse", "BAN", "towel"]),
        ({"pool": "predicted", "pos": "noun"}, ["BAN", "towel"]),
    ],
)
def test_the_queue_skips_what_people_have_labelled(client, query, expected):
    assert work_through(client, **query) == expected


def test_the_queue_skips_the_seeds_of_the_latest_bootstrap(scored, run, tmp_path):
    candidates = tmp_path / "candidates.csv"
    candidates.write_text("lemma,pos,gloss\nalleviate,verb,make less severe\nsoothe,verb,make pain less severe\n")
    options = ("--system", "lexical", "--wordnet", "none", "--candidates", candidates)
    run("bootstrap", "shifters", "--seeds", EXAMPLE_SHIFTER_SEEDS, *options)
    assert work_through(create_app(Selection("ada")).test_client()) == ["soothe"]


def test_applying_the_queues_options_does_not_pin_the_default_pool(client):
    assert page(client).find_class("selection")[0].fields["pool"] == ""
    assert page(client, pool="predicted").find_class("selection")[0].fields["pool"] == "predicted"


def test_model_labelled_views_become_human_ones(client):
    seen = work_through(client, "both", task="views", pool="model-labelled")
    assert sorted(seen) == ["make up one's mind", "throw in the towel", "ugly"]
    given = {(each.attribute, each.value, each.evidence) for word in decision_records() for each in word.assertions}
    assert given == {("view", "both", "human")}


def test_reviewers_overlap_or_share_the_work(client):
    decide("soothe", "no", "bo")
    assert page(client).findtext(".//h1") == "curb"
    assert "soothe" not in work_through(client, show="untouched")
    assert work_through(client, show="second-opinion") == ["soothe"]


def test_unsure_words_come_round_again(client):
    decide("soothe", "unsure")
    decide("curb", "unsure")
    decide("soothe", "unsure")
    assert work_through(client, show="unsure") == ["curb", "soothe"]


def test_a_published_decision_stays_open_to_other_reviewers(client, tmp_path):
    client.post("/decide", data=CURB)
    make_current(write_small_edition(tmp_path / "next", decision_records() + small_records()))
    write_scores({"soothe": 0.6})
    assert work_through(client) == ["soothe"]
    assert "Human" not in page(client, reviewer="bo", find="curb").text_content()
    assert work_through(client, reviewer="bo") == ["curb", "soothe"]


def test_a_decision_keeps_the_score_and_only_the_users_own_gloss(client):
    client.post("/decide", data=CURB)
    client.post("/decide", data={"word": ["deny", "verb", "en"], "answer": "no"})
    client.post("/decide?task=views", data={"word": ["throw in the towel", "verb", "en"], "answer": "actor"})
    kept = [(each.probability, each.gloss) for each in DecisionLog().history()]
    assert (kept[0], kept[2]) == ((0.95, "to curb it"), (0.0, None))


def test_the_card_shows_definitions_and_the_reason(client):
    text = page(client, find="Refused").find(".//article").text_content()
    assert all(part in text for part in ("to refuse it", "go without", "Why refuse.", "P(yes) = 0.80"))
    assert "Human: yes" in page(client, find="deny").text_content()
    assert "No word matches" in page(client, find="xyzzy").text_content()


def test_a_blind_reviewer_sees_no_prediction_and_no_colleagues_answer(client):
    decide("curb", "negative", "bo")
    decide("curb", "no", "cy")
    html = client.get("/?blind=true&find=curb").text
    assert not any(hint in html for hint in ("Why curb", "0.95", "Predicted", "bo: negative", "likely to shift"))
    assert work_through(client, blind="true") != ["curb", "refuse", "soothe", "paint", "stroll"]
    assert "bo: negative" in client.get("/?blind=true&find=curb").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.org"},
        {"Host": "localhost.example.org", "Origin": "http://localhost.example.org"},
    ],
)
def test_other_origins_and_hosts_are_refused(client, headers):
    assert client.post("/decide", data=CURB, headers=headers).status_code in (400, 403)
    assert client.get("/", headers=headers).status_code in (400, 403)
    assert not answers()


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/decide", CURB | {"answer": "actor"}),
        ("/decide", CURB | {"word": ["xyzzy", "verb", "en"]}),
        ("/decide", CURB | {"word": "curb"}),
        ("/decide?order=backwards", CURB),
        ("/decide?reviewer=%00", CURB),
        ("/undo", {"decision": "1"}),
        ("/undo", {}),
    ],
)
def test_a_bad_request_changes_nothing(client, path, form):
    decide("paint", "no", "bo")
    response = client.post(path, data=form)
    assert (response.status_code, response.mimetype) == (400, "text/plain")
    assert answers() == [("paint", "no", "bo")]


def test_it_listens_on_loopback_and_names_a_busy_port(scored, start, run):
    assert start("review", "--port", 0)[1].startswith("http://127.0.0.1:")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in run("review", "--port", taken.getsockname()[1], fails=True).stderr


def test_the_page_needs_only_the_base_install():
    code = "import sys, sentilemon.cli, sentilemon.review.app, sentilemon.review.sheets; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "sklearn", "spacy", "smart_open", "matplotlib"}.intersection(loaded)


def test_corpus_examples(scored, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text(
        "He parked at the curb outside. It <b>has curbed</b> my worst fears.\nShe finally made up her own mind.\n"
    )
    mind = Word("make up one's mind", VERB)
    examples = Examples([corpus], [mind])
    assert examples.of(mind) == [["She finally ", "made up", " her own ", "mind", "."]]
    assert examples.of(Word("curb", NOUN)) == [["He parked at the ", "curb", " outside."]]
    assert examples.of(Word('say "no" OR *', VERB)) == examples.of(Word("+", NOUN)) == []
    html = create_app(Selection("ada"), examples=examples).test_client().get("/").text
    assert html.index("It &lt;b&gt;has <mark>curbed</mark>&lt;/b&gt; my") < html.index("He parked")
