"""Each scorer against its formula, written out with dense arrays."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from recommender.engine.arrays import sparse_matrix
from recommender.engine.data import Dataset, Kind, Query
from recommender.engine.forest import FIXED_SETTINGS, Forest, lightgbm
from recommender.engine.lists.audiences import Audiences
from recommender.engine.lists.feedback import Taste
from recommender.engine.lists.scorers import als, ease, factors, lift
from recommender.engine.lists.scorers.neighbours import SHRINKAGE, Neighbours
from recommender.engine.lists.scorers.segments import UserNeighbours
from recommender.engine.lists.scorers.tables import strongest_products, sum_of_rows
from recommender.engine.lists.scores import Scores
from recommender.engine.lists.selection import best
from recommender.engine.lists.trends import Trends


def matrix(users, items):
    dense = (np.random.default_rng(0).random((users, items)) < 0.4).astype(np.float32)
    dense[0], dense[:, 0] = 1, 1
    return dense, sparse.csr_array(dense)


def acts(*events):
    items, kinds, values = zip(*events, strict=True)
    times = np.arange(len(items), dtype=float)
    return Query(np.array(items, np.int32), np.array(kinds, np.int8), np.array(values, np.float32), times)


def taste(*items):
    return Taste.of(acts(*((item, Kind.FAVORITE, None) for item in items)), 1)


def scores(scorer, of, size):
    return scorer.scores(of).dense(size)


@pytest.mark.parametrize("shape", [(30, 12), (6, 40)], ids=["many users", "few users"])
def test_ease_is_a_ridge_regression_of_each_item_on_the_others(shape):
    dense, stored = matrix(*shape)
    found = scores(ease.fit(stored, 5), taste(1, 2), shape[1])
    for item in range(3, shape[1]):
        others = np.delete(dense, item, axis=1)
        weights = np.linalg.solve(others.T @ others + 5 * np.eye(shape[1] - 1), others.T @ dense[:, item])
        assert found[item] == pytest.approx(weights[1] + weights[2], abs=1e-4)


def test_neighbours_are_a_damped_walk_through_users():
    dense, stored = matrix(20, 9)
    popularity = dense.sum(axis=0) + SHRINKAGE
    walk = (dense / popularity).T @ (dense / np.sqrt(dense.sum(axis=1, keepdims=True))) / popularity**0.3
    np.fill_diagonal(walk, 0)
    np.testing.assert_allclose(Neighbours.walk(stored, stored, 0.3).table.toarray(), walk, atol=1e-6)


def test_lift_compares_a_pair_with_what_popularity_alone_would_give():
    dense, stored = matrix(20, 9)
    others = dense[dense[:, 1] > 0].sum() - dense[:, 1].sum()  # what the people who chose item 1 chose besides
    expected = others * dense[:, 4].sum() / dense.sum()
    found = scores(lift.fit(stored, stored, np.ones(9)), taste(1), 9)
    assert found[4] == pytest.approx(
        np.log((dense[:, 1] @ dense[:, 4] + lift.DOUBT) / (expected + lift.DOUBT)), abs=1e-5
    )


def test_a_cut_row_keeps_its_largest():
    dense = np.random.default_rng(0).random((8, 8)).astype(np.float32)
    kept = strongest_products(sparse.csr_array(dense), sparse.csr_array(dense), np.ones(8), 3).toarray()
    whole = dense @ dense * (1 - np.eye(8))
    np.testing.assert_allclose(np.sort(kept)[:, -4:], np.sort(whole)[:, -4:] * [0, 1, 1, 1], rtol=1e-5)


def test_als_reaches_the_weighted_least_squares_solution():
    dense, stored = matrix(40, 25)
    model, users = factors.Factors.fit(stored, 2.0)
    confidence = 1 + als.CONFIDENCE * dense

    def solved(other, weights, chosen):
        system = other.T @ (other * weights[:, None]) + 2 * np.eye(other.shape[1])
        return np.linalg.solve(system, other.T @ (weights * chosen))

    np.testing.assert_allclose(model.items[3], solved(users, confidence[:, 3], dense[:, 3]), atol=0.02)
    folded = model.fold_in(taste(*np.flatnonzero(dense[7]))).vector
    np.testing.assert_allclose(folded, solved(model.items, confidence[7], dense[7]), atol=1e-4)


def test_user_cf_is_the_similarity_weighted_mean_of_neighbours_in_the_segment():
    vectors = np.array([[1, 0], [0.6, 0.8], [0.8, 0.6], [0.1, 1]], np.float32)
    rows = sparse.csr_array(np.array([[1, 0], [0, 1], [1, 1], [0, 9]], np.float32))
    scorer = UserNeighbours(np.eye(2, dtype=np.float32), np.array([0, 3, 4]), np.arange(4), vectors, rows)
    found = scores(scorer, taste(0)._replace(vector=np.array([2, 0], np.float32)), 2)
    assert found == pytest.approx([(1 + 0.8) / 2.4, (0.6 + 0.8) / 2.4])


def test_a_dislike_stands_until_the_next_deliberate_act():
    bought, disliked, viewed = (0, Kind.PURCHASE, None), (0, Kind.DISLIKE, None), (0, Kind.VIEW, None)
    assert Taste.of(acts(bought, disliked, viewed), 1).disliked.tolist() == [0]
    assert Taste.of(acts(disliked, (0, Kind.RATING, 5)), 1).items.tolist() == [0]
    assert Taste.of(acts(*[viewed] * 50), 1).weights < Taste.of(acts(bought), 1).weights


@given(st.lists(st.integers(0, 4), min_size=1, max_size=40), st.integers(0, 40))
def test_trends_are_the_same_in_one_step_or_two(chosen, cut):
    items, ones, times = np.array(chosen), np.ones(len(chosen)), np.arange(len(chosen), dtype=float)
    start = Trends.empty(np.geomspace(2, 50, 6))
    at_once = start.after(items, ones, times, 5)
    in_steps = start.after(items[:cut], ones[:cut], times[:cut], 5).after(items[cut:], ones[cut:], times[cut:], 5)
    np.testing.assert_allclose(in_steps.counts, at_once.counts, rtol=1e-4)
    by_hand = [sum(0.5 ** (age / 2) for age, item in enumerate(chosen[::-1]) if item == one) for one in range(5)]
    np.testing.assert_allclose(at_once.counts[0], by_hand, rtol=1e-4)


def test_one_click_years_after_an_import_leaves_the_trends_standing():
    items = np.array([0] * 900 + [1] * 100)
    before = Trends.empty(np.geomspace(40, 400, 6)).after(items, np.ones(1000), np.arange(1000.0), 3)
    after = before.after(np.array([2]), np.ones(1), np.array([3e8]), 3)
    np.testing.assert_allclose(after.shares, before.shares, atol=0.02)
    assert after.shares[0].argmax() == 1


@given(st.lists(st.tuples(st.integers(-3, 30), st.booleans()), max_size=200), st.integers(1, 20))
def test_a_source_is_cut_to_its_best_allowed_items(columns, depth):
    values = np.array([value for value, _ in columns], np.float32)
    allowed = np.array([flag for _, flag in columns], np.bool_)
    found = best(*Scores(values), allowed, depth)
    assert (
        found[found >= 0].tolist()
        == [i for i in np.argsort(-values, kind="stable") if allowed[i] and values[i] > 0][:depth]
    )


@given(st.integers(0, 99), st.sampled_from([0.001, 0.05, 1]), st.sampled_from([5, 10**6]))
def test_a_long_row_is_cut_alike_however_little_is_allowed(seed, share, levels):
    random = np.random.default_rng(seed)
    values, allowed = random.integers(-2, levels, 20_001).astype(np.float32), random.random(20_001) < share
    order = np.argsort(-values, kind="stable")
    shuffled = random.permutation(20_001).astype(np.int32)
    for given_as in (Scores(values), Scores(values[shuffled], shuffled)):
        found = best(*given_as, allowed, 40)
        assert found[found >= 0].tolist() == order[(allowed & (values > 0))[order]][:40].tolist()


@given(st.lists(st.tuples(st.integers(-1, 21), st.integers(-2, 3)), max_size=30), st.sampled_from([30, 5000]))
def test_a_sum_of_rows_is_the_same_by_name_or_as_a_whole_row(wanted, width):
    random = np.random.default_rng(0)
    columns = random.integers(30, size=100) * (width // 30)
    table = sparse_matrix(random.random(100), random.integers(19, size=100), columns, (20, width))
    rows, weights = np.array(wanted, np.int32).reshape(-1, 2).T
    known = (rows >= 0) & (rows < 20)
    found = sum_of_rows(table, rows.copy(), weights.astype(np.float32))
    np.testing.assert_allclose(found.dense(width), weights[known] @ table.toarray()[rows[known]], atol=1e-4)


def test_als_gives_the_same_vectors_however_it_is_shared_out(monkeypatch):
    stored = matrix(60, 40)[1]
    users, items = als.fit(stored, 2.0)
    monkeypatch.setattr(als, "PIECE", 30)
    shared_users, shared_items = als.fit(stored, 2.0)
    np.testing.assert_allclose(shared_users @ shared_items.T, users @ items.T, atol=1e-2)


def test_a_low_rating_fades_as_other_items_follow_and_a_dislike_stands():
    verdicts = [(0, Kind.RATING, 1), (1, Kind.DISLIKE, None)]
    for views, left in ((0, 0.5**0.1), (9, 0.5), (90, 0.2)):
        query = acts(*verdicts, *((2 + item, Kind.VIEW, None) for item in range(views)))
        found = Taste.of(replace(query, times=np.arange(2.0 + views)), 1)
        assert found.distaste == pytest.approx([left, 1])


def test_an_audience_is_keen_by_the_length_of_its_histories():
    stored = sparse.csr_array(np.array([[1, 1, 1], [1, 0, 0]], np.float32))
    found = Audiences.fit(Dataset.empty().events, stored, np.array([0, 1, -1]))
    usual = (3 * np.log(4) + np.log(2)) / 4
    assert found.keenness == pytest.approx([(np.log(8) - 2 * usual) / 5, *[(np.log(4) - usual) / 4] * 2])
    assert found.categories == pytest.approx([3 / 5, 2 / 5])


def test_the_flat_forest_scores_as_lightgbm_does():
    random = np.random.default_rng(0)
    rows = random.integers(0, 9, (2000, 6)).astype(np.float32) / 7
    table = lightgbm().Dataset(rows, rows[:, 0] * rows[:, 1] + random.random(2000))
    booster = lightgbm().train(FIXED_SETTINGS | {"num_leaves": 32, "num_threads": 1}, table, 20)
    np.testing.assert_allclose(Forest.of(booster).predict(rows.T), booster.predict(rows), atol=1e-5)
