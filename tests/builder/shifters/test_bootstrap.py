"""`bootstrap shifters`, and the scores that ship."""

import csv
import logging
import os
import sys
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest

from sentilemon.builder.labels.decisions import Decision, DecisionLog
from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.labels.scores import own_scores, write_score_table
from sentilemon.builder.learning import encoders
from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.learning.systems import System, best_system, encoder_problem
from sentilemon.builder.shifters.bootstrap import Details, score
from sentilemon.builder.shifters.labels import published_labels, read_task
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.cli.bootstrap import check_output
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Word
from tests.builder.shifters.conftest import made_up_words
from tests.builder.shifters.test_models import TINY
from tests.support import VERB, require

OFFLINE = ("bootstrap", "shifters", "--wordnet", "none")


def shifts(records):
    return [record.value(Attribute.SHIFTER) for record in records]


@pytest.mark.parametrize("system", [System.DEFAULT, System.LEXICAL, System.SVM])
def test_each_system_learns_from_glosses_alone(task, system):
    require(system is not System.DEFAULT or not encoder_problem(), "needs the extra [encoder]")
    zap, daub, _ = records = score(task, system)
    assert shifts(records)[:2] == [True, False]
    assert zap.assertions[0].probability > 0.5 > daub.assertions[0].probability


def test_the_seeds_and_no_other_labels_decide(table, candidates):
    opposite = [(*row[:2], {"yes": "no", "no": "yes"}[row[2]], row[3]) for row in made_up_words("verb")]
    task = read_task(
        Inputs([table("opposite.csv", "lemma pos shifter gloss", opposite)], candidates, "none", decisions=True)
    )
    assert shifts(score(task, System.LEXICAL))[:2] == [False, True]


def test_the_first_seed_file_wins(table, seeds):
    lemma, pos, *_ = made_up_words("verb")[0]
    task = read_task(Inputs([table("first.csv", "lemma pos shifter", [(lemma, pos, "no")]), seeds], None, "none"))
    assert not task.labels[Word(lemma, VERB)].shifts


@pytest.mark.parametrize("system", [System.LEXICAL, System.SVM])
def test_capitals_change_no_score_and_are_kept(table, system):
    lemmas = {"yes": ("deny", "refuse", "stop", "ruin"), "no": ("say", "praise", "complain", "walk")}

    def scores(seed_case, candidate_case):
        rows = [(seed_case(lemma), "verb", label) for label in lemmas for lemma in lemmas[label]]
        asked = [(candidate_case("deny"), "verb"), (candidate_case("denial"), "noun")]
        files = [table("seeds.csv", "lemma pos shifter", rows)], table("asked.csv", "lemma pos", asked)
        records = score(read_task(Inputs(*files, TINY)), system)
        assert [(record.lemma, record.pos) for record in records] == asked
        return [record.assertions for record in records]

    assert scores(str.lower, str.lower) == scores(str.title, str.lower) == scores(str.lower, str.upper)


def test_words_without_a_definition_are_pointed_out(seeds, candidates, caplog):
    with caplog.at_level(logging.INFO, "sentilemon"):
        read_task(Inputs([seeds], candidates, TINY))
    assert "1 word(s) without a definition, such as '=odd'" in caplog.text


def test_scores_of_another_language_read_back_as_that_language(seeds, table, tmp_path):
    asked = table("asked.csv", "lemma pos language", [("gift", "noun", "de"), ("gift", "noun", "en")])
    records = score(read_task(Inputs([seeds], asked, "none")), System.LEXICAL)
    write_score_table(tmp_path / "out.csv", records, Attribute.SHIFTER)
    assert [record.language for record in read_labels(tmp_path / "out.csv")] == ["de", "en"]


def test_out_writes_every_candidate_and_changes_nothing_else(run, seeds, candidates, tmp_path, home):
    run(*OFFLINE, "--system", "svm", "--seeds", seeds, "--candidates", candidates, "--out", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()))
    assert list(rows[0]) == ["lemma", "pos", "shifter", "probability"]
    assert [row["lemma"] for row in rows] == ["zap", "daub", "'=odd"]
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_own_scores_keep_the_gloss_and_say_why(run, seeds, candidates):
    run(*OFFLINE, "--system", "lexical", "--seeds", seeds, "--candidates", candidates)
    zap = next(own_scores(Attribute.SHIFTER))
    assert (zap.definition, zap.value(Attribute.DIRECTION)) == ("remove the rust", "both")
    assert zap.assertions[0].reason.count("yes)") == 3
    assert 'the gloss word "remove"' in zap.assertions[0].reason


def test_without_candidates_every_word_and_sense_of_the_wordnet_is_scored(seeds):
    task = read_task(Inputs([seeds], None, TINY))
    records = score(task, System.LEXICAL, details=Details())
    assert [record.word for record in records] == task.dictionary.wordnet.vocabulary()
    for record in records:
        chances = [sense.assertions[0].probability for sense in record.senses]
        assert len(chances) == len(task.dictionary.wordnet.senses(record.word))
        assert max(chances) <= record.assertions[0].probability


@pytest.mark.parametrize(
    ("rows", "cause"), [(slice(0, 12), "only one class: 12 with shifter yes and 0"), (slice(16, 20), "are too few")]
)
def test_seeds_that_cannot_teach_are_refused(table, candidates, rows, cause):
    seeds = table("few.csv", "lemma pos shifter gloss direction", made_up_words("verb")[rows])
    with pytest.raises(InputError, match=f"{cause}.*Label at least 4"):
        score(read_task(Inputs([seeds], candidates, "none")), System.LEXICAL)


