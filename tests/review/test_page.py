"""The queue and the page's routes, without a browser."""

import socket
import subprocess
import sys

import lxml.html
import pytest

from sentilemon.builder.labels.decisions import Decision, DecisionLog, decision_records
from sentilemon.builder.labels.scores import scores_path
from sentilemon.lexicon.editions import make_current
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record, write_records
from sentilemon.lexicon.shipped import EXAMPLE_SHIFTER_SEEDS
from sentilemon.review.app import create_app
from sentilemon.review.examples import Examples
from sentilemon.review.imports import import_decisions, undo_import
from sentilemon.review.selection import Selection
from tests.review.conftest import answers, decide, write_scores
from tests.support import NOUN, VERB, predicted, small_records, write_small_edition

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


def test_a_search_without_a_match_offers_no_word_to_answer(client):
    found = page(client, find="xyzzy")
    assert "No word matches" in found.findtext(".//h1")
    assert not found.find_class("answers")


def test_an_imported_word_is_found_with_its_gloss_until_the_import_is_undone(client, tmp_path):
    sheet = tmp_path / "bo.csv"
    sheet.write_text("lemma,pos,shifter,gloss\nDéfang,verb,yes,make harmless", encoding="utf-8")
    import_decisions(sheet, "bo")
    assert "make harmless" in page(client, find="defang").find(".//article").text_content()
    assert page(client, show="second-opinion").findtext(".//h1") == "Défang"
    undo_import(None)
    assert "Défang" not in work_through(client)


def test_case_makes_no_second_word_and_no_second_reviewer(client):
    decide("Curb", "yes", "ADA")
    decide("SOOTHE", "no", "bo")
    assert "go without" in page(client, word=["Refuse", "verb", "en"]).text_content()
    assert work_through(client, show="second-opinion") == ["soothe"]
    assert work_through(client) == ["refuse", "paint", "stroll"]


def test_likely_shifters_are_those_that_the_model_predicts(client):
    scores = {"curb": (0.6, True), "soothe": (0.35, True), "stroll": (0.3, True), "paint": (0.55, False)}
    records = (Record(lemma, VERB, assertions=predicted(p, shifter=shifts)) for lemma, (p, shifts) in scores.items())
    write_records(scores_path(Attribute.SHIFTER), records)
    assert "4 waiting, 3 of them likely to shift" in page(client).text_content()


def test_a_word_reads_only_the_end_of_the_log(client, monkeypatch):
    DecisionLog().append(Decision(f"word {n}", VERB, "en", Attribute.SHIFTER, "no", "ada") for n in range(100))
    page(client)
    read, history = [], DecisionLog.history
    monkeypatch.setattr(DecisionLog, "history", lambda *given: read.extend(found := history(*given)) or found)
    assert "<b>101</b> answered" in client.post("/decide", data=CURB, follow_redirects=True).text
    assert {each.lemma for each in read} == {"word 99", "curb"}


def test_an_open_page_follows_a_restored_backup(client):
    decide("curb", "yes")
    backup = DecisionLog().path.read_bytes()
    decide("refuse", "yes")
    assert page(client).findtext(".//h1") == "soothe"
    DecisionLog().path.write_bytes(backup)
    decide("soothe", "yes")
    assert work_through(client) == ["refuse", "paint", "stroll"]


def test_a_blind_reviewer_sees_no_prediction_and_no_colleagues_answer(client):
    decide("curb", "negative", "bo")
    decide("curb", "no", "cy")
    html = client.get("/?blind=true&find=curb").text
    assert not any(hint in html for hint in ("Why curb", "0.95", "Predicted", "bo: negative", "likely to shift"))
    assert work_through(client, blind="true") != ["curb", "refuse", "soothe", "paint", "stroll"]
    assert "bo: negative" not in client.get("/?blind=true&find=curb").text
    assert "bo: negative" in client.get("/?find=curb").text


@pytest.mark.parametrize("blind", [True, False])
def test_an_unsure_word_comes_back_without_the_others_answers(client, blind):
    decide("curb", "negative", "bo")
    decide("curb", "no", "cy")
    decide("curb", "unsure")
    text = page(client, show="unsure", blind=blind).text_content()
    assert "ada: unsure" in text
    assert "bo: " not in text


@pytest.mark.parametrize("undoes", [True, False])
def test_settling_a_dispute_leaves_the_blind_kappa(client, undoes):
    for lemma, answer in {"soothe": "yes", "paint": "no", "stroll": "no", "curb": "yes"}.items():
        decide(lemma, answer, "bo", blind=True)
        decide(lemma, "unsure" if lemma == "curb" else answer, blind=True)
    for answer in ("yes", "no"):  # still blind, so the correction counts
        client.post("/decide?blind=true", data=CURB | {"answer": answer})
    assert "κ 0.50" in page(client).text_content()
    assert page(client).find_class("disagreements")[0].findtext(".//a") == "curb"
    if undoes:
        client.post("/undo", data={"decision": DecisionLog().history()[-1].id})
    client.post("/decide", data=CURB)
    assert "κ 0.50" in page(client).text_content()
    assert not len(page(client).find_class("disagreements")[0])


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
    code = "import sys, sentilemon.cli, sentilemon.review.app, sentilemon.review.exports; print(*sys.modules)"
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
