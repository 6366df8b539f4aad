"""A list costs a fixed number of queries, however long it or the history is."""

import pytest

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
