import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics import adjusted_rand_score

from recommender.engine.clustering import chase, rso_kmeans, swarm


def test_a_rat_moves_by_the_published_rule():
    # P = 2·(0.2, 0.9) + 0.5·(0.3, -0.5) = (0.55, 1.55)
    assert chase(np.array([0.2, 0.9]), np.array([0.5, 0.4]), 2.0, 0.5) == pytest.approx([0.05, 1.15])


def test_iris_ends_at_the_optimum_from_every_seed():
    errors = [rso_kmeans(load_iris().data, 3, seed=seed).sse for seed in range(30)]
    assert np.mean(errors) <= 78.86
    assert np.std(errors, ddof=1) <= 0.01


def test_two_pairs_of_points_become_two_clusters():
    found = rso_kmeans(np.array([[0, 0], [0, 2], [10, 0], [10, 4]]), 2)
    assert sorted(found.centres.tolist()) == [[0, 1], [10, 2]]
    assert found.sse == pytest.approx(2 + 8)
    assert found.assign(np.array([[9.0, 9.0]])) == found.labels[2]


def test_many_blobs_are_all_found_from_a_sample_of_a_large_set():
    points, blobs = make_blobs(40_000, 8, centers=20, cluster_std=0.5, random_state=0)
    assert adjusted_rand_score(blobs, rso_kmeans(points.astype(np.float32) + 1000, 20).labels) > 0.99


def test_our_rule_finds_better_centres_than_the_published_one():
    points = make_blobs(400, 8, centers=12, random_state=0)[0]
    ours, published = (
        swarm(points, 12, np.random.default_rng(0), rats=20, rounds=40, published=flag)[1] for flag in (False, True)
    )
    assert ours[-1] < published[-1] / 2


@given(
    arrays(np.int8, st.tuples(st.integers(0, 40), st.integers(1, 3)), elements=st.integers(-2, 2)), st.integers(1, 8)
)
def test_any_points_get_their_nearest_centre_and_no_cluster_is_empty(points, k):
    found = rso_kmeans(points, k)
    assert len(found.centres) == len(set(found.labels)) == min(k, len(np.unique(points, axis=0)))
    distances = ((points[:, None] - found.centres) ** 2).sum(axis=2)
    assert found.sse == pytest.approx(distances.min(axis=1, initial=np.inf).sum(), abs=1e-3)
    assert (np.diff(found.curve) <= 0).all()
    assert np.array_equal(rso_kmeans(points, k).labels, found.labels)


def test_without_points_nothing_has_a_cluster():
    assert rso_kmeans(np.empty((0, 2)), 3).assign(np.ones((2, 2))).tolist() == [-1, -1]
