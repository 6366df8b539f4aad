"""What every rating predictor promises, whichever paper it comes from."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine import storage
from recommender.engine.data import RATING_SCALE, Kind, Person, Query
from recommender.engine.ratings.biases import Biases
from recommender.engine.ratings.factorization import Factorization
from recommender.engine.ratings.members import fit_members
from recommender.engine.ratings.model import RatingModel
from tests.engine.tribes import dataset, ratings, tribes

DATA, TRUTH = tribes("attributes", users=200, items=30)
ITEMS = np.arange(30, dtype=np.int32)
FUSION = [method + way for method in ("als", "svd", "nmf", "lfm") for way in ("", "_mean", "_concatenation")]
NAMES = [
    *("model", "biases", "factorization", "narrow_factorization"),
    *("user_cosine", "user_pearson", "item_cosine", "item_pearson", "fitting", "fitting_network", "fitting_svr"),
    *(*FUSION, "fused_neighbours", "imputation"),
]
each = pytest.mark.parametrize("name", NAMES)


def fit_all(data):
    own = {"model": RatingModel.fit(data), "biases": Biases.fit(data), "factorization": Factorization.fit(data)}
    return own | fit_members(data)


@pytest.fixture(scope="module")
def fitted():
    return fit_all(DATA)


def rater(items, values, **known):
    events = ratings(np.zeros(len(items)), items, values)
    return Query(events.items, events.kinds, events.values, events.times, **known)


def predict(predictor, query, items=ITEMS, time=np.nan):
    return predictor.predict(query, np.asarray(items, np.int32), np.full(len(items), time))


def assert_on_scale(predicted, count):
    assert predicted.shape == (count,)
    assert ((predicted >= RATING_SCALE[0]) & (predicted <= RATING_SCALE[1])).all()


def test_every_member_is_under_contract(fitted):
    assert sorted(fitted) == sorted(NAMES)


@each
def test_it_answers_for_unknown_users_and_items(fitted, name):
    stranger = rater([3, 30, 999], [5, 1, 2], person=Person(150, "x", "unheard of", ("kites",)))
    for query in (Query(), stranger, DATA.query(0)):
        assert_on_scale(predict(fitted[name], query, [0, 30, 10**6, 0], time=2e9), 4)


@each
def test_no_items_give_no_predictions(fitted, name):
    assert_on_scale(predict(fitted[name], DATA.query(0), []), 0)


@each
def test_a_prediction_does_not_depend_on_the_other_items_asked(fitted, name):
    alone = [predict(fitted[name], DATA.query(1), [item])[0] for item in (7, 2, 7, 99)]
    assert predict(fitted[name], DATA.query(1), [7, 2, 7, 99]) == pytest.approx(alone, abs=1e-4)


@each
def test_it_follows_the_ratings_in_the_query_not_those_it_was_fitted_on(fitted, name):
    before = DATA.query(0)
    harsh, kind = (replace(before, values=np.full_like(before.values, stars)) for stars in (1, 5))
    assert predict(fitted[name], kind).mean() > predict(fitted[name], harsh).mean() + 0.3


@each
def test_events_that_are_not_ratings_are_not_read_as_stars(fitted, name):
    viewer = replace(rater([1, 2], [np.nan, np.nan]), kinds=np.array([Kind.VIEW, Kind.PURCHASE], np.int8))
    assert predict(fitted[name], viewer) == pytest.approx(predict(fitted[name], Query()), abs=0.5)


@pytest.mark.parametrize("name", ["model", "factorization", "user_pearson", "item_pearson", *FUSION])
def test_a_newcomers_ratings_reveal_their_taste(fitted, name):
    for user in (0, 1):
        predicted = predict(fitted[name], rater(ITEMS[:12], TRUTH[user, :12]), ITEMS[12:])
        liked = TRUTH[user, 12:] > 3
        assert predicted[liked].mean() > predicted[~liked].mean() + 1


@each
def test_it_comes_back_from_storage_and_changes_neither_itself_nor_the_query(fitted, name, tmp_path):
    storage.save(fitted[name], tmp_path / "model")
    query = DATA.query(3)
    for column in (query.items, query.kinds, query.values, query.times):
        column.flags.writeable = False
    # Loaded arrays are read-only too, so any write raises.
    assert predict(storage.load(tmp_path / "model"), query) == pytest.approx(predict(fitted[name], query), abs=1e-5)


def test_fitting_is_repeatable_and_leaves_the_data_alone(fitted):
    fresh = tribes("attributes", users=200, items=30)[0]
    for name, again in fit_all(DATA).items():
        assert np.array_equal(predict(again, DATA.query(5)), predict(fitted[name], DATA.query(5))), name
    for column in ("users", "items", "values"):
        assert np.array_equal(getattr(DATA.events, column), getattr(fresh.events, column))
    assert (DATA.follows != fresh.follows).nnz == 0


@pytest.mark.parametrize(
    "events",
    [
        ratings([0], [0], [4]),
        ratings([0] * 6, range(6), [1, 2, 3, 4, 5, 0.5]),
        ratings(range(6), [2] * 6, [5, 5, 4, 4, 1, 3]),
        ratings(np.arange(144) // 12, np.arange(144) % 12, [5] * 144),
    ],
    ids=["one rating", "one user", "one item", "all five stars"],
)
def test_it_fits_the_barest_data(events):
    data = dataset(events, 12, 12)
    for predictor in fit_all(data).values():
        for query in (Query(), data.query(0), rater([0, 1], [0.5, 5])):
            assert_on_scale(predict(predictor, query, [0, 5, 50]), 3)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(history=st.dictionaries(st.integers(0, 40), st.floats(0.5, 5), max_size=35), time=st.floats(0, 4e9))
def test_any_history_gives_stars_on_the_scale(fitted, history, time):
    query = replace(rater(list(history), list(history.values())), times=np.full(len(history), time))
    for predictor in fitted.values():
        assert_on_scale(predict(predictor, query, time=time), len(ITEMS))
