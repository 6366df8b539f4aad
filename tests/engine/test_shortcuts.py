"""The short ways to a list's candidates give what the long ones do."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.data import Item, Query
from recommender.engine.lists import sources
from recommender.engine.lists.candidates import gather
from recommender.engine.lists.features import DEPTH
from recommender.engine.lists.feedback import Taste
from recommender.engine.lists.scorers.bags import all_text
from recommender.engine.lists.scorers.text import TextIndex
from recommender.engine.lists.selection import best
from recommender.engine.lists.trends import half_lives
from tests import audience

WORDS = ["common", *(f"rare{letter}" for letter in "abcdef")]
SHELVED = 400


def viewed(items):
    nothing = np.full(len(items), np.nan)
    return Query(np.array(items, np.int32), np.zeros(len(items), np.int8), nothing.astype(np.float32), nothing)


@cache
def fitted():
    data = audience.dataset()
    background = sources.Background.fit(data, half_lives(len(data.events)))
    return sources.Sources.fit(data, background, sources.Settings(10.0, 3.0, 0.3))


@cache
def shelved():
    titles = [WORDS[item % 7] if item < 21 else f"common own{item}" for item in range(SHELVED)]
    return TextIndex.fit([Item(title) for title in titles], "all")


@pytest.mark.parametrize("seen", [0, 5, 6, DEPTH + 5])
def test_a_shared_source_has_its_true_leaders_however_much_of_its_shortlist_was_seen(seen, monkeypatch):
    monkeypatch.setattr(sources, "SHORTLIST", DEPTH + 5)
    model = replace(fitted())
    assert (model.shortlists >= 0).all()
    query, allowed = viewed(model.shortlists[0, :seen]), np.ones(model.size, np.bool_)
    allowed[query.items] = False
    found = gather(model, model.views(query), allowed)
    for scores, leaders in zip(found.scores, found.leaders, strict=True):
        assert leaders.tolist() == best(*scores, allowed, DEPTH).tolist()


items = st.sampled_from([*range(9), 30, SHELVED - 1, SHELVED, SHELVED + 2])


@given(st.dictionaries(items, st.lists(st.sampled_from(WORDS), max_size=2)), st.lists(items, min_size=1, max_size=3))
def test_text_scores_are_sums_of_cosines_whichever_items_have_changed(changed, history):
    index = shelved().with_fresh({item: all_text(Item(" ".join(words))) for item, words in changed.items()})
    taste, size = Taste.of(viewed(history), 0.25), SHELVED + 3
    expected = taste.weights @ index.cosines(taste.items, np.arange(size, dtype=np.int32))
    assert index.scores(taste).dense(size) == pytest.approx(expected, abs=1e-5)
