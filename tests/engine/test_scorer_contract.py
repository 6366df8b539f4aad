"""What every scorer must do. The scorers are found in a fitted model, so a new one is tested without a word here."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine import storage
from recommender.engine.data import Dataset, Kind, Query
from recommender.engine.lists.sources import PERSONAL, Background, Settings, Sources
from recommender.engine.lists.trends import half_lives
from tests import audience

NAMES = sorted({scorer for scorer, _ in PERSONAL.values()})
DATA = audience.dataset()
SIZE = DATA.shape[1]

pytestmark = pytest.mark.parametrize("name", NAMES)


def fit(data):
    return Sources.fit(data, Background.fit(data, half_lives(len(data.events))), Settings(10.0, 3.0, 0.3))


@cache
def fitted(copy=0):
    return fit(DATA)


def scores(sources, name, query, size=SIZE):
    found = sources.scorers[name].scores(sources.views(query)[0])
    assert (found.values.dtype, found.items.dtype) == (np.float32, np.int32)
    assert len(set(found.items.tolist())) in (0, len(found.values))
    return found.dense(size)


def history(items, kinds=None):
    kinds = np.array(kinds or [Kind.FAVORITE] * len(items), np.int8)
    values = np.where(kinds == Kind.RATING, 4, np.nan).astype(np.float32)
    return Query(np.array(items, np.int32), kinds, values, np.full(len(items), np.nan))


def test_is_one_of_the_sources(name):
    assert sorted(fitted().scorers) == NAMES
    assert name in fitted().scorers


def test_prefers_the_theme_of_a_fan(name):
    gaps = []
    for fan in range(8):
        query = DATA.query(fan)
        found = scores(fitted(), name, query)
        found[query.items] = np.nan
        by_theme = np.nanmean(found.reshape(4, -1), axis=1)
        gaps.append(by_theme[fan % 4] - np.delete(by_theme, fan % 4).max())
    if name == "stars":  # fans rate nothing outside their theme, so stars cannot tell the themes apart
        assert np.ptp(found[~np.isnan(found)]) > 0
    else:
        assert min(gaps) > 0


def test_answers_an_empty_query(name):
    assert np.isfinite(scores(fitted(), name, Query())).all()


def test_an_item_newer_than_the_model_changes_nothing(name):
    known = scores(fitted(), name, history([1, 2]), SIZE + 2)
    np.testing.assert_allclose(scores(fitted(), name, history([1, 2, SIZE + 1]), SIZE + 2), known, atol=1e-5)


def test_fits_on_no_data(name):
    assert not scores(fit(Dataset.empty()), name, history([0]), 3).any()


def test_fits_the_same_twice(name):
    query = DATA.query(3)
    np.testing.assert_array_equal(scores(fitted(), name, query), scores(fitted(1), name, query))


def test_scoring_changes_neither_the_model_nor_the_query(name):
    query = DATA.query(5)
    before, first = query.items.copy(), scores(fitted(), name, query)
    scores(fitted(), name, DATA.query(6))
    np.testing.assert_array_equal(scores(fitted(), name, query), first)
    np.testing.assert_array_equal(query.items, before)


def test_scores_the_same_from_disk(name, tmp_path):
    storage.save(fitted(), tmp_path / "model")
    query = DATA.query(2)
    np.testing.assert_allclose(
        scores(storage.load(tmp_path / "model"), name, query), scores(fitted(), name, query), atol=1e-6
    )


def test_needs_no_user_id(name):
    assert scores(fitted(), name, replace(DATA.query(2), user=-1)).any()


def test_contributions_add_up_to_the_scores(name):
    query = DATA.query(1)
    parts = fitted().scorers[name].contributions(fitted().views(query)[0], np.arange(SIZE, dtype=np.int32))
    if parts is None:
        assert name in {"kin", "user_cf", "segment", "topics", "stars", "follows", "peers"}
    else:
        np.testing.assert_allclose(parts.sum(axis=0), scores(fitted(), name, query), atol=2e-3)


@given(st.dictionaries(st.integers(0, SIZE + 3), st.sampled_from(Kind), max_size=8), st.randoms())
def test_an_untimed_history_scores_the_same_in_any_order(name, acts, random):
    shuffled = random.sample(list(acts), len(acts))
    one = scores(fitted(), name, history(list(acts), list(acts.values())), SIZE + 4)
    other = scores(fitted(), name, history(shuffled, [acts[item] for item in shuffled]), SIZE + 4)
    assert np.isfinite(one).all()
    np.testing.assert_allclose(one, other, atol=1e-3)
