"""The learners: their arithmetic, and that no hidden label reaches them."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import normalize

from sentilemon.builder.learning.calibration import best_threshold
from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.kernels import Linear, Radial, Sum
from sentilemon.builder.learning.ridge import NOISE
from sentilemon.builder.learning.ridge import KernelRidge as Ridge
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Label, Origin, published_labels, sampled, without
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.lexicon.model import Word
from tests.support import NOUN, VERB

TINY = str(Path(__file__).parents[2] / "fixtures" / "tiny-wordnet.xml")
ROWS = np.arange(30)


@pytest.fixture
def kernel():
    random = np.random.default_rng(0)
    members, features = (sparse.csr_array(random.random((30, 12), np.float32) < 0.3, dtype=np.float32) for _ in "ab")
    return Sum([Radial(members, normalize(random.normal(size=(12, 5)).astype(np.float32))), Linear(features, [])])


@pytest.fixture
def space(task):
    return FeatureSpace(task.dictionary, task.labels, use_encoder=False)


def test_the_quick_sum_equals_the_product_with_the_whole_matrix(kernel):
    weights = np.linspace(-1, 1, 20, dtype=np.float32)
    expected = kernel.between(ROWS[5:], ROWS[:20]) @ weights
    assert kernel.weighted_sum(ROWS[5:], ROWS[:20], weights) == pytest.approx(expected, abs=1e-4)


def test_a_restricted_fit_and_its_leave_one_out_scores_equal_fresh_fits(kernel):
    targets, kept = (ROWS % 3 == 0).astype(float), ROWS[:22]
    matrix, mean = kernel.between(ROWS, ROWS).astype(float), targets[kept].mean()

    def afresh(row):
        others = kept[kept != row]
        ridge = KernelRidge(NOISE, kernel="precomputed").fit(matrix[np.ix_(others, others)], targets[others] - mean)
        return mean + ridge.predict(matrix[[row]][:, others])[0]

    scores = Ridge(kernel, ROWS, targets).restricted(kept).scores(ROWS)
    assert scores == pytest.approx(list(map(afresh, ROWS)), abs=1e-3)


def fitted(space, labels, warm_start=None):
    return ShifterModel(space, warm_start).fit(labels, labels.values())


def test_hidden_labels_change_nothing(task, space):
    test = list(task.labels)[::7]
    training = without(task.labels, test)
    flipped = task.labels | {word: replace(task.labels[word], shifts=not task.labels[word].shifts) for word in test}
    honest = fitted(space, training, fitted(space, task.labels)).predict_proba(test)
    assert fitted(space, training, fitted(space, flipped)).predict_proba(test) == pytest.approx(honest, abs=1e-6)
    assert fitted(space, training).predict_proba(test) == pytest.approx(honest, abs=1e-3)


def test_a_labelled_word_gets_a_second_opinion_and_not_its_label_back(task, space):
    word = next(word for word, label in task.labels.items() if label.shifts)
    assert fitted(space, task.labels | {word: Label(False)}).predict_proba([word])[0, 1] > 0.5


def test_proposed_nouns_do_not_give_away_the_labels_of_verbs(task, space):
    verbs = {word: label for word, label in task.labels.items() if word.pos is VERB}
    nouns = {word: Label(True, Origin.PROPOSED) for word in task.labels if word.pos is NOUN}
    alone = fitted(space, verbs).predict_proba(list(verbs))
    assert fitted(space, verbs | nouns).predict_proba(list(verbs)) == pytest.approx(alone)


def test_hiding_a_word_hides_its_case_variants():
    labels = {Word(lemma, NOUN): Label(True) for lemma in ("ban", "BAN", "lack")}
    assert list(without(labels, [Word("ban", NOUN)])) == [Word("lack", NOUN)]


def test_the_threshold_for_a_rare_class_lies_below_a_half():
    assert 0.1 < best_threshold(np.array([0.01] * 900 + [0.1] * 80 + [0.4] * 20)) < 0.4


def test_a_sense_follows_the_labels_that_its_synonyms_give_it():
    dictionary = Dictionary(load_wordnet(TINY))
    deny, refuse = Word("deny", VERB), Word("refuse", VERB)
    labels = {Word(lemma, VERB): Label(True) for lemma in ("refuse", "stop", "prevent", "abandon")}
    labels |= {Word(lemma, VERB): Label(False) for lemma in ("say", "praise", "complain", "walk")}
    space = FeatureSpace(dictionary, [deny, *labels], use_encoder=False)
    of_deny, of_refuse = SenseModel(space, labels).probabilities([deny, refuse])
    assert dictionary.meanings(deny)[of_deny.argmax()] in dictionary.meanings(refuse)
    assert of_refuse.tolist() == [1]


def test_only_a_shifter_has_shifting_senses_and_it_has_at_least_one():
    assert shifting_senses(True, np.array([0.2, 0.4, 0.3])) == [False, True, False]
    assert shifting_senses(False, np.array([0.9, 0.1])) == [False, False]


def test_the_published_labels(mirror):
    labels = published_labels(load_wordnet(None))
    assert len(sampled(labels)) == 6000
    assert sum(label.origin is Origin.PROPOSED for label in labels.values()) == 3145
    assert sum(label.direction is not None for label in labels.values()) == 540
    assert sorted(labels[Word("deny", VERB)].senses.values()) == [False] + [True] * 6
