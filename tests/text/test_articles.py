"""The articles' examples, reworded, with the results that the articles give."""

import pytest

from tests.text.findings import holders, shifts

SHIFTING = {
    "6": ("Our son was denied a scholarship.", "deny", "scholarship", "negative"),
    "7": ("A cream has alleviated her pain.", "alleviate", "pain", "positive"),
    "31": ("A villain defeated our hero.", "defeat", "hero", "negative"),
    "32": ("The weather defeated our hero.", "defeat", "hero", "negative"),
    "dobj": ("The rain ruined her party.", "ruin", "party", "negative"),
    "nn": ("They sell a cancer cure.", "cure", "cancer", "positive"),
    "prep_of": ("She saw the destruction of her dreams.", "destruction", "dream", "negative"),
    "amod": ("An exonerated convict arrived.", "exonerated", "convict", "positive"),
    "nsubj": ("Our hero is dead.", "dead", "hero", "negative"),
    "44": ("The job damages her health.", "damage", "health", "negative"),
    "45": ("They studied the health damage of the job.", "damage", "health", "negative"),
    "46": ("That is the cause of her damaged health.", "damaged", "health", "negative"),
    "48": ("The film seemed to lack his usual passion.", "lack", "passion", "negative"),
    "49": ("The bank marked down our assets.", "mark down", "asset", "negative"),
}
HOLDERS = {
    "28": ("Anna loves Boris.", "love", "Anna"),
    "29 and 32": ("Anna criticizes Boris.", "criticize", "Anna"),
    "30": ("The film pleases Anna.", "please", "Anna"),
    "31": ("Boris disappoints Anna.", "disappoint", "Anna"),
    "33": ("Anna's criticism of Boris was new.", "criticism", "Anna"),
    "34": ("Anna is critical of Boris.", "critical", "Anna"),
    "35": ("The film surprises Anna.", "surprise", "Anna"),
    "36": ("Anna\u2019s surprise over Boris was plain.", "surprise", "Anna"),
    "38": ("Anna tried her best.", "try one's best", "speaker"),
    "38, second": ("We will be glad to take a back seat when Kim arrives.", "take a back seat", "We"),
    "48": ("So far it hasn't made up its mind that it will leave.", "make up one's mind", "it"),
    "49": ("Boris said it was the first time Anna had named names.", "name names", "Anna"),
    "50": ("We will sign if it passes muster with the unions.", "pass muster", "the unions"),
    "51": ("She is widely held in high esteem in Spain.", "hold in high esteem", "Spain"),
    "6.2": ("Her reply only added fuel to the fire.", "add fuel to the fire", "speaker"),
}


@pytest.mark.parametrize(("text", "shifter", "scope", "after"), SHIFTING.values(), ids=SHIFTING)
def test_shifting(annotator, text, shifter, scope, after):
    assert shifts(annotator, text) == [(shifter, scope, after)]


def test_example_50_writing_a_score_down_shifts_nothing(annotator):
    assert shifts(annotator, "He marked down his highscore in the table.") == []


@pytest.mark.parametrize(("text", "expression", "holder"), HOLDERS.values(), ids=HOLDERS)
def test_holders(annotator, text, expression, holder):
    assert holders(annotator, text)[expression] == holder


def test_example_37_a_surprised_person_holds_the_view(annotator):
    assert list(holders(annotator, "Anna is surprised.").values()) == ["Anna"]


@pytest.mark.xfail(reason="An entry has one view, as in the article, so its second sense gets that of the first.")
def test_example_39_a_second_sense_has_the_speakers_view(annotator):
    assert holders(annotator, "Other plans must take a back seat to this one.") == {"take a back seat": "speaker"}
