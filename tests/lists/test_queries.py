"""A list costs a fixed number of queries, however long it or the history is, and no other list can hold it up."""

import pytest

from recommender.services.serving import lists
from tests import audience

ASKED = {
    "recommendations": ({}, 5),
    "similar": ({"item_id": "sailing-3"}, 6),
    "search": ({"q": "sailing"}, 8),
}


@pytest.mark.parametrize("path", ASKED)
@pytest.mark.parametrize(("history", "limit"), [(1, 1), (100, 30)])
def test_queries_do_not_grow(site, django_assert_max_num_queries, path, history, limit):
    query, most = ASKED[path]
    site.act("new", "view", *[item["item_id"] for item in audience.items()][:history])
    site.get(path, user_id="new", **query)
    with django_assert_max_num_queries(most):
        assert len(site.results(path, user_id="new", limit=limit, **query)) == limit


def test_a_list_that_is_stuck_does_not_hold_up_the_next(site):
    with lists._turn:
        assert len(site.results(user_id="new")) == 10
    site.results(user_id="new")
    assert not lists._turn.locked()
