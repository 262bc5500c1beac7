"""`evaluate shifters`"""

import json
import random

import pytest

from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.shifters.labels import Label, Origin, read_task
from sentilemon.errors import InputError
from sentilemon.evaluation import ShifterExperiment as Experiment
from sentilemon.evaluation.shifters import run_experiments
from tests.builder.shifters.conftest import made_up_words
from tests.support import NOUN

pytestmark = pytest.mark.usefixtures("no_encoder")


def f1_scores(report, subset):
    return {row.system: row.measures["macro_f1"] for row in report.results if row.subset == subset}


def test_cross_validation_with_curves_and_plots(task, tmp_path):
    report = run_experiments(task, None, list(Experiment), shuffles=1, plots=tmp_path)
    verbs, nouns = f1_scores(report, "verb"), f1_scores(report, "noun")
    assert list(verbs) == ["majority", "SVM T", "SVM G", "SVM T+G", "lexical"]
    assert {"VerbLex", "SVM T+G+V"} < set(nouns)
    assert verbs["majority"] < 50 < 90 < min(verbs["SVM G"], verbs["lexical"])
    assert f1_scores(report, "directions")["lexical"] > 90
    assert {path.name for path in tmp_path.glob("*.svg")} == {"shifter-reliability.svg", "shifter-learning-curves.svg"}
    assert any("`senses` is left out" in note for note in report.notes)


def test_random_labels_score_at_chance(task):
    chance = random.Random(0)
    noise = task._replace(labels={word: Label(chance.random() < 0.5) for word in task.labels})
    report = run_experiments(noise, None, [Experiment.CLASSIFIERS], shuffles=1)
    assert max(row.measures["macro_f1"] for row in report.results) < 70


def test_proposed_words_are_ranked_and_counted_but_never_tested_on(task, tmp_path):
    proposed = [word for word in task.labels if word.pos is NOUN][::4]
    labels = task.labels | {word: Label(task.labels[word].shifts, Origin.PROPOSED) for word in proposed}
    experiments = [Experiment.CLASSIFIERS, Experiment.BOOTSTRAPPING]
    report = run_experiments(task._replace(labels=labels), None, experiments, shuffles=1, plots=tmp_path)
    rows = {(row.system, row.subset): row for row in report.results}
    assert rows["lexical", "noun"].n == rows["lexical, strict", "noun"].n == 42 - len(proposed)
    quarters = rows["SVM T+G", "bootstrapped nouns"].measures
    assert (quarters["Q1"], quarters["Q4"]) == (100, 0)
    assert rows["SVM T+G", "proposed nouns"].measures["confirmed"] == 5
    assert (tmp_path / "shifter-coverage.svg").exists()


def test_a_gold_file_that_is_too_small_for_ten_folds(table):
    gold = table("gold.csv", "lemma pos shifter gloss direction", made_up_words("verb")[12:])
    with pytest.raises(InputError, match="too few: 6 with shifter yes"):
        run_experiments(read_task(Inputs([gold], None, "none")), None, list(Experiment), shuffles=1)


def test_the_command_prints_json(run, seeds):
    result = run("evaluate", "shifters", "--gold", seeds, "--wordnet", "none", "--only", "features", "--json")
    (row,) = json.loads(result.stdout)["results"]
    assert (row["system"], row["n"], row["macro_f1"]) == ("PRT", 0, None)


def test_the_starter_edition_finds_more_shifters_than_its_labels_or_its_scores(mirror):
    report = run_experiments(read_task(Inputs()), None, [Experiment.STARTER], shuffles=1)
    recall = {row.system: row.measures["recall"] for row in report.results if row.subset == "all"}
    assert recall["starter edition"] > 5 + max(recall["model labels"], recall["shipped scores"])
