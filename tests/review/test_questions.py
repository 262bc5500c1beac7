"""Polarity with its strength, desirability and modifier: on the page, in sheets and in the edition."""

import pytest

from sentilemon.builder.labels.decisions import DecisionLog
from sentilemon.builder.labels.files import read_labels
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute
from sentilemon.review.app import create_app
from sentilemon.review.ballots import Tally
from sentilemon.review.exports import export_decisions, export_labels
from sentilemon.review.selection import Selection
from tests.builder.conftest import build_own
from tests.review.conftest import answers, decide
from tests.review.test_page import page, work_through
from tests.review.test_sheets import fill, imported, stored

POLARITY, DESIRABILITY, MODIFIER = Attribute.POLARITY, Attribute.DESIRABILITY, Attribute.MODIFIER


@pytest.fixture
def client(graded):
    return create_app(Selection("ada")).test_client()


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "decisions.csv"


@pytest.mark.parametrize(
    ("task", "answer", "words"),
    [("polarity", "0.3", ["ugly", "fair"]), ("desirability", "0", ["cost"]), ("modifiers", "none", ["very"])],
)
def test_the_queue_has_the_words_with_a_value_and_the_commonest_first(client, task, answer, words):
    assert work_through(client, answer, task=task) == words


def test_the_card_shows_what_the_edition_says_unless_it_is_blind(client):
    shown = " ".join(page(client, task="polarity").text_content().split())
    assert "Model-labelled: negative · strength -0.65 (predicted)" in shown
    assert "view: speaker model-labelled" in shown
    assert "-0.65" not in client.get("/?task=polarity&blind=true&find=ugly").text
    assert "speaker" not in client.get("/?task=polarity&blind=true&find=ugly").text


@pytest.mark.parametrize("answer", ["1.5", "nan", "yes"])
def test_an_answer_off_the_scale_is_refused(client, answer):
    response = client.post("/decide?task=polarity", data={"word": ["ugly", "adjective", "en"], "answer": answer})
    assert (response.status_code, answers()) == (400, [])


def test_a_decision_wins_in_the_edition(sheet):
    sheet.write_text("lemma,pos,strength,desirability,modifier\nruin,v,-0.9,,\nwalk,v,0.5,0.5,\nboost,v,,,none\n")
    decide("ruin", "0.3", question=POLARITY)
    decide("walk", "neutral", question=POLARITY)
    decide("walk", "-0.6", question=DESIRABILITY)
    decide("boost", "increase", question=MODIFIER)
    lexicon, _ = build_own(sheet)
    assert {entry.lemma: {each.attribute: each.value for each in entry.chosen} for entry in lexicon} == {
        "boost": {"modifier": "increase"},
        "ruin": {"polarity": "positive", "strength": 0.3},
        "walk": {"polarity": "neutral", "desirability": -0.6},
    }
    assert {(each.source, each.evidence) for entry in lexicon for each in entry.chosen} == {("decisions", "human")}


@pytest.mark.parametrize(("question", "attribute"), [(POLARITY, "strength"), (DESIRABILITY, "desirability")])
def test_the_sign_with_most_votes_wins_whatever_the_degrees(sheet, question, attribute):
    decide("ruin", "-0.3", "ada", question)
    decide("ruin", "-0.6", "bo", question)
    assert not any(each.disputed for each in Tally(DecisionLog()).ballots(question).values())
    decide("ruin", "0.9", "cy", question)
    assert getattr(build_own()[0].entry("en/ruin-verb"), attribute).value == -0.6
    export_labels(sheet)
    assert read_labels(sheet)[0].value(Attribute(attribute)) == -0.6


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_round_trip_keeps_the_numbers(sheet, suffix):
    sheet = sheet.with_suffix(suffix)
    for answer, question in (("-1", POLARITY), ("0", DESIRABILITY), ("negation", MODIFIER)):
        decide("curb", answer, question=question)
    decide("ease", "positive", question=POLARITY)
    decide("ease", "unsure", question=DESIRABILITY)
    before = stored()
    export_decisions(sheet)
    assert imported(sheet) == (0, 5, [])
    DecisionLog().path.unlink()
    assert imported(sheet) == (5, 0, [])
    assert stored() == before


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ({"strength": "-0,25"}, "-0.25"),
        ({"strength": ""}, "negative"),
        ({"polarity": "positive"}, "positive"),
        ({"polarity": "?"}, "unsure"),
        ({"polarity": "", "strength": "0"}, "neutral"),
        ({"polarity": "positive", "strength": "0.5"}, "0.5"),
    ],
)
def test_either_cell_of_a_polarity_can_be_corrected(sheet, cells, answer):
    decide("curb", "-0.6", question=POLARITY)
    export_decisions(sheet)
    fill(sheet, 0, **cells)
    assert imported(sheet) == (1, 0, [])
    assert answers() == [("curb", answer, "ada")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"strength": "0.6"}, "the strength 0.6 does not fit the polarity negative"),
        ({"strength": "-6"}, "'-6' is not a strength label"),
        ({"sense": "curb%2:30:00::"}, "it is about one sense"),
    ],
)
def test_a_row_that_is_no_answer_about_the_word_is_refused(sheet, cells, message):
    decide("curb", "-0.6", question=POLARITY)
    export_decisions(sheet)
    fill(sheet, 0, **cells)
    with pytest.raises(InputError, match=message):
        imported(sheet)


def test_an_export_without_the_columns_of_these_questions_is_still_an_export(sheet):
    decide("curb", "yes")
    sheet.write_text("lemma,pos,language,shifter,direction,view,gloss\ncurb,verb,en,yes,,,\n")
    assert imported(sheet) == (0, 0, [])
    assert export_labels(sheet) == 1
