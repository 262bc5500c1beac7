"""`bootstrap views` and `evaluate views`, as a user runs them."""

import csv
import importlib.util
import json
import random

import pytest

from sentilemon.builder.corpus import Corpus, known_expressions, sentences
from sentilemon.builder.labels.scores import own_scores
from sentilemon.builder.learning.dictionary import load_dictionary
from sentilemon.builder.learning.encoders import Checkpoint
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.learning.systems import System, encoder_problem
from sentilemon.builder.views import features
from sentilemon.builder.views.article.features import ArticleFeatures, Focus
from sentilemon.builder.views.article.patterns import pattern_counts
from sentilemon.builder.views.bootstrap import Request, predict_views
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.evaluation import ViewExperiment as Experiment
from sentilemon.evaluation.agreement import SECOND_LABELLINGS, agreement
from sentilemon.evaluation.views import Setup, draw_learning_curve, run_experiments
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Word
from tests.support import NOUN, VERB, require, require_word2vec

# A made-up language of idioms, in which the verb gives the view.
VERBS = {"actor": ("love", "fear", "want"), "speaker": ("waste", "ruin", "spoil")}
NOUNS = ["apple", "boat", "chair", "door", "egg", "fence", "goat", "hat", "island", "jar"]
GLOSSES = {"actor": "feel strongly about something", "speaker": "behave in a foolish way"}
IDIOMS = [
    (f"{verb} the {noun}", "verb", view, GLOSSES[view]) for view in VERBS for verb in VERBS[view] for noun in NOUNS
]
WORDS = [(verb, "verb", view, GLOSSES[view]) for view in VERBS for verb in VERBS[view]]
CANDIDATES = [
    ("zig the zag", "verb", "feel strongly"),
    ("waste the moon", "verb", ""),
    ("zogging", "noun", "a foolish way"),
]


def table(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])
    return path


def scored(seeds=(), candidates=None, system=None, wordnet=None, **options):
    return predict_views(Request(Inputs(seeds, candidates, wordnet), system, **options)).records


def views(records):
    return [record.value(Attribute.VIEW) for record in records]


@pytest.fixture
def seeds(tmp_path):
    return table(tmp_path / "seeds.csv", "lemma pos view gloss", IDIOMS + WORDS)


@pytest.fixture
def candidates(tmp_path):
    return table(tmp_path / "candidates.csv", "lemma pos gloss", CANDIDATES)


@pytest.fixture
def corpus(tmp_path):
    """Each view has its own company."""
    require(importlib.util.find_spec(sentences.MODEL), f"needs spaCy's model {sentences.MODEL}")
    frames = {"actor": "Critics {} with passion.", "speaker": "We blame them for trying to {} so badly."}
    lines = [frames[view].format(lemma) for lemma, _, view, _ in IDIOMS + WORDS] * 6
    lines += ["They accused him of passing the buck.", "Experts pass muster with us."]
    random.Random(0).shuffle(lines)
    path = tmp_path / "corpus.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    return Corpus([path], jobs=1)


def needs_the_models():
    require(not encoder_problem(), "needs the extra [encoder]")


def test_out_scores_every_candidate_and_changes_nothing_else(run, seeds, candidates, tmp_path, home):
    out = tmp_path / "out.csv"
    run("bootstrap", "views", "--wordnet", "none", "--seeds", seeds, "--candidates", candidates, "--out", out)
    rows = list(csv.DictReader(out.read_text(encoding="utf-8").splitlines()))
    assert [(row["lemma"], row["pos"], row["view"]) for row in rows] == [
        ("zig the zag", "verb", "actor"),
        ("waste the moon", "verb", "speaker"),
        ("zogging", "noun", "speaker"),
    ]
    assert [float(row["probability"]) > 0.5 for row in rows] == [False, True, True]
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_without_out_the_scores_wait_for_the_next_build(run, tmp_path):
    rows = [("vex someone's soul", "verb", "make someone very annoyed"), ("kick the bucket", "verb", "")]
    run("bootstrap", "views", "--wordnet", "none", "--candidates", table(tmp_path / "own.csv", "lemma pos gloss", rows))
    vex, seed = own_scores(Attribute.VIEW)
    assert vex.definition == "make someone very annoyed"
    assert [assertion.value for assertion in vex.assertions[:3]] == ["actor", "patient", "negative"]
    assert -1 <= vex.value(Attribute.STRENGTH) < 0
    assert seed.lemma == "kick the bucket" and seed.value(Attribute.VIEW)


