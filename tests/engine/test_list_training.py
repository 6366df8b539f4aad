from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.arrays import sparse_matrix
from recommender.engine.data import Dataset, Events, Item, Kind, Person
from recommender.engine.evaluation.comparison import against_baselines
from recommender.engine.evaluation.metrics import accuracy
from recommender.engine.lists import ranker, training, windows
from recommender.engine.lists.blend import Blend
from recommender.engine.lists.examples import Examples
from recommender.engine.lists.features import FEATURES
from recommender.engine.lists.feedback import pairs_of
from recommender.engine.lists.page import Ask, make_page
from recommender.engine.lists.reasons import explain
from recommender.engine.model import train
from tests import audience


def test_later_events_cannot_change_earlier_features(monkeypatch):
    """Through the whole of training: the last window's future is rewritten, and only its labels may differ."""
    data, seen = audience.dataset(), []
    fit = ranker.fit
    monkeypatch.setattr(ranker, "fit", lambda examples, _: seen.append(examples) or fit(examples))
    last = windows.plan(data)[-1].future
    items, values, reviews = data.events.items.copy(), data.events.values.copy(), data.events.reviews.copy()
    items[last], reviews[last] = 39, 0
    values[last] *= 0.8
    events = replace(data.events, items=items, values=values, reviews=reviews)
    training.train(data)
    training.train(replace(data, events=events, reviews=["A wonderful rose for any telescope"]))

    untouched = [window.future.stop <= last.start for window in windows.plan(data)]
    assert sum(untouched) >= 5
    for one, other, same in zip(*seen, untouched, strict=True):
        if same:
            assert len(one.gains)
            np.testing.assert_array_equal(one.features, other.features)
    assert not np.array_equal(seen[0][-1].gains, seen[1][-1].gains)


def test_every_label_comes_after_what_its_features_know():
    data = audience.dataset()
    data.events.times[:] //= 86_400 / 2  # many events share a moment
    for window in windows.plan(data):
        assert data.events.times[window.past].max() < data.events.times[window.future].min()


def test_a_log_without_times_is_held_out_by_whole_pairs():
    data = audience.dataset(timed=False)
    doubled = data.keep(np.repeat(np.arange(len(data.events)), 2))
    pairs = pairs_of(doubled.events)
    for window in windows.plan(doubled):
        assert not window.timed
        assert window.future.any()
        assert not np.intersect1d(pairs[window.past], pairs[window.future]).size


@pytest.mark.parametrize("timed", [True, False])
def test_enough_data_trains_a_ranker_that_beats_the_baselines(timed):
    report = training.train(audience.dataset(300, timed)).report
    methods = report["lists"]["methods"]
    assert report["lists"]["verdict"] == "passed"
    assert methods["served"]["ndcg"]["low"] > methods["popular"]["ndcg"]["high"]


def test_trees_learn_what_no_blend_can():
    """Items are chosen where one feature is middling."""
    random, column = np.random.default_rng(0), FEATURES.index("price_gap")

    def window():
        features = random.random((4000, len(FEATURES)), np.float32)
        gains = np.abs(features[:, column] - 0.5).reshape(-1, 20).argsort().argsort().ravel() == 0
        return Examples(features, gains.astype(np.float32), np.ones(4000, np.float32), np.full(200, 20))

    served, _, shares = ranker.fit([window(), window(), window()])
    unseen = window()
    scores = served.scores(unseen.features.T)
    assert max(shares, key=shares.get) == "price_gap"
    assert np.median(scores[unseen.gains > 0]) > np.quantile(scores, 0.9)


def test_a_ranker_clearly_worse_than_popularity_is_beaten():
    data = audience.dataset()
    sources = training.train(data).sources
    favourites = np.argsort(-sources.trends.people)[:3].astype(np.int32)
    questions = [windows.Question(data.query(fan).keep(slice(1)), favourites, np.ones(3)) for fan in range(60)]
    report = against_baselines(sources, ranker.Ranker(Blend.of({"text": 1})), questions)
    assert report["verdict"] == "beaten"


def test_accuracy_of_one_list():
    found = accuracy(np.array([5, 1, 7, 2]), np.array([1, 2, 9]), k=4)
    ideal = 1 + 1 / np.log2(3) + 1 / 2
    expected = {"ndcg": (1 / np.log2(3) + 1 / np.log2(5)) / ideal, "precision": 1 / 2, "recall": 2 / 3, "f1": 4 / 7}
    assert found == pytest.approx(expected)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5), st.sampled_from(Kind)), max_size=14, unique=True),
    st.booleans(),
)
def test_any_tiny_log_trains_and_fills_a_list(log, timed):
    users, items, kinds = np.array(log, np.int32).reshape(-1, 3).T.copy()
    values = np.where(kinds == Kind.RATING, 1 + items % 5, np.nan).astype(np.float32)
    times = np.arange(len(log), dtype=float) if timed else np.full(len(log), np.nan)
    events = Events(users, items, kinds.astype(np.int8), values, times, np.full(len(log), -1, np.int32))
    nobody = sparse_matrix(np.empty(0), users[:0], users[:0], (4, 4))
    data = Dataset(events, [Item(f"Thing {number}") for number in range(6)], [Person()] * 4, nobody)
    model, _ = train(data)
    page = make_page(model.sources, model.ranker, Ask(data.query(0), np.ones(6, np.bool_), 10))
    assert sorted(page.items) == list(range(6))
    assert np.isfinite(page.scores).all()
    assert len(explain(model.sources, model.ranker, page)) == 6
