"""Each formula of the fusion paper against an example worked out by other means."""

import numpy as np
import pytest
from scipy import optimize, sparse

from recommender.engine.data import Item, Person, Query
from recommender.engine.fusion import graph, neighbours
from recommender.engine.fusion.factors import Factors, Penalty, Ratings
from recommender.engine.fusion.fused import fuse
from recommender.engine.fusion.methods import METHODS, Settings, truncated_svd
from recommender.engine.fusion.neighbours import Imputation, Raters, VectorNeighbours
from recommender.engine.fusion.projection import Block, pooled, pooling, project, ridge
from recommender.engine.fusion.ridge import descend
from recommender.engine.fusion.sides import Facts, Sides
from tests.engine.tribes import dataset, ratings, tribes


def floats(*rows):
    return np.array(rows, np.float32)


def rater(items, stars):
    return dataset(ratings([0] * len(items), items, stars), 1, 9).query(0)


ITEMS, STARS = floats([0.2, 1.0, 0.1], [-0.1, 0.2, 0.9], [0.0, 0.7, 0.6], [0, 0, 0]), np.array([5, 1, 3.5])


def ridge_problem(penalty):
    """Eq. 7 as one least-squares problem, with the penalties as extra rows."""
    roots = np.sqrt([penalty.bias, *[penalty.on_factors(np.array([3]))[0]] * 2])
    design = np.vstack([np.column_stack([np.ones(3), ITEMS[:3, 1:]]), np.diag(roots)])
    return design, np.concatenate([STARS - 3 - ITEMS[:3, 0], np.zeros(3)])


def test_folding_in_solves_the_ridge_regression():
    model = Factors(3.0, ITEMS, Penalty(2.0, 1.0))
    vector, reliability = model.fold_in(rater([0, 1, 2], STARS))
    assert vector == pytest.approx(np.linalg.lstsq(*ridge_problem(model.penalty))[0], abs=1e-4)
    assert reliability[0] == pytest.approx(3 / (3 + 2))
    assert model.stars(floats(0.5, 1, -1), np.array([1, 8])) == pytest.approx([3 + 0.5 - 0.1 + 0.2 - 0.9, 3.5])


def test_folding_in_with_a_floor_solves_the_non_negative_regression():
    model = Factors(3.0, ITEMS, Penalty(2.0, 1.0, floor=0.0))
    expected = optimize.lsq_linear(*ridge_problem(model.penalty), bounds=([-np.inf, 0, 0], np.inf)).x
    assert model.vector(rater([0, 1, 2], STARS)) == pytest.approx(expected, abs=1e-4)
    assert expected[2] == pytest.approx(0, abs=1e-6)


def test_a_step_of_gradient_descent_follows_the_error_and_then_decays():
    user, item, first = floats([0.1, 0.5]), floats([0.2, 0.4]), np.zeros(1, np.int32)
    descend(first, first, floats(1.5), user, item, floats([0, 0]), floats([0, 2.5]), 0.1)
    # The error is 1.5 - (0.1 + 0.2 + 0.5 · 0.4) = 1.
    assert user[0] == pytest.approx([0.2, 0.54])
    assert item[0] == pytest.approx([0.3, 0.45 / 1.25])


@pytest.mark.parametrize("name", METHODS)
def test_every_method_recovers_a_checkerboard_from_the_observed_ratings(name):
    data, truth = tribes("none")
    model = METHODS[name](Ratings.of(data.events, data.shape), Settings(factors=1.0)).factors
    predicted = np.array([model.predict(data.query(user), np.arange(40), np.zeros(40)) for user in range(100)])
    assert np.sqrt(np.mean((predicted - truth[:100]) ** 2)) < 0.5
    assert (model.items[:, 1:].min() >= 0) == (name == "nmf")


def test_the_truncated_svd_rebuilds_a_matrix_of_lower_rank_than_asked():
    matrix = floats([1, 1, 0], [0, 0, 2])
    left, strengths, right = truncated_svd(sparse.csr_array(matrix), 4)
    assert strengths == pytest.approx([2, 2**0.5, 0, 0])
    assert left * strengths @ right.T == pytest.approx(matrix, abs=1e-5)


def test_half_reliable_ratings_give_the_papers_weights_and_more_ratings_shift_them():
    rating, topic, social = np.eye(3)
    for reliability, weights in ((0.5, [0.5, 0.3, 0.2]), (0.9, [0.9, 0.06, 0.04]), (0.0, [0, 0.6, 0.4])):
        assert fuse(reliability * rating, reliability, topic, social, np.ones(2)) == pytest.approx(weights)