def test_only_the_given_seeds_are_learned_from(tmp_path):
    other = {"actor": "speaker", "speaker": "actor"}
    flipped = table(
        tmp_path / "flipped.csv", "lemma pos view", [(lemma, pos, other[view]) for lemma, pos, view, _ in IDIOMS]
    )
    asked = table(tmp_path / "asked.csv", "lemma pos", [("fear the worst", "verb"), ("waste one's time", "verb")])
    assert views(scored(candidates=asked, wordnet="none", views_only=True)) == ["actor", "speaker"]
    assert views(scored([flipped], asked, wordnet="none")) == ["speaker", "actor"]


def test_capitals_do_not_keep_a_candidate_from_its_seed(tmp_path):
    rows = [("Love", "verb", "actor"), ("Zig the zag", "verb", "speaker"), ("kick the bucket", "verb", "speaker")]
    seeds = table(tmp_path / "seeds.csv", "lemma pos view", rows)
    lemmas = ["love", "LOVE", "zig the zag", "Kick the Bucket"]
    asked = table(tmp_path / "asked.csv", "lemma pos", [(lemma, "verb") for lemma in lemmas])
    records = scored([seeds], asked, wordnet="none")
    assert [record.lemma for record in records] == lemmas
    assert [[each.probability for each in record.assertions] for record in records] == [[0], [0], [1], [1]]


def test_a_scheduler_without_a_corpus_is_refused(run):
    assert "Add --corpus" in run("evaluate", "views", "--scheduler", "unused", fails=True).stderr


def test_seeds_of_one_view_are_refused(tmp_path, candidates):
    seeds = table(tmp_path / "seeds.csv", "lemma pos view", [("love", "verb", "actor"), ("walk", "verb", "none")])
    with pytest.raises(InputError, match="No seed has the view speaker"):
        scored([seeds], candidates, wordnet="none")


def test_what_is_missing_is_named(seeds, candidates):
    with pytest.raises(InputError, match="--candidates"):
        scored([seeds], wordnet="none")
    with pytest.raises(InputError, match="--corpus"):
        scored([seeds], candidates, System.PROPAGATION, "none")


@pytest.mark.parametrize("system", [System.SVM, System.MLN])
def test_the_articles_classifiers_use_the_views_of_an_expressions_words(system, seeds, tmp_path):
    asked = table(tmp_path / "asked.csv", "lemma pos", [("love the moon", "verb"), ("ruin the moon", "verb")])
    assert views(scored([seeds], asked, system, "none")) == ["actor", "speaker"]


