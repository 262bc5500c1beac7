"""The package's labels and scores."""

import csv
from collections import Counter

import pytest

from sentilemon.builder import published
from sentilemon.builder.sources.expressions import verbal_expressions
from sentilemon.builder.sources.magpie import read_magpie, verbal_idioms
from sentilemon.builder.views.labels import SAMPLED_WORDS, SECOND_LABELLING, two_views
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.evaluation.views.lexicon import shipped_views
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Evidence, PartOfSpeech, Word
from tests.support import ADJECTIVE, NOUN, VERB

# Every word and expression whose view the article states, with its holder where it gives one.
ARTICLE_EXAMPLES = [
    ("love", VERB, "actor", "agent"),
    ("criticize", VERB, "actor", "agent"),
    ("please", VERB, "actor", "patient"),
    ("disappoint", VERB, "actor", "patient"),
    ("surprise", VERB, "actor", "patient"),
    ("relax", VERB, "actor", None),
    ("criticism", NOUN, "actor", None),
    ("surprise", NOUN, "actor", None),
    ("shark", NOUN, "speaker", None),
    ("devil", NOUN, "speaker", None),
    ("critical", ADJECTIVE, "actor", None),
    ("surprised", ADJECTIVE, "actor", None),
    ("good", ADJECTIVE, "speaker", None),
    ("try one's best", VERB, "speaker", None),
    ("take a back seat", VERB, "actor", None),  # its first sense
    ("know one's stuff", VERB, "speaker", None),
    ("know one's onions", VERB, "speaker", None),
    ("know one's way around", VERB, "speaker", None),
    ("jump the shark", VERB, "speaker", None),
    ("raise the devil", VERB, "speaker", None),
    ("have a good time", VERB, "actor", None),
    ("make up one's mind", VERB, "actor", "agent"),
    ("name names", VERB, "actor", "agent"),
    ("pass muster", VERB, "actor", "pobj_with"),
    ("hold in high esteem", VERB, "actor", "pobj_in"),
]


@pytest.fixture(scope="module")
def labels():
    return {record.word: record for record in shipped.expression_labels() + shipped.word_labels()}


@pytest.fixture(scope="module")
def scores():
    return {record.word: record for record in shipped.view_scores()}


@pytest.fixture
def expressions(mirror):
    return verbal_expressions(load_wordnet(None))


@pytest.mark.parametrize(("lemma", "pos", "view", "holder"), ARTICLE_EXAMPLES)
def test_the_articles_examples_have_its_labels(labels, lemma, pos, view, holder):
    record = labels[Word(lemma, pos)]
    assert record.value(Attribute.VIEW) == view
    assert holder in (None, record.value(Attribute.HOLDER))


def test_every_expression_is_fully_described():
    records = shipped.expression_labels()
    assert len(two_views(records)) >= 1500
    for record in records:
        assert record.definition and record.example and record.kind, record.lemma
        assert record.value(Attribute.POLARITY) in ("positive", "negative", "neutral"), record.lemma
        assert record.value(Attribute.SHIFTER) in (True, False), record.lemma


def test_actor_view_verbs_and_no_others_have_a_holder(labels):
    assert len(labels) == len(shipped.expression_labels() + shipped.word_labels()), "a word is labelled twice"
    assert len(two_views(shipped.word_labels())) >= 4000
    for word, record in labels.items():
        is_actor_verb = word.pos is VERB and record.value(Attribute.VIEW) == "actor"
        assert bool(record.value(Attribute.HOLDER)) == is_actor_verb, word


@pytest.mark.parametrize("path", [shipped.MWE_LABELS, shipped.WORD_LABELS, SECOND_LABELLING, SAMPLED_WORDS])
def test_a_copy_of_a_label_file_says_that_a_model_labelled_it(path):
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    assert {row["evidence"] for row in rows} == {"model-labelled"}


def test_magpies_frequent_verbal_idioms_are_labelled(expressions, labels):
    main = {other: lemma for lemma, spellings in expressions.items() for other in (lemma, *spellings)}
    frequent = [main[idiom] for idiom, uses in verbal_idioms(read_magpie()).items() if uses >= 5 and idiom in main]
    assert len(frequent) > 300
    # The tagger takes the first word of these for a verb, though it heads no verb phrase.
    assert {lemma for lemma in frequent if Word(lemma, VERB) not in labels} <= {
        "bang to rights",
        "do me a favour",
        "hit and miss",
    }


def test_german_expressions_keep_both_views(mirror):
    records = list(published.german_view_records())
    assert Counter(record.value(Attribute.VIEW) for record in records) == {"speaker": 84, "actor": 61, "both": 52}
    for record in records:
        assert record.language == "de"
        assert {assertion.evidence for assertion in record.assertions} == {Evidence.HUMAN}
        assert (record.value(Attribute.HOLDER) is None) == (record.value(Attribute.VIEW) == "speaker")


def test_shipped_scores_are_predictions_without_any_dictionarys_text(scores, labels):
    for word, record in scores.items():
        assert record.definition is None and record.example is None
        for assertion in record.assertions:
            assert (assertion.evidence, assertion.source) == (Evidence.PREDICTED, shipped.VIEW_MODEL.id)
            if assertion.attribute is Attribute.VIEW:
                assert word not in labels
                assert (assertion.value == "speaker") == (assertion.probability >= 0.5)


def test_shipped_scores_cover_opinion_words_and_no_others(scores):
    def view(lemma, pos):
        record = scores.get(Word(lemma, pos))
        return record and record.value(Attribute.VIEW)

    assert (view("thankfulness", NOUN), view("dweeb", NOUN)) == ("actor", "speaker")
    assert (view("recriminate", VERB), view("ham-fisted", ADJECTIVE)) == ("actor", "speaker")
    assert view("unpardonably", PartOfSpeech.ADVERB) == "speaker"
    assert not any([view("marly", ADJECTIVE), view("taxonomically", PartOfSpeech.ADVERB)])
    assert not any(view(word.lemma, word.pos) for word in shipped.neutral_groups())
    assert not any([view("kidney", NOUN), view("paginate", VERB), view("triangular", ADJECTIVE), view("log off", VERB)])


def test_the_shipped_views_are_on_opinion_words():
    result = shipped_views()
    assert result.n > 180 and result.measures["precision"] >= 85
