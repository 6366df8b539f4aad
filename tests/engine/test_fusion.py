import tracemalloc
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine import storage
from recommender.engine.data import Item, Kind, Person, Query
from recommender.engine.fusion import training
from recommender.engine.fusion.members import fit_for_lists, fit_members
from recommender.engine.fusion.methods import METHODS
from recommender.engine.fusion.stage import WAYS
from recommender.engine.fusion.training import Trainer
from recommender.engine.repeats import near_identical
from tests.engine.tribes import THEMES, dataset, ratings, tribes

FUSED = [f"{method}_{way}" for method in METHODS for way in WAYS]
ITEMS, NEWCOMERS = np.arange(40), range(300, 400)


@cache
def fitted(signal):
    data, truth = tribes(signal)
    return data, truth, fit_members(data)


def stars(model, query, items=ITEMS):
    return model.predict(query, items, np.full(len(items), np.nan))


def error(model, data, truth, users=NEWCOMERS):
    return np.sqrt(np.mean([(stars(model, data.query(user)) - truth[user]) ** 2 for user in users]))


@pytest.mark.parametrize("signal", ["follows", "text", "attributes"])
@pytest.mark.parametrize("name", FUSED)
def test_fusion_finds_a_newcomers_taste_where_one_source_alone_carries_it(signal, name):
    data, truth, members = fitted(signal)
    assert error(members[name], data, truth) < error(members[name[:3]], data, truth)
    unrated = [data.query(user).keep(slice(0)) for user in NEWCOMERS]
    fused, plain = (np.array([stars(members[key], query) for query in unrated]) for key in (name, name[:3]))
    assert np.abs(fused - truth[NEWCOMERS]).mean() < 0.85 * np.abs(plain - truth[NEWCOMERS]).mean()


@pytest.mark.parametrize("name", FUSED)
def test_side_information_that_is_all_noise_does_no_harm(name):
    data, truth, members = fitted("none")
    assert error(members[name], data, truth, range(400)) < 1.03 * error(members[name[:3]], data, truth, range(400))


def test_a_stranger_gets_the_taste_of_those_they_follow():
    _, truth, members = fitted("follows")
    for tribe in (0, 1):
        query = Query(followees=np.arange(tribe, 12, 2, dtype=np.int32))
        for name in ("als_mean", "fused_neighbours"):
            assert np.corrcoef(stars(members[name], query), truth[tribe])[0, 1] > 0.9


def test_an_item_that_nobody_rated_is_placed_by_its_description():
    data, truth = tribes("none")
    random = np.random.default_rng(0)
    items = [Item(description=" ".join(random.choice(THEMES[item % 2], 8))) for item in ITEMS]
    events = data.events[data.events.items >= 2]
    data = dataset(ratings(events.users, events.items, events.values), 400, items)
    members = fit_members(data, ["als", "als_mean"])
    assert np.ptp(stars(members["als"], data.query(0))[:2]) == 0
    assert stars(members["als_mean"], data.query(0))[:2] == pytest.approx(truth[0, :2], abs=1)


@pytest.mark.parametrize("way", WAYS)
def test_a_query_gives_the_vector_that_training_gave_the_same_user(way):
    data = tribes("follows")[0]
    data = replace(data, items=[Item(categories=(f"genre {item % 3}",)) for item in ITEMS])
    trainer = Trainer(data)
    model = trainer.fused("als", way)
    one_by_one = np.array([model.vector(data.query(user)) for user in range(400)])
    assert one_by_one == pytest.approx(trainer.vectors(model), abs=1e-4)


def test_stored_members_predict_the_same_and_follow_the_ratings_in_the_query(tmp_path):
    data, truth, members = fitted("none")
    storage.save(members | {"lists": fit_for_lists(data)}, tmp_path / "members")
    query = replace(data.query(1), user=-1)
    for name, loaded in storage.load(tmp_path / "members").items():
        assert name == "lists" or np.array_equal(stars(loaded, query), stars(members[name], query))
        if name != "imputation":
            assert np.corrcoef(stars(loaded, query), truth[1])[0, 1] > 0.9
            assert np.corrcoef(stars(loaded, replace(query, values=6 - query.values)), truth[0])[0, 1] > 0.9


def test_a_member_is_the_same_whichever_others_are_wanted():
    data, _, members = fitted("follows")
    alone = fit_members(data, ["nmf_mean", "a member of another paper"])
    assert list(alone) == ["nmf_mean"]
    assert np.array_equal(stars(alone["nmf_mean"], data.query(5)), stars(members["nmf_mean"], data.query(5)))


def test_large_data_is_tuned_on_some_of_its_users(monkeypatch):
    monkeypatch.setattr(training, "MOST_TRIAL_RATINGS", 2500)
    data, truth = tribes("follows")
    members = fit_members(data, ["als", "als_mean"])
    assert error(members["als_mean"], data, truth) < 0.85 * error(members["als"], data, truth)


def test_without_ratings_there_are_no_models():
    data = tribes("none")[0]
    viewed = replace(data, events=replace(data.events, kinds=np.full_like(data.events.kinds, Kind.VIEW)))
    assert (fit_members(viewed), fit_for_lists(viewed)) == ({}, None)


PAIRS = st.tuples(st.integers(0, 3), st.integers(0, 3))


@pytest.mark.filterwarnings("error")
@given(st.dictionaries(PAIRS, st.sampled_from([0.5, 3, 5]), min_size=1), st.lists(PAIRS, max_size=5))
def test_a_handful_of_ratings_gives_answers_on_the_scale_for_anyone(given_stars, follows):
    people = [Person(20, "f"), Person(60, "m"), Person(None, "f"), Person(22, "m")]
    items = [Item(categories=("ab"[item % 2],)) for item in range(4)]
    data = dataset(ratings(*zip(*given_stars, strict=True), list(given_stars.values())), people, items, follows)
    stranger = dataset(ratings([0, 0], [1, 8], [5, 1]), 1, 9).query(0)
    for model in fit_members(data).values():
        for query in (Query(), data.query(0), replace(stranger, user=-1)):
            predicted = stars(model, query, np.array([0, 3, 4, 99]))
            assert ((predicted >= 0.5) & (predicted <= 5)).all()


def test_no_method_builds_a_dense_table_of_users():
    size, random = 20_000, np.random.default_rng(0)
    users, items = np.divmod(np.unique(random.integers(size * size, size=20_000)), size)
    catalogue = [
        Item(description=" ".join(THEMES[item % 2][item % 7 :]), year=1990 + item % 20) for item in range(size)
    ]
    people = [Person(20 + user % 50) for user in range(size)]
    events = ratings(users, items, random.integers(1, 6, len(users)))
    data = dataset(events, people, catalogue, random.integers(size, size=(size, 2)))
    fitted("none")  # compiles the loops, which tracing would slow down
    tracemalloc.start()
    try:
        members = fit_members(data)
        near_identical(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(members) == 14
    assert peak < size * size / 2  # a dense table would take a byte a cell at the very least
