"""Polarity, strength, desirability, the opinions of senses, and scopes."""

import pytest

from sentilemon.builder.learning.labels import package_records
from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.bootstrap import Details, score
from sentilemon.builder.shifters.labels import read_task
from sentilemon.evaluation import ShifterExperiment as Experiment
from sentilemon.evaluation.shifters import run_experiments
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Word
from tests.builder.shifters.test_models import TINY
from tests.support import ADJECTIVE, NOUN, VERB


@pytest.fixture
def few_labels(mirror, monkeypatch):
    kept = shipped.labels()[::12]
    monkeypatch.setattr(shipped, "labels", lambda: kept)
    package_records.cache_clear()
    yield
    package_records.cache_clear()


@pytest.fixture(scope="module")
def scores():
    return {record.word: record for record in shipped.shifter_scores()}


def test_another_wordnet_gets_its_own_predictions(few_labels, seeds):
    records = score(read_task(Inputs([seeds], None, TINY)), System.LEXICAL, details=Details(sentiment=True))
    for record in records:
        assert record.value(Attribute.POLARITY)
        if record.value(Attribute.POLARITY) != "neutral" and record.word not in package_records():
            assert 0.1 <= abs(record.value(Attribute.STRENGTH)) <= 1
    assert {record.value(Attribute.POLARITY) for record in records} > {"neutral"}


def test_every_prediction_is_measured(few_labels, no_encoder):
    report = run_experiments(read_task(Inputs(wordnet=TINY)), None, [Experiment.POLARITY, Experiment.SCOPES], 1)
    assert {row.experiment for row in report.results} >= {
        "Scopes",
        "Prior polarity",
        "Strength, without its sign",
        "Sign of desirability",
    }


def test_every_polar_word_has_a_strength_and_every_nominal_shifter_a_scope(scores):
    for word, record in scores.items():
        given = {
            each.attribute for source in (record, package_records().get(word, record)) for each in source.assertions
        }
        assert record.value(Attribute.POLARITY) in (None, "neutral") or Attribute.STRENGTH in given, word
        if record.value(Attribute.SHIFTER) and word.pos is not VERB:
            assert Attribute.SCOPE in given, word


def test_plain_words_for_groups_get_no_sentiment(scores):
    for word in shipped.neutral_groups() & scores.keys():
        record = scores[word]
        attributes = {each.attribute for part in (record, *record.senses) for each in part.assertions}
        assert attributes <= {Attribute.SHIFTER, Attribute.DIRECTION, Attribute.SCOPE}, word
        assert record.polarity_score is None


def test_shipped_values_of_unlabelled_words(scores):
    def value(lemma, pos, attribute):
        assert Word(lemma, pos) not in package_records()
        return scores[Word(lemma, pos)].value(attribute)

    assert value("unpardonably", PartOfSpeech.ADVERB, Attribute.POLARITY) == "negative"
    assert value("taxonomically", PartOfSpeech.ADVERB, Attribute.POLARITY) == "neutral"
    assert value("ham-fisted", ADJECTIVE, Attribute.STRENGTH) < 0
    assert value("myocarditis", NOUN, Attribute.DESIRABILITY) < 0
    assert value("teaspoonful", NOUN, Attribute.DESIRABILITY) is None


def test_unlabelled_senses_of_one_word_can_differ(scores):
    def polarities(record):
        return {
            each.value for sense in record.senses for each in sense.assertions if each.attribute is Attribute.POLARITY
        }

    assert polarities(scores[Word("vermin", NOUN)]) == {"neutral", "negative"}
    assert polarities(scores[Word("table", NOUN)]) == set()
