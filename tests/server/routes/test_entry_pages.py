"""What the pages of entries, synsets and lists say."""

import re
from html import unescape

import pytest

from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.ontology.mapping import entry_nodes
from tests.server.running import in_process
from tests.support import NOUN, OTHER, VERB, human, model_labelled, predicted, write_small_edition


@pytest.fixture(scope="module")
def pages(complete):
    with in_process(complete.folder) as client:
        yield client


def html(client, path, status=200):
    response = client.get(path, headers={"Accept": "text/html"})
    assert response.status_code == status, path
    return response.text


def text(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def rows(client, entry_id):
    found = re.findall(r"<dt>([^<]*).*?<dd>(.*?)</dd>", html(client, f"/entry/{entry_id}"), re.DOTALL)
    return {heading.strip(): text(body) for heading, body in found}


@pytest.mark.parametrize(
    ("entry_id", "heading", "words"),
    [
        ("en/never-adverb", "Modifier", "Negation: denies what it acts on"),
        ("en/never-adverb", "Scope", "The word or phrase that it modifies ( head )"),
        ("en/very-adverb", "Factor", "Multiplies the strength of what it acts on by 1.4"),
        ("en/cost-noun", "Desirability", "More of it is bad: \u22120.5, on a scale from \u22121 to +1"),
        ("en/%3A-%2F-other", "Strength", "Mildly negative: \u22120.3, on a scale from \u22121 to +1"),
    ],
)
def test_a_value_stands_in_words_with_its_evidence_and_source(pages, entry_id, heading, words):
    assert rows(pages, entry_id)[heading] == f"{words} Labelled by a language model The labeller source"


def test_an_estimate_does_not_stand_under_a_human_label(pages):
    said = rows(pages, "en/deny-verb")
    assert said["Shifter"].startswith("Can shift polarity Labelled by people The first source Other sources Agrees")
    assert re.match(r"In about \d+% of its uses Predicted automatically", said["Shift rate"])


def test_senses_forms_and_relations(pages):
    fine = html(pages, "/entry/en/fine-adjective")
    first, second = map(text, fine.split('<li id="sense-')[1:])
    assert ("9 uses" in first, "no opinion" in first, "Usual sense" in first) == (True, True, False)
    assert "Usual sense the meaning 00000002-a positive (model-labelled) speaker view" in second
    assert "Misspellings fiine" in text(fine)
    assert 'href="/entry/en/coarse-adjective#sense-00000003-a"' in fine
    ruin = html(pages, "/entry/en/ruin-verb")
    assert "Same root: ruination (noun) More general: change" in text(ruin)
    assert 'href="/synset/00000005-v"' in ruin
    assert "positive (model-labelled) speaker (model-labelled) 2 of 2" in text(html(pages, "/synset/00000002-a"))


def test_every_fragment_of_the_graph_has_one_target(pages, complete):
    for entry in complete:
        page = html(pages, f"/entry/{entry.id}")
        named = {subject[:-1].partition("#")[2] for subject, _ in entry_nodes(entry) if subject.startswith("<entry/")}
        assert {page.count(f' id="{fragment}"') for fragment in named - {""}} == {1}, entry.id
        assert "wordnet-rdf.princeton.edu" not in page


def test_doubtful_bare_and_awkward_entries(client_with, tmp_path):
    records = [
        Record("fade", VERB, assertions=predicted(0.46, shifter=True), senses=(SenseRecord("fade%2:30:00::", "1-v"),)),
        Record("wither", VERB, assertions=human(shifter=True), senses=(SenseRecord("wither%2:30:00::", "1-v"),)),
        Record("botch", VERB, assertions=human(view="speaker") + model_labelled(view="actor", holder="agent")),
        Record("/:", OTHER, assertions=model_labelled(strength=-0.3), kind="emoticon"),
        Record("tooth", NOUN, assertions=human(shifter=False), forms=("teeth",)),
        *(Record(f"x{number} teeth", NOUN, assertions=human(shifter=False)) for number in range(35)),
    ]
    client = client_with(write_small_edition(tmp_path / "edition", records))
    assert re.fullmatch("Possibly shifts polarity .* 46% sure", rows(client, "en/fade-verb")["Shifter"])
    assert text(html(client, "/entry/en/fade-verb").split('id="sense-1-v"')[1].partition(">")[2]).startswith("wither")
    assert list(rows(client, "en/botch-verb")) == ["View"]
    assert "Strength" in rows(client, "en/%2F%3A-other")
    assert html(client, "/entry/en/tooth-noun").count(" teeth</a>") == 35


def test_browse_shows_its_position_and_the_way_back(pages):
    def follow(page, rel):
        return html(pages, "/browse" + unescape(re.search(f'href="([^"]*)" rel="{rel}"', page)[1]))

    first = html(pages, "/browse?pos=noun&limit=4")
    second = follow(first, "next")
    third = follow(second, "next")
    assert "9 to 12 of" in text(third)
    assert text(follow(third, "prev")) == text(second)
    assert text(follow(second, "prev")) == text(first)
    assert 'rel="prev"' not in first


@pytest.mark.parametrize("number", ["-.5", "-0,5", "\u22120.5"])
def test_browse_reads_numbers_as_people_type_them(pages, number):
    assert "Desirability Meaning cost noun \u22120.5" in text(html(pages, f"/browse?max_desirability={number}"))
    assert "en/cost-noun" in pages.get(f"/browse.csv?max_desirability={number}").text


@pytest.mark.parametrize("number", ["much", "2", "nan", "null"])
def test_browse_answers_a_bad_value_on_its_form(pages, number):
    page = html(pages, f"/browse?pos=noun&min_strength={number}", 400)
    assert f"Strength from: “{number}” is not a number from -1 to 1." in text(page)
    assert "<option selected>noun</option>" in page
    assert pages.get(f"/browse.csv?min_strength={number}").status_code == 400


def test_the_home_page_counts_what_its_links_list(pages):
    bars = re.findall(r'<p class="bar">\s*<a href="/browse([^"]*)">([^<]*)</a>\s*<span>(\d+)', html(pages, "/"))
    assert {"adverb", "negation", "more is bad"} < {name for _, name, _ in bars}
    for query, _, count in bars:
        assert pages.get("/api/entries" + unescape(query)).json["total"] == int(count)
