import pytest
from rest_framework.test import APIClient

from tests import audience


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("recommendations/?limit=0", "limit"),
        ("recommendations/?limit=1001", "limit"),
        ("recommendations/?novelty=2", "novelty"),
        ("recommendations/?novelty=nan", "novelty"),
        ("recommendations/?cursor=nonsense", "cursor"),
        ("recommendations/?channel=shoping", "channel"),
        ("recommendations/?user_id=%00", "user_id"),
        ("similar/", "item_id"),
        ("search/", "q"),
    ],
)
def test_a_bad_parameter_is_named(api, query, field):
    response = api.get(f"/api/v1/{query}")
    assert (response.status_code, response.json()["error"]["faults"][0]["field"]) == (400, field)


def test_an_unknown_item_has_no_similar_ones(api):
    assert api.get("/api/v1/similar/?item_id=nothing").status_code == 404


@pytest.mark.parametrize("headers", [{}, {"HTTP_AUTHORIZATION": "Bearer wrong"}])
@pytest.mark.parametrize("path", ["recommendations/", "similar/?item_id=a", "search/?q=a", "rank/"])
def test_lists_need_a_key(db, path, headers):
    assert APIClient(**headers).get(f"/api/v1/{path}").status_code == 401


def test_the_site_cannot_ask_for_another_user(db):
    visitor = APIClient()
    visitor.cookies["csrftoken"] = "a" * 32
    assert visitor.get("/api/v1/recommendations/").status_code == 200
    assert visitor.get("/api/v1/recommendations/?user_id=fan-0").status_code == 403


def test_an_empty_site_serves_an_empty_list_before_and_after_training(empty):
    assert empty.ids() == []
    empty.train()
    assert empty.get(user_id="anyone")["next_cursor"] is None


def test_lists_are_personal_before_any_training(empty):
    empty.post("items", *audience.items())
    empty.act("first", "favorite", "space-1", "space-2")
    assert empty.themes(user_id="first") == ["space"] * 10
    assert set(empty.ids(limit=2)) == {"space-1", "space-2"}


def test_events_alone_are_enough_and_ids_come_back_unchanged(empty):
    ids = ["https://example.com/a?b=c", "a/b", "a+b&c", " a b ", "书 1", "007"]
    for user in ids:
        empty.act(user, "purchase", *ids)
    empty.act("7", "purchase", "007")
    empty.train()
    assert sorted(empty.ids(user_id="7")) == sorted(ids[:-1])
    assert all(empty.ids(user_id=user) == [] for user in ids)
    assert empty.results(user_id="7")[0]["reason"]["item_ids"] == ["007"]


def test_rank_and_search_follow_the_user(empty):
    empty.post("items", *audience.items())
    empty.post("events", *audience.events(24))
    empty.train()
    given = ["garden-30", "unknown", "sailing-30", "garden-30"]
    assert empty.rank(given, user_id="fan-0") == ["garden-30", "sailing-30"]
    assert empty.rank(given, user_id="fan-1") == ["sailing-30", "garden-30"]
    assert empty.rank([]) == []
    assert [empty.themes("search", q="about", user_id=f"fan-{fan}")[0] for fan in range(4)] == list(audience.THEMES)


def test_a_list_costs_a_fixed_number_of_queries(empty, django_assert_max_num_queries):
    empty.post("items", *audience.items())
    empty.act("first", "favorite", "space-1", "space-2")
    empty.ids(user_id="first")
    with django_assert_max_num_queries(5):
        empty.ids(user_id="first", limit=50)