def test_the_default_system_reads_idioms_that_have_no_gloss(tmp_path, monkeypatch):
    needs_the_models()
    # The smaller model of the same family, read at the same depths.
    base = Checkpoint("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
    monkeypatch.setattr(features, "MODEL", features.MaskedModel(base, 768, (7, 8, 10)))
    known = {
        "actor": "jump for joy, lose heart, take offense, have a blast, fall in love, lose one's temper, give up hope",
        "speaker": "drop the ball, cut corners, make a mess, miss the mark, cook the books, botch the job, lay an egg",
    }
    rows = [(lemma, "verb", view) for view, lemmas in known.items() for lemma in lemmas.split(", ")]
    seeds = table(tmp_path / "seeds.csv", "lemma pos view", rows)
    asked = table(tmp_path / "asked.csv", "lemma pos", [("take umbrage", "verb"), ("reinvent the wheel", "verb")])
    records = scored([seeds], asked, System.DEFAULT, "none")
    assert views(records) == ["actor", "speaker"]
    assert "take offense" in records[0].assertions[0].reason


def test_bert_is_fine_tuned_on_the_seeds(tmp_path):
    needs_the_models()
    seeds = table(tmp_path / "seeds.csv", "lemma pos view gloss", IDIOMS)
    asked = table(tmp_path / "asked.csv", "lemma pos", [("love the moon", "verb"), ("ruin the moon", "verb")])
    love, ruin = (record.assertions[0] for record in scored([seeds], asked, System.BERT, "none"))
    assert love.probability < ruin.probability


def test_corpus_patterns_are_counted(corpus):
    counts = pattern_counts(corpus, known_expressions(load_wordnet("none")))
    assert counts["pass the buck"] == {"mention": 1, "reproach": 1}
    assert counts["pass muster"] == {"mention": 1, "holder as agent": 1, "prepositional object": 1, "object of with": 1}


def test_each_feature_has_its_group_and_focus(mirror):
    word = Word("take a stand", VERB)
    unigrams = {Word("stand", NOUN): "actor", Word("defend", VERB): "actor"}
    wordnet = load_wordnet(None)
    nodes = [word, Word("make a decision", VERB)]
    found = ArticleFeatures(nodes, unigrams, load_dictionary(wordnet), Resources(wordnet)).features
    assert {(feature.group, feature.variant, feature.focus) for feature in found} >= {
        ("FN", "uni", Focus.MWE),
        ("WN", "uni", Focus.MWE),
        ("POLAR", "gloss", Focus.WIKT),
        ("STRUC", "light", Focus.MWE),
        ("STRUC", "length", Focus.MWE),
        ("ULEX", "uni", Focus.MWE),
        ("ULEX", "gloss", Focus.WIKT),
    }


def test_gold_labels_go_through_every_experiment(seeds, corpus, tmp_path, monkeypatch):
    require_word2vec()
    few_words = [record for record in shipped.word_labels() if record.lemma in (*VERBS["actor"], *VERBS["speaker"])]
    monkeypatch.setattr(shipped, "word_labels", lambda: few_words)
    report = run_experiments(Setup(Inputs([seeds], wordnet="none"), list(Experiment), {"made up": corpus}))
    scores = {(row.experiment, row.system): row.measures.get("macro_f1") for row in report.results}
    assert {experiment for experiment, _ in scores} == {
        "Classifiers",
        "Errors",
        "Feature groups",
        "Foci",
        "Learning curve",
        "Label propagation",
    }
    assert scores["Classifiers", "majority"] < 40
    assert scores["Classifiers", "lexical, own glosses"] > scores["Classifiers", "lexical"]
    assert scores["Feature groups", "PATT"] > 80
    assert scores["Classifiers", "MLN + distr + wikt + propagation (made up)"] > 80
    assert ("Label propagation", "made up, verbs only") in scores
    assert any("BERT is left out" in note for note in report.notes)
    draw_learning_curve(report, tmp_path)
    assert "</svg>" in (tmp_path / "views-learning-curve.svg").read_text(encoding="utf-8")


def test_evaluate_prints_json(run, seeds):
    result = run("evaluate", "views", "--gold", seeds, "--wordnet", "none", "--only", "features", "--json")
    scores = {row["system"]: row["macro_f1"] for row in json.loads(result.stdout)["results"]}
    assert scores["STRUC"] < 50 < scores["ULEX"] <= 100


def test_gold_labels_of_single_words_are_scored_by_part_of_speech(tmp_path):
    words = [(record.lemma, record.pos, record.value(Attribute.VIEW)) for record in shipped.word_labels()[::20]]
    gold = table(tmp_path / "gold.csv", "lemma pos view", words)
    report = run_experiments(Setup(Inputs([gold], wordnet="none"), list(Experiment), {}))
    assert {row.subset for row in report.results} == {"words", "verbs", "nouns", "adjectives"}


def test_too_few_gold_labels_are_refused(tmp_path):
    gold = table(tmp_path / "gold.csv", "lemma pos view gloss", IDIOMS[::10])
    with pytest.raises(InputError, match="too few"):
        run_experiments(Setup(Inputs([gold], wordnet="none"), list(Experiment), {}))


def test_agreement_covers_every_second_labelling():
    rows = {(row.subset, row.system): row for row in agreement()}
    assert rows["expressions", "view"].n == rows["words", "view"].n == 400
    for path in SECOND_LABELLINGS.iterdir():
        assert max(row.n for row in rows.values() if row.subset == path.stem) > 0.95 * len(shipped.read_labels(path))
    assert 0.6 < rows["senses", "polarity"].measures["kappa"] < 1
    assert 0.6 < rows["strengths", "strength"].measures["correlation"] < 1
