import doctest
import math

import numpy as np
import pytest
from sklearn.base import clone

from sentilemon.builder.learning import adsorption
from sentilemon.builder.learning.adsorption import UNLABELLED, Adsorption, similarity_graph
from sentilemon.errors import InputError


def test_the_example_in_the_docstring():
    results = doctest.testmod(adsorption)
    assert results.attempted and not results.failed


def test_the_graph_is_symmetric_and_holds_only_positive_cosines():
    graph = similarity_graph([[1.0, 0], [3, 4], [-1, 0], [0, 0]], neighbours=10).toarray()
    assert graph == pytest.approx(np.array([[0, 0.6, 0, 0], [0.6, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]))
    assert similarity_graph([[1.0, 0]]).nnz == 0


def test_scores_solve_the_published_equations():
    # In a triangle every node has the entropy log 2. With beta 2, a walk goes on with probability log 2 / log 4.
    triangle = np.ones((3, 3)) - np.eye(3)
    inject = 0.5 * math.sqrt(math.log(2))
    solution = np.linalg.solve(np.eye(3) - 0.5 * triangle / 2, inject * np.array([[1, 0], [0, 1], [0, 0]]))
    assert Adsorption().fit(triangle, [0, 1, UNLABELLED]).scores_ == pytest.approx(solution)


def test_one_seed_labels_its_whole_cluster():
    random = np.random.default_rng(0)
    truth = np.repeat([3, 7], 40)
    vectors = np.eye(10)[truth] + random.normal(scale=0.15, size=(80, 10))
    seeds = np.where(np.arange(80) % 40 == 0, truth, UNLABELLED)
    model = clone(Adsorption(beta=3)).fit(similarity_graph(vectors), seeds)
    assert (model.transduction_ == truth).all()
    assert model.label_distributions_.sum(axis=1) == pytest.approx(1)
    assert model.predict(np.eye(80)[[5, 45]]).tolist() == [3, 7]


def test_an_unconnected_node_gets_the_shares_of_the_seeds():
    model = Adsorption().fit(np.zeros((5, 5)), [0, 1, 1, 1, UNLABELLED])
    assert model.reached_.tolist() == [True, True, True, True, False]
    assert model.label_distributions_[[0, 4]].tolist() == [[1, 0], [0.25, 0.75]]


def test_propagation_needs_a_seed():
    with pytest.raises(InputError, match="no seeds"):
        Adsorption().fit(np.ones((2, 2)), [UNLABELLED, UNLABELLED])
