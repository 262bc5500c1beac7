"""The article's features and classifiers, on counts and vectors small enough to check by eye."""

import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from sentilemon.builder.corpus.counts import Counts, Relation, Scope
from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.shifters.article import ArticleFeatures
from sentilemon.builder.sources.lexicons import Effect
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.lexicon.model import Polarity, Word
from tests.builder.shifters.test_models import TINY
from tests.support import ADJECTIVE, NOUN, VERB, require_word2vec

VECTORS = {"not": (1, 0), "deny": (9, 1), "refuse": (8, 2), "ruin": (7, 3), "praise": (-1, 9), "walk": (-2, 8)}
FREQUENCIES = {"walk": 90, "praise": 50, "deny": 20, "ruin": 10, "give up": 8, "refuse": 6, "cut down": 1}


def verbs(*lemmas):
    return [Word(lemma, VERB) for lemma in lemmas]


def by_verb(counts):
    return Counter(dict(zip(verbs(*counts), counts.values(), strict=True)))


@pytest.fixture
def features():
    wordnet = load_wordnet(TINY)
    deny, ruin, walk, praise = verbs("deny", "ruin", "walk", "praise")
    scopes = {
        Scope(deny, Relation.DOBJ, Polarity.NEGATIVE, has_any=True): 4,
        Scope(walk, Relation.DOBJ, None, has_any=True): 5,
        Scope(ruin, Relation.DOBJ, Polarity.POSITIVE, has_any=False): 3,
        Scope(praise, Relation.DOBJ, Polarity.POSITIVE, has_any=False): 30,
    }
    vectors = require_word2vec().KeyedVectors(2)
    vectors.add_vectors(list(VECTORS), list(VECTORS.values()))
    harmful, beneficial = (sense.synset for sense in wordnet.senses(deny))
    resources = Resources(wordnet, with_lexicons=False)
    resources.nominalizations = {"scrapping": {"ruin"}}
    resources.effects = {
        harmful: Effect.HARMFUL,
        beneficial: Effect.BENEFICIAL,
        wordnet.senses(ruin)[0].synset: Effect.HARMFUL,
    }
    resources.polarities = {deny: Polarity.NEGATIVE, ruin: Polarity.NEGATIVE, praise: Polarity.POSITIVE}
    resources.counts = Counts(999, by_verb(FREQUENCIES), by_verb({"praise": 5}), Counter(scopes))
    resources.word2vec = vectors
    return ArticleFeatures(Dictionary(wordnet), verbs(*FREQUENCIES), resources)


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("FREQ", list(FREQUENCIES)),
        ("NEGATIVE", ["deny", "ruin"]),
        ("SIM", ["deny", "refuse", "ruin", "praise", "walk"]),
        ("CLASH", ["ruin"]),
        ("PRT", ["cut down"]),
        ("ANY", ["deny", "walk"]),
        ("ANY-polar", ["deny"]),
        ("anti-shifter", ["praise"]),
    ],
)
def test_rankings(features, feature, expected):
    assert features.rankings[VERB][feature] == verbs(*expected)


def test_a_beneficial_sense_keeps_a_word_out_of_the_harmful_ones(features):
    assert Word("ruin", VERB) in features.rankings[VERB]["-EFFECT"]
    assert Word("deny", VERB) not in features.rankings[VERB]["-EFFECT"]


def test_pagerank_lifts_the_neighbours_of_what_any_found(features):
    assert set(features.rankings[VERB]["ANY-polar+PageRank"][:3]) == set(verbs("deny", "refuse", "ruin"))


def test_label_propagation_needs_no_label(features):
    assert features.propagate(verbs("deny", "refuse", "praise", "give up")).tolist() == [True, True, False, False]


def test_verblex_follows_derivations_nomlex_and_stems(features):
    words = [Word("denial", NOUN), Word("scrapping", NOUN), Word("ruined", ADJECTIVE), Word("reduction", NOUN)]
    assert features.verblex(words, verbs("deny", "ruin")).tolist() == [True, True, True, False]


def test_without_gensim_only_the_word_vectors_are_missing(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "gensim", None)
    corpus = SimpleNamespace(counts=lambda nouns: Counts(999, by_verb(FREQUENCIES), Counter(), Counter()))
    resources = Resources(load_wordnet(TINY), corpus, with_lexicons=False)
    resources.polarities = {}
    rankings = ArticleFeatures(Dictionary(resources.wordnet), verbs(*FREQUENCIES), resources).rankings[VERB]
    assert (rankings["FREQ"], rankings["SIM"]) == (verbs(*FREQUENCIES), [])
    assert "word vectors are left out" in caplog.text


def test_missing_resources_are_left_out_and_named(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path))
    wordnet = load_wordnet(TINY)
    features = ArticleFeatures(Dictionary(wordnet), verbs("deny"), Resources(wordnet))
    assert all(name in " ".join(features.omissions()) for name in ("--corpus", "EffectWordNet", "FrameNet", "NOMLEX"))
    assert list(features.rankings[VERB]) == ["PRT"]
