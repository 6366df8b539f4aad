import json

import pytest

from recommender.models import Event, Item
from tests.site.browsers import fault


def post(client, path, body, **headers):
    return client.generic("POST", f"/api/v1/{path}", body, "application/json", **headers)


def test_a_body_that_is_declared_too_large_is_refused_unread(api):
    answer = post(api, "events/", "[]", CONTENT_LENGTH=str(10**12))
    assert (answer.status_code, answer.json()["error"]["message"]) == (413, "The body is larger than 16 MB.")


def test_the_site_takes_a_body_of_one_megabyte_and_no_more(visitor):
    padded = [{"item_id": "a", "padding": "x" * size} for size in (2**20 - 100, 2**20)]
    assert [visitor.send("post", "views/", body).status_code for body in padded] == [204, 413]


@pytest.mark.parametrize("depth", [17, 200_000])
def test_deep_nesting_is_refused(api, depth):
    answer = post(api, "events/", "[" * depth + "]" * depth)
    assert answer.status_code == 400 and "16 deep" in answer.json()["error"]["message"]


def test_a_batch_past_the_limit_stores_nothing(api):
    answer = post(api, "events/", json.dumps([{"user_id": "ann", "item_id": "a"}] * 10_001))
    assert answer.status_code == 400 and "10,000" in answer.json()["error"]["message"]
    assert not Event.objects.exists()


@pytest.mark.parametrize("field", ["item_id", "title", "description", "creator", "url", "channel"])
def test_every_text_of_a_record_has_a_limit(api, field):
    item = {"item_id": "a", "title": "A", "channel": "news"} | {field: "https://example.com/" + "x" * 2_000_000}
    answer = post(api, "items/", json.dumps([item]))
    assert fault(answer) == field and len(answer.content) < 2000
    assert not Item.objects.exists()


def test_every_text_of_the_site_has_a_limit(owner):
    long = "x" * 10_000
    assert fault(owner.post("marks/", item_id="a", rating=4, review=long)) == "review"
    assert fault(owner.sign_in("owner", long)) == "password"
    assert fault(owner.get("/api/v1/search/", q=long)) == "q"
    for field in ("name", "bio", "gender", "occupation"):
        assert fault(owner.send("put", "account/", owner.read("account/") | {field: long})) == field
