"""The learners, on made-up data whose right answer is known."""

from itertools import product

import numpy as np
import pytest
from scipy import sparse

from sentilemon.builder.learning.adsorption import UNLABELLED
from sentilemon.builder.learning.dictionary import is_expression
from sentilemon.builder.sources.variants import family_key
from sentilemon.builder.views.article.mln import MarkovLogicNetwork, likeliest_labelling
from sentilemon.builder.views.labels import two_views
from sentilemon.builder.views.model import Stacking
from sentilemon.evaluation.splits import Split, cross_validate
from sentilemon.evaluation.views.protocol import Protocol
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Word
from tests.support import NOUN, VERB


@pytest.mark.parametrize("seed", range(10))
def test_the_minimum_cut_finds_the_likeliest_labelling(seed):
    random = np.random.default_rng(seed)
    log_odds = random.normal(size=8)
    couplings = np.triu(random.random((8, 8)) * (random.random((8, 8)) < 0.3), 1)

    def log_likelihood(labels):
        labels = np.array(labels)
        return log_odds @ labels + (couplings * (labels[:, None] == labels)).sum()

    best = max(product([False, True], repeat=8), key=log_likelihood)
    assert tuple(likeliest_labelling(log_odds, sparse.csr_array(couplings + couplings.T))) == best


def test_a_constraint_labels_nodes_that_have_no_features_and_a_wrong_one_is_ignored():
    truth = np.repeat(np.arange(40) % 2, 3)
    given = np.where(np.arange(120) % 3 == 2, UNLABELLED, truth)
    triples = sparse.csr_array(np.kron(np.eye(40), 1 - np.eye(3)))
    opposites = sparse.csr_array(np.kron(np.eye(20), np.kron(1 - np.eye(2), np.eye(3))))
    network = MarkovLogicNetwork().fit(np.zeros((120, 1)), given, [triples, opposites])
    assert network.transduction_.tolist() == truth.tolist()
    assert np.abs(network.probabilities_ - truth).max() < 0.2
    assert network.constraint_weights_[0] > 1 and network.constraint_weights_[1] == 0


class World:
    """Words whose vectors are their view plus noise."""

    def __init__(self, noise):
        self._random, self._noise, self._vectors = np.random.default_rng(0), noise, {}

    def words(self, count, pos=VERB, stem="word"):
        labels = {}
        for number in range(count):
            word, is_speaker = Word(f"{stem}{len(self._vectors)}", pos), number % 2
            self._vectors[word] = self._random.normal(scale=self._noise, size=30) + (np.arange(30) < 4) * is_speaker
            labels[word] = "speaker" if is_speaker else "actor"
        return labels

    def trial(self, seeds, test):
        model = Stacking([lambda words: np.array([self._vectors[word] for word in words], np.float32)])
        return cross_validate(model, [Split(seeds, test)])


def accuracy(trial):
    return trial.scores["accuracy"] / 100


def test_the_default_systems_probabilities_are_calibrated():
    world = World(noise=1)
    trial = world.trial(world.words(600), world.words(4000))
    assert 0.75 < accuracy(trial) < 0.87  # 0.84 is the most that the noise allows
    assert trial.calibration_error < 0.04


def test_single_words_help_with_expressions():
    world = World(noise=1)
    expressions, test = world.words(40, stem="an idiom"), world.words(2000, stem="an idiom")
    alone, helped = (accuracy(world.trial(seeds, test)) for seeds in (expressions, expressions | world.words(1000)))
    assert helped > alone + 0.03


@pytest.mark.parametrize("count", [2, 6, 20])
def test_a_few_seeds_of_another_part_of_speech_are_enough_for_an_easy_task(count):
    world = World(noise=0.1)
    assert accuracy(world.trial(world.words(count, NOUN), world.words(200))) > 0.6


def test_the_words_that_every_split_knows_hold_no_expression_that_it_could_be_tested_on():
    assert not any(map(is_expression, two_views(shipped.word_labels())))


def test_splits_follow_the_article_and_keep_variants_together():
    gold = two_views(shipped.expression_labels())
    splits = list(Protocol(gold, {}).splits())
    assert len({frozenset(training) for training, _ in splits}) == 10
    for training, test in splits:
        assert len(training) + len(test) == len(gold)
        assert len(training) / len(gold) == pytest.approx(0.2, abs=0.01)
        assert not {family_key(word.lemma) for word in training} & {family_key(word.lemma) for word in test}