def test_evidence_grows_with_the_number_of_known_rows():
    table = floats([4], [8], [100])
    assert pooled(table, np.array([0, 1, 7])) == pytest.approx([12 / (2 + 2)])
    assert pooling(sparse.csr_array(floats([1, 1, 0], [0, 0, 0]))) @ table == pytest.approx(floats([3], [0]))


def test_a_projection_learns_the_block_that_matters_and_ignores_noise():
    random = np.random.default_rng(0)
    telling, noise, slopes = (random.normal(size=shape).astype(np.float32) for shape in ((500, 3), (500, 9), (3, 4)))
    everyone = sparse.eye_array(500, format="csr")
    blocks = {"telling": Block(everyone, telling), "noise": Block(everyone, noise)}
    vectors = 0.9 * (telling @ slopes + random.normal(0, 0.3, (500, 4)))
    projection = project(blocks, vectors, np.full((500, 4), 0.9))
    assert np.abs(projection.apply(blocks) - (telling - telling.mean(axis=0)) @ slopes).mean() < 0.1
    assert np.abs(projection.tables["noise"]).mean() < 0.02


def test_ridge_shrinks_a_perfect_fit_by_its_least_penalty():
    # Σxy / (Σx² + λ) = 2000 / (1000 + 10)
    assert ridge(np.ones((1000, 1)), np.full((1000, 1), 2.0), np.zeros(1, int), np.array([10.0])) == pytest.approx(
        2000 / 1010
    )


def convolution():
    random = np.random.default_rng(0)
    follows = sparse.csr_array(np.array([[0, 0.5, 0.5], [1, 0, 0]]))
    problem = graph.Convolution(follows, *(random.random(shape) for shape in ((3, 4), (3, 2), (2, 2), (2, 2))))
    return problem, random.normal(size=4 * graph.HIDDEN + (graph.HIDDEN + 2) * 2)


def test_the_convolution_sums_over_neighbours_as_in_equation_3():
    problem, weights = convolution()
    first, second = problem.layers(weights)
    sent = [np.append(np.tanh(first.T @ problem.inputs[user]), problem.vectors[user]) @ second for user in range(3)]
    outputs = np.array([(sent[1] + sent[2]) / 2, sent[0]])
    expected = (problem.reliability * (outputs - problem.targets) ** 2).sum() + graph.DECAY * (weights**2).sum()
    assert problem.loss(weights)[0] == pytest.approx(expected / 2)


def test_the_convolutions_gradient_matches_finite_differences():
    problem, weights = convolution()
    steps = np.eye(len(weights)) * 1e-6
    numeric = [(problem.loss(weights + step)[0] - problem.loss(weights - step)[0]) / 2e-6 for step in steps]
    assert problem.loss(weights)[1] == pytest.approx(numeric, abs=1e-5)


def three_raters(people=3):
    """They gave one item 5, 3 and 1 stars, against a baseline of 3."""
    data = dataset(ratings([0, 1, 2], [0, 0, 0], [5, 3, 1]), people, [Item()])
    baseline = Factors(3.0, np.zeros((2, 1), np.float32), Penalty(1e9, 1.0))
    return data, Raters.of(Ratings.of(data.events, data.shape), baseline)


class Fixed:
    def vector(self, query):
        return floats(9, 2, 0)


def test_neighbours_vote_by_the_cosine_of_their_vectors():
    model = VectorNeighbours.of(Fixed(), floats([0, 3, 4], [0, 0, 1], [0, -1, 0]), three_raters()[1])
    # The cosines are 0.6, 0 and -1, and the deviations 2, 0 and -2.
    nearest, everyone = model.by_count(Query(), np.array([0, 5]), np.array([1, 3]))
    assert nearest == pytest.approx([3 + 1.2 / (0.6 + neighbours.DAMPING), 3])
    assert everyone == pytest.approx([3 + (1.2 + 2) / (1.6 + neighbours.DAMPING), 3])
    assert model.predict(Query(user=0), np.array([0]), floats(0)) == pytest.approx([3 + 2 / (1 + neighbours.DAMPING)])


def test_imputation_weighs_people_by_one_over_one_plus_their_distance():
    data, raters = three_raters([Person(20), Person(40), Person(80)])
    model = Imputation.of(Sides(data, Facts.of(data)), raters)
    # From age 20 the distances are 0, 1 and 3 units, so the similarities are 1, 1/2 and 1/4.
    expected = 3 + (2 - 2 / 4) / (1.75 + neighbours.DAMPING)
    assert model.predict(Query(person=Person(20)), np.array([0]), floats(0)) == pytest.approx([expected])
