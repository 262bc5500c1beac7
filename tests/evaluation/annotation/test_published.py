"""The real data: the article's figures, the split, and the labels that the package holds."""

import re
from collections import Counter

import pytest

from sentilemon.builder.sources.sampling import Part
from sentilemon.evaluation.annotation import holders, phrasefile, phrases, reviews
from sentilemon.evaluation.reports import Report


def test_the_articles_systems_reach_their_published_scores(mirror):
    report = Report()
    phrases.reproduce_article([phrase for part in Part for phrase in phrasefile.published_phrases(part)], report)
    scores = {row.system: round(row.measures["macro_f1"], 1) for row in report.results}
    assert {row.n for row in report.results} == {2_631}
    assert (scores["majority"], scores["RNTN"], scores["LEX verified"]) == (44.4, 48.5, 84.2)
    assert scores["SENSE-first"] < scores["LEX predicted, SVM"] < scores["LEX verified"] < scores["SENSE-oracle"]


def test_no_verb_is_in_both_parts(mirror):
    development, test = ({phrase.verb for phrase in phrasefile.published_phrases(part)} for part in Part)
    assert development.isdisjoint(test)
    assert len(development) == pytest.approx(len(test), rel=0.1)


def test_the_holder_labels_fit_their_sentences(mirror):
    development, test = (holders.holder_sentences(holders.idiom_uses(part)) for part in Part)
    assert (len(development), len(test)) == (150, 400)
    assert {sentence.lemma for sentence in development}.isdisjoint(sentence.lemma for sentence in test)
    assert Counter(sentence.label.kind for sentence in test) == {
        "speaker": 209,
        "span": 111,
        "implicit": 39,
        "none": 41,
    }
    for sentence in development + test:
        assert bool(sentence.label.mentions) == (sentence.label.kind == "span")
        assert all(_is_whole_words(mention, sentence.text) for mention in sentence.label.mentions)


def test_the_verb_labels_fit_their_sentences(mirror):
    uses = reviews.verb_uses(Part.TEST)
    assert len(uses) == 200
    assert all(_is_whole_words(place, use.sentence) for use in uses for place in (use.verb, use.shifted) if place)


@pytest.mark.parametrize("path", [holders.HOLDER_LABELS, reviews.VERB_LABELS])
def test_the_package_holds_places_and_labels_but_no_sentences(path):
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", path.read_text(encoding="utf-8"))


def _is_whole_words(place, text):
    edges = {edge for word in re.finditer(r"\w+", text) for edge in word.span()}
    return place.start in edges and place.end in edges
