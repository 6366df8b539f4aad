"""The rating methods against small examples, worked by hand or by a plainer method."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.svm import SVR

from recommender.engine.data import Item, Person, Query
from recommender.engine.ratings.biases import SHRINK, Biases
from recommender.engine.ratings.collaborative import ItemFiltering, UserFiltering
from recommender.engine.ratings.deviation import COST, EXACT_ROWS, TUBE, KernelRegression, Misses, Network
from recommender.engine.ratings.personalized import PersonalizedFitting
from recommender.engine.ratings.similarity import Neighbourhood
from recommender.engine.ratings.stars import Stars
from recommender.engine.ratings.table import errors, newest_in_group, thinned
from tests.engine.tribes import dataset, ratings

# Zero is "not rated". The users' means are 3, 3.5, 3 and 3; the items' are 3.25, 3, 2.5 and 4.5.
TABLE = np.array([[5, 3, 1, 0], [4, 3, 2, 5], [1, 3, 5, 0], [3, 0, 2, 4]], float)


def from_table(table, people=None, items=None):
    users, rated = np.nonzero(table)
    return dataset(ratings(users, rated, table[users, rated]), people or len(table), items or table.shape[1])


DATA = from_table(TABLE)


def predict(predictor, query, *items):
    return predictor.predict(query, np.array(items, np.int32), np.full(len(items), np.nan))


def similar_users(user, **settings):
    return dict(zip(*Neighbourhood.fit(DATA, **settings).similar_users(DATA.query(user)), strict=True))


def test_cosine_is_taken_over_the_items_in_common():
    expected = {1: 31 / (35 * 29) ** 0.5, 2: 19 / 35, 3: 17 / (26 * 13) ** 0.5}
    assert similar_users(0, pearson=False, shrink=0) == pytest.approx(expected)


def test_pearson_centres_on_all_of_a_users_ratings_and_leaves_out_opposite_tastes():
    # (2, 0, -2) against (0.5, -0.5, -1.5), and (2, -2) against (0, -1). User 2 is the exact opposite.
    assert similar_users(0, pearson=True, shrink=0) == pytest.approx({1: 4 / 22**0.5, 3: 2 / 8**0.5})


def test_a_similarity_from_few_ratings_is_shrunk():
    assert similar_users(0, pearson=True, shrink=2) == pytest.approx({1: 4 / 22**0.5 * 3 / 5, 3: 2 / 8**0.5 * 2 / 4})


def test_user_filtering_adds_the_neighbours_deviations_to_the_users_mean():
    near, first, second = Neighbourhood.fit(DATA, pearson=True, shrink=0), 4 / 22**0.5, 2 / 8**0.5
    both = 3 + (first * 1.5 + second * 1) / (first + second)
    assert predict(UserFiltering(near), DATA.query(0), 3) == pytest.approx([both])
    assert predict(UserFiltering(near, k=1), DATA.query(0), 3) == pytest.approx([4.5])


def test_item_filtering_adds_the_users_deviations_to_the_items_mean():
    near = Neighbourhood.fit(DATA, pearson=False, shrink=0)
    # Item 3 has the mean 4.5, and its ratings (5, 4) meet (4, 3) of item 0 and (2, 2) of item 2.
    first, second = 32 / (41 * 25) ** 0.5, 18 / (41 * 8) ** 0.5
    both = 4.5 + (first * (1 - 3.25) + second * (5 - 2.5)) / (first + second)
    assert predict(ItemFiltering(near), DATA.query(2), 3) == pytest.approx([both])
    assert predict(ItemFiltering(near, k=1), DATA.query(2), 3) == pytest.approx([4.5 + 1 - 3.25])


def nearest_by_pearson(table, row, k):
    centred = table - np.nanmean(table, axis=1, keepdims=True)
    alike = np.zeros(len(table))
    for other in set(range(len(table))) - {row}:
        own, theirs = centred[[row, other]][:, ~np.isnan(table[row] + table[other])]
        alike[other] = own @ theirs / np.linalg.norm(own) / np.linalg.norm(theirs)
    return np.argsort(-alike)[:k]


def test_the_papers_gradient_descent_reaches_the_closed_form():
    random = np.random.default_rng(0)
    table = np.clip(random.normal(3, 0.7, (20, 1)) + random.normal(0, 0.7, 15) + random.normal(0, 0.5, (20, 15)), 1, 5)
    table[random.random(table.shape) < 0.2] = np.nan
    user_means, item_means = np.nanmean(table, axis=1), np.nanmean(table, axis=0)
    score_set = [(i, j) for i in nearest_by_pearson(table, 0, 5) for j in nearest_by_pearson(table.T, 2, 5)]
    x, y, z = np.array([(user_means[i], item_means[j], table[i, j]) for i, j in score_set if table[i, j] > 0]).T
    of_user = of_item = 0.0
    for _ in range(5000):  # Eq. 7 and 8
        misses = of_user * x + of_item * y - z
        of_user, of_item = of_user - 0.001 * 2 * misses @ x, of_item - 0.001 * 2 * misses @ y

    data = from_table(np.nan_to_num(table))
    fitting = PersonalizedFitting(Neighbourhood.fit(data, pearson=True, shrink=0), k=5, pull=0)
    assert np.ravel(fitting.weights(data.query(0), np.array([2]))) == pytest.approx([of_user, of_item], abs=1e-4)
    expected = of_user * user_means[0] + of_item * item_means[2]
    assert predict(fitting, data.query(0), 2) == pytest.approx([expected], abs=1e-4)


def test_an_empty_score_set_gives_the_midpoint_of_the_two_means():
    fitting = PersonalizedFitting(Neighbourhood.fit(DATA, pearson=True))
    assert predict(fitting, Query(), 3) == pytest.approx([(41 / 13 + 4.5) / 2])


def test_the_biases_solve_the_ridge_regression():
    events = DATA.events
    design = np.hstack([np.eye(4)[events.users], np.eye(4)[events.items]])
    mean = events.values.mean()
    solved = np.linalg.solve(design.T @ design + SHRINK * np.eye(8), design.T @ (events.values - mean))
    assert predict(Biases.fit(DATA), DATA.query(1), 0, 1, 2, 3) == pytest.approx(mean + solved[1] + solved[4:])


def test_the_kernel_sum_is_scikit_learns_prediction():
    random = np.random.default_rng(0)
    rows, asked = (random.random((2, 200, 6)) < 0.4).astype(np.float32)
    targets = rows[:, 0] - rows[:, 1] * rows[:, 2]
    ours = KernelRegression.fit(rows, targets)
    theirs = SVR(gamma=ours.gamma, C=COST, epsilon=TUBE).fit(rows, targets)
    assert ours(asked) == pytest.approx(theirs.predict(asked), abs=1e-5)


def test_the_approximate_kernel_agrees_with_the_exact_one():
    random = np.random.default_rng(0)
    rows = (random.random((2 * EXACT_ROWS, 6)) < 0.4).astype(np.float32)
    targets = rows[:, 0] - rows[:, 1] * rows[:, 2] + random.normal(0, 0.3, len(rows))
    ours = KernelRegression.fit(rows, targets)
    theirs = SVR(gamma=ours.gamma, C=COST, epsilon=TUBE).fit(rows, targets)
    assert np.abs(ours(rows[:200]) - theirs.predict(rows[:200])).mean() < 0.1


@pytest.mark.parametrize("method", [KernelRegression, Network])
def test_the_adjustment_learns_that_an_occupation_likes_a_genre(method):
    people = [Person(occupation=("student", "doctor")[user % 2]) for user in range(100)]
    items = [Item(categories=(("Fantasy", "Drama")[item % 2],)) for item in range(40)]
    table = np.where((np.arange(100)[:, None] + np.arange(40)) % 2, 2.0, 4.0)
    adjusted = Misses.of(from_table(table, people, items), Biases.fit).adjust(method)
    assert predict(adjusted.base, Query(person=people[0]), 0, 1) == pytest.approx([3, 3])
    assert predict(adjusted, Query(person=people[0]), 0, 1) == pytest.approx([4, 2], abs=0.3)
    assert predict(adjusted, Query(person=people[1]), 0, 1) == pytest.approx([2, 4], abs=0.3)


STARS = Stars(np.array([1.0, 3.0, 5.0]), np.array([0.2, 0.6]), np.array([-1e3, -1.0, 0.5, 1e3]))


def test_the_expected_rating_weighs_each_level_by_its_chance():
    chances = np.diff(stats.norm(0.3, 2).cdf(STARS.cuts))
    assert STARS.expected(np.array([0.3]), np.array([3.0])) == pytest.approx([chances @ [1, 3, 5]])


@pytest.mark.parametrize("level", range(3))
def test_noise_and_evidence_are_those_of_a_truncated_normal(level):
    truncated = stats.truncnorm(*(STARS.cuts[level : level + 2] - 0.3))
    slope, curvature = STARS.evidence(np.array([level]), np.array([0.3]))
    assert (slope[0], curvature[0]) == pytest.approx((truncated.mean(), 1 - truncated.var()))
    noise = STARS.draw_noise(np.full(20_000, level), np.full(20_000, 0.3), np.random.default_rng(0))
    assert (noise.mean(), noise.std()) == pytest.approx((truncated.mean(), truncated.std()), abs=0.02)


def test_the_cuts_give_each_level_its_share():
    scores = np.tile([-2.0, 1.0], 20_000)
    exact = [optimize.brentq(lambda cut, s=s: stats.norm.cdf(cut - scores[:2]).mean() - s, -9, 9) for s in (0.2, 0.6)]
    assert STARS.recut(scores, np.random.default_rng(0)).cuts[1:-1] == pytest.approx(exact, abs=0.03)


def test_rmse_and_mae():
    assert errors(np.array([1.0, 5.0]), np.array([2.0, 2.0])) == pytest.approx({"rmse": 5**0.5, "mae": 2})


def test_the_newest_rows_of_each_group_are_kept():
    assert newest_in_group(np.array([0, 2, 0, 0, 2, 1]), 2).tolist() == [False, True, True, True, True, True]


def test_thinning_keeps_whole_users_within_the_limit():
    kept = thinned(from_table(np.ones((10, 4))), 18).events
    assert np.unique(kept.users, return_counts=True)[1].tolist() == [4] * 4
