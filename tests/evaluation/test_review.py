import json

import pytest

from sentilemon.evaluation.review import Strategy, checking_order, checks_to_find, found_curve
from sentilemon.lexicon.model import Word
from sentilemon.lexicon.shipped import EXAMPLE_SHIFTER_SEEDS
from tests.support import VERB

TRUTH = {Word(f"word {number}", VERB): number % 10 == 0 for number in range(500)}


@pytest.mark.parametrize(("retrains", "fits"), [(False, [40]), (True, [40, 80, 120, 160, 200])])
def test_a_model_learns_only_what_the_reviewer_has_said(retrains, fits):
    asked, trained_on = [], []

    def ask(word):
        asked.append(word)
        return TRUTH[word]

    def scorer(seeds, later, words):
        assert [*seeds, *later] == asked
        assert set(words) == TRUTH.keys() - asked
        trained_on.append(len(asked))
        return [len(word.lemma) for word in words]

    assert checking_order(Strategy("spy", scorer, 40, retrains), TRUTH, ask, run=0) == asked
    assert sorted(asked) == sorted(TRUTH)
    assert trained_on == fits


def test_seeds_count_as_checks():
    perfect = Strategy("perfect", lambda seeds, later, words: map(TRUTH.get, words), seeds=100)
    curve, blind = found_curve(perfect, TRUTH, run=1), found_curve(Strategy("blind"), TRUTH, run=1)
    assert curve[:101] == blind[:101]
    assert checks_to_find(curve, 90) == 100 + 45 - curve[100]


def test_retraining_beats_blind_order_on_the_example_seeds(tmp_path, run):
    options = ("--wordnet", "none", "--system", "lexical", "--plots", tmp_path / "plots", "--json")
    report = json.loads(run("evaluate", "review", "--gold", EXAMPLE_SHIFTER_SEEDS, *options).stdout)
    checks = {row["system"]: row["checks_50"] for row in report["results"]}
    assert checks["lexical"] < 0.9 * checks["blind order"]
    assert "shifters found" in (tmp_path / "plots" / "review-loop.svg").read_text(encoding="utf-8")
