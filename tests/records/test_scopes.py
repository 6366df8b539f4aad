import pytest
from rest_framework.test import APIClient

from accounts import keys
from recommender.models import Event, Item, Profile
from recommender.services.records import store

READS = ["get items", "get users", "get follows", "get events", "get ../../gorse/api/users"]
LISTS = ["get recommendations", "get similar", "get search", "post rank"]
WRITES = ["post items", "post users", "post follows", "patch items", "patch events", "delete users", "delete events"]
WRITES += ["post users/merge", "post ../../gorse/api/feedback", "delete ../../gorse/api/user/ann"]
ALLOWED = {
    "server": [*READS, *LISTS, *WRITES, "post events"],
    "read": [*READS, *LISTS],
    "write": [*WRITES, "post events"],
    "public": [*LISTS, "post events"],
}


def holder(scope):
    return APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.create(name=scope, scope=scope)}")


@pytest.fixture
def browser(db):
    store(
        "items",
        [{"item_id": name, "title": name, "channel": "news", "hidden": name == "hid"} for name in ["a", "b", "hid"]],
    )
    store("events", [{"user_id": "ann", "item_id": "a"}])
    client = holder("public")
    client.defaults["HTTP_X_VISITOR"] = client.post("/api/v1/visitors/").json()["visitor"]
    return client


def act(client, **event):
    return client.post("/api/v1/events/", [{"item_id": "b"} | event], format="json")


def listed(client, **query):
    return {result["item_id"] for result in client.get("/api/v1/recommendations/", query).json()["results"]}


@pytest.mark.parametrize("scope", ALLOWED)
def test_a_key_is_refused_whatever_its_scope_does_not_cover(db, scope):
    client = holder(scope)
    for request in ALLOWED["server"]:
        method, path = request.split()
        response = getattr(client, method)(f"/api/v1/{path}/".replace("api/v1/../../", ""))
        assert response.status_code in ((200, 400) if request in ALLOWED[scope] else (403,)), request


def test_a_public_key_acts_as_its_own_visitor_alone(browser):
    assert act(browser).json()["added"] == 1
    assert listed(browser) == {"a"}
    assert listed(holder("public")) == {"a", "b"}
    assert browser.get("/api/v1/recommendations/", {"user_id": "ann"}).status_code == 403
    assert browser.post("/api/v1/rank/", {"user_id": "ann", "item_ids": ["a"]}, format="json").status_code == 403
    assert browser.delete("/api/v1/visitors/").json() == {"deleted": 1}
    assert Profile.objects.get().external_id == "ann"


@pytest.mark.parametrize(
    "event",
    [
        {"user_id": "ann"},
        {"item_id": "new"},
        {"item_id": "hid"},
        {"value": 5, "text": "Spam"},
        {"timestamp": 0},
        {"event_id": "1"},
    ],
)
def test_a_browser_cannot_name_a_user_add_an_item_or_publish_text(browser, event):
    assert act(browser, **event).status_code == 400
    assert (Event.objects.count(), Item.objects.count()) == (1, 3)


def test_a_token_cannot_be_made_up(browser):
    signature = browser.defaults["HTTP_X_VISITOR"].rpartition(".")[2]
    for token in ("ann", f"ann.{signature}", ""):
        browser.defaults["HTTP_X_VISITOR"] = token
        assert act(browser).status_code == browser.delete("/api/v1/visitors/").status_code == 400


def test_a_merged_token_does_not_read_the_user_it_joined(browser, api):
    act(browser)
    merge = {"visitor": browser.defaults["HTTP_X_VISITOR"], "into": "ann"}
    assert [api.post("/api/v1/users/merge/", merge, format="json").json()["events"] for _ in range(2)] == [1, 0]
    assert (listed(api, user_id="ann"), listed(browser)) == (set(), {"a", "b"})


def test_only_named_origins_may_call_and_never_with_the_sites_cookies(browser, settings):
    def preflight(path, origin):
        return browser.options(path, HTTP_ORIGIN=origin, HTTP_ACCESS_CONTROL_REQUEST_METHOD="POST").headers

    assert "Access-Control-Allow-Origin" not in preflight("/api/v1/events/", "https://shop.test")
    settings.CORS_ALLOWED_ORIGINS = ["https://shop.test"]
    allowed = preflight("/api/v1/events/", "https://shop.test")
    assert allowed["Access-Control-Allow-Origin"] == "https://shop.test"
    assert "x-visitor" in allowed["Access-Control-Allow-Headers"] and "Access-Control-Allow-Credentials" not in allowed
    assert "Access-Control-Allow-Origin" not in preflight("/api/v1/events/", "https://other.test")
    assert "Access-Control-Allow-Origin" not in preflight("/api/v1/site/session/", "https://shop.test")