def test_without_a_wordnet_it_needs_seeds_and_candidates(seeds, candidates):
    with pytest.raises(InputError, match="need a label file"):
        read_task(Inputs([], candidates, "none"))
    with pytest.raises(InputError, match="Add --candidates"):
        score(read_task(Inputs([seeds], None, "none")), System.LEXICAL)


def test_out_never_overwrites_an_input(run, seeds, candidates):
    before = seeds.read_bytes()
    result = run(*OFFLINE, "--seeds", seeds, "--candidates", candidates, "--out", seeds, fails=True)
    assert "would overwrite" in result.stderr
    assert seeds.read_bytes() == before


def test_out_overwrites_no_corpus_and_poses_as_no_workbook(run, tmp_path):
    corpus = tmp_path / "corpus.txt"
    assert "would overwrite" in run(*OFFLINE, "--corpus", corpus, "--out", corpus, fails=True).stderr
    with pytest.raises(InputError, match="writes CSV"):
        check_output(tmp_path / "scores.xlsx", [])


def test_without_the_encoder_the_best_other_system_is_named(no_encoder, caplog):
    with caplog.at_level(logging.INFO, "sentilemon"):
        assert best_system() is System.LEXICAL
    assert "`lexical`" in caplog.text
    assert "[encoder]" in caplog.text


def test_an_encoder_that_is_installed_but_cannot_load_gives_way_too(run, seeds, candidates, tmp_path):
    (tmp_path / "sentence_transformers.py").write_text("raise NameError(\"name 'nn' is not defined\")")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    result = run(*OFFLINE, "--seeds", seeds, "--candidates", candidates, env=environment)
    assert "`lexical`" in result.stdout
    assert "does not load on this computer (name 'nn' is not defined)" in result.stderr


def test_vectors_of_another_revision_are_not_taken_from_the_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTILEMON_HOME", str(tmp_path))
    for value, revision in enumerate("ab"):
        model = SimpleNamespace(encode=lambda texts, value=value, **_: np.full((len(texts), 768), value))
        monkeypatch.setattr(encoders, "SENTENCE_ENCODER", encoders.Checkpoint("maker/model", revision))
        monkeypatch.setattr(encoders, "_sentence_encoder", lambda model=model: model)
        assert encoders.encode(["deny"])[0, 0] == value


def test_seeds_are_read_in_the_named_encoding(tmp_path):
    (tmp_path / "seeds.csv").write_bytes("lemma,pos,shifter\nłamać,verb,yes\n".encode("cp1250"))
    task = read_task(Inputs([tmp_path / "seeds.csv"], wordnet="none", encoding="cp1250"))
    assert list(task.labels) == [Word("łamać", VERB)]


def test_a_model_that_cannot_be_had_is_named(run, seeds, candidates, tmp_path):
    require(not encoder_problem(), "needs the extra [encoder]")
    empty = dict.fromkeys(("HF_HOME", "HF_HUB_CACHE", "SENTILEMON_HOME"), str(tmp_path / "empty"))
    environment = os.environ | empty | {"HF_HUB_OFFLINE": "1"}
    result = run(*OFFLINE, "--seeds", seeds, "--candidates", candidates, fails=True, env=environment)
    assert encoders.SENTENCE_ENCODER.name in result.stderr
    assert "HF_HOME" in result.stderr


def test_decisions_replace_published_labels(mirror):
    deny = Word("deny", VERB)
    DecisionLog().append([Decision(*deny, Attribute.SHIFTER, "no", "someone")])
    assert not read_task(Inputs([], None, TINY, decisions=True)).labels[deny].shifts
    assert read_task(Inputs([], None, TINY)).labels[deny].shifts


def test_the_shipped_scores_cover_the_vocabulary_and_are_no_copy_of_the_labels(mirror):
    wordnet, records = load_wordnet(None), shipped.shifter_scores()
    assert [record.word for record in records[: len(wordnet.vocabulary())]] == wordnet.vocabulary()
    assert {record.word for record in records}.issuperset(wordnet.vocabulary([PartOfSpeech.ADVERB]))
    senses = [sense for record in records for sense in record.senses]
    assert not any(each.definition or each.examples or each.hypernyms or each.derivations for each in senses)
    assert not any(record.forms for record in records)
    groups = shipped.neutral_groups()
    for record in records:
        assert [sense.key for sense in record.senses] == [sense.key for sense in wordnet.senses(record.word)]
        assert bool(record.value(Attribute.POLARITY)) == (record.word not in groups)
    for record in records[: len(wordnet.vocabulary())]:
        assert bool(record.assertions[0].reason) == record.value(Attribute.SHIFTER)
        assert "yes)" not in (record.assertions[0].reason or "")
    labels = published_labels(wordnet)
    agreement = fmean(
        each.value(Attribute.SHIFTER) == labels[each.word].shifts for each in records if each.word in labels
    )
    assert 0.85 < agreement < 0.97
    found = [each.value(Attribute.SHIFTER) for each in records if each.word in labels and labels[each.word].shifts]
    assert fmean(found) == pytest.approx(0.8, abs=0.03)
