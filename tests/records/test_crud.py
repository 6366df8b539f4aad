import pytest

from accounts.models import Account
from recommender.models import Event, Follow, Profile
from recommender.services.records import store


@pytest.fixture
def call(api):
    def send(method, table, body=None, status=200, **query):
        address = f"/api/v1/{table}/"
        response = getattr(api, method)(address, body, format="json", query_params=query) if body else None
        response = response or getattr(api, method)(address, query_params=query)
        assert response.status_code == status, response.json()
        return response.json()

    return send


def rate(user, value, day, **more):
    store("events", [{"user_id": user, "item_id": "a", "value": value, "timestamp": f"2021-01-0{day}", **more}])


def standing():
    return list(Event.objects.filter(superseded=False).values_list("profile__external_id", "value", "text"))


@pytest.mark.parametrize("name", ["https://example.org/?a=1#b", "a/b", "a+b&c", " ", "书 1", "007", ".."])
def test_any_id_can_be_read_changed_and_deleted(call, name):
    store("items", [{"item_id": one, "title": "Emma", "channel": "novels"} for one in (name, "7")])
    assert call("patch", "items", [{"item_id": name, "price": 3}])["updated"] == 1
    [item] = call("get", "items", item_id=name)["results"]
    assert (item["item_id"], item["title"], item["price"]) == (name, "Emma", 3)
    assert call("post", "items", [item])["skipped"] == 1
    assert [call("delete", "items", item_id=name)["deleted"] for _ in range(2)] == [1, 0]
    assert [result["item_id"] for result in call("get", "search", q="emma")["results"]] == ["7"]


def test_pages_neither_repeat_nor_skip_while_records_come_and_go(call):
    store("users", [{"user_id": number} for number in range(5)])
    first = call("get", "users", limit=2)
    call("delete", "users", user_id="0")
    store("users", [{"user_id": 5}])
    rest = call("get", "users", limit=4, cursor=first["next_cursor"])
    assert [user["user_id"] for user in first["results"] + rest["results"]] == list("012345")
    assert rest["next_cursor"] is None
    assert call("get", "users", status=400, cursor="x")["error"]["faults"][0]["field"] == "cursor"


def test_an_update_creates_nothing_and_is_all_or_none(call):
    store("users", [{"user_id": "ann"}])
    failure = call("patch", "users", [{"user_id": "ann", "age": 3}, {"user_id": "bob"}], status=404)
    assert failure["error"]["message"] == "Row 2: There is no user 'bob'."
    assert Profile.objects.get().age is None


def test_changing_or_deleting_a_rating_settles_which_one_stands(call):
    rate("ann", 2, 1)
    rate("ann", 4, 2)
    old, new = call("get", "events", user_id="ann", kind="rating")["results"]
    assert (old["superseded"], new["superseded"]) == (True, False)
    call("patch", "events", [{"id": old["id"], "timestamp": "2021-01-03", "text": "Dull"}])
    assert standing() == [("ann", 2, "Dull")]
    assert call("patch", "events", [{"id": old["id"], "value": 9}], status=400)["error"]["faults"][0]["row"] == 1
    call("delete", "events", id=old["id"])
    assert standing() == [("ann", 4, "")]


@pytest.mark.parametrize("query", [{}, {"kind": "rating"}, {"user_id": ""}, {"user_id": "ann", "item": "b"}])
def test_a_missing_or_misspelt_filter_deletes_nothing(call, query):
    rate("ann", 2, 1)
    call("delete", "events", status=400, **query)
    assert Event.objects.exists()


def test_a_follow_is_deleted_by_its_two_users(call):
    store("follows", [{"user_id": "ann", "followee_id": name} for name in ("bob", "cy")])
    assert call("delete", "follows", user_id="ann", followee_id="bob") == {"deleted": 1}
    assert call("get", "follows")["results"] == [{"user_id": "ann", "followee_id": "cy"}]


def test_merging_moves_all_counts_nothing_twice_and_keeps_the_review(call):
    rate("ann", 2, 1, text="Slow")
    rate("guest", 2, 1, text="Slow")
    rate("guest", 4, 2)
    store("users", [{"user_id": "guest", "age": 30, "interests": ["Sea"]}, {"user_id": "ann", "interests": ["Art"]}])
    pairs = [("guest", "ann"), ("guest", "bob"), ("cy", "guest")]
    store("follows", [{"user_id": one, "followee_id": other} for one, other in pairs])
    assert call("post", "users/merge", {"user_id": "guest", "into": "ann"}) == {"events": 1}
    assert (standing(), Event.objects.count()) == ([("ann", 4, "Slow")], 2)
    assert Profile.objects.values_list("age", "interests").get(external_id="ann") == (30, ["Art", "Sea"])
    assert set(Follow.objects.values_list("follower__external_id", "followee__external_id")) == {
        ("ann", "bob"),
        ("cy", "ann"),
    }
    call("post", "users/merge", {"user_id": "guest", "into": "ann"}, status=404)


def test_erasing_takes_the_account_too_but_never_the_last_administrator(call):
    for name in ("ann", "root"):
        rate(name, 3, 1)
        account = Account.objects.create(username=name, is_superuser=name == "root")
        Profile.objects.filter(external_id=name).update(account=account)
    call("post", "users/merge", {"user_id": "ann", "into": "root"}, status=400)
    call("delete", "users", status=400, user_id=["ann", "root"])
    assert call("delete", "users", user_id="ann") == {"deleted": 1}
    assert (standing(), Account.objects.get().username) == ([("root", 3, "")], "root")
