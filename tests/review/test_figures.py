import json

import pytest
from sklearn.metrics import cohen_kappa_score

from sentilemon.lexicon.model import Attribute
from sentilemon.review.figures import cohens_kappa
from tests.review.conftest import decide, write_scores


def test_kappa_is_cohens():
    first, second = "aaabbbcabcaab", "aabbbccaacaba"
    assert cohens_kappa(list(zip(first, second, strict=True))) == pytest.approx(cohen_kappa_score([*first], [*second]))
    assert cohens_kappa([("a", "a")] * 3) is None


def test_precision_effort_and_agreement(scored, run):
    checked = {"a": "yes", "b": "both", "c": "yes", "d": "no", "e": "no", "f": "yes", "g": "no", "h": "no"}
    for number, (lemma, answer) in enumerate(checked.items()):
        decide(lemma, answer, probability=0.9 - number / 20)
    for lemma, answer in {"a": "yes", "b": "positive", "d": "no", "g": "unsure", "h": "no"}.items():
        decide(lemma, answer, "bo")
    write_scores({f"word {number}": 1 / 92 for number in range(92)})  # so 5 of all 100 words are expected to shift

    figures = json.loads(run("review", "status", "--json").stdout)
    assert [(each["checked"], each["precision"]) for each in figures["quarters"]] == [
        (2, 1),
        (2, 0.5),
        (2, 0.5),
        (2, 0),
    ]
    assert figures["effort"] == {"checked": 8, "found": 4, "blind": 80, "saved": 0.9}
    assert figures["agreements"] == [{"first": "ada", "second": "bo", "words": 4, "agreement": 1, "kappa": 1}]
    assert figures["disagreements"] == [{"word": ["b", "verb", "en"], "answers": {"ada": "both", "bo": "positive"}}]
    assert "90% saved" in run("review", "status").stdout


def test_a_view_is_confirmed_when_it_is_the_predicted_one(scored, run):
    given = {0.99: "speaker", 0.1: "actor", 0.8: "actor", 0.4: "none"}
    for probability, answer in given.items():
        decide(str(probability), answer, question=Attribute.VIEW, probability=probability)
    figures = json.loads(run("review", "status", "--task", "views", "--json").stdout)
    assert [each["precision"] for each in figures["quarters"]] == [1, 1, 0, 0]
