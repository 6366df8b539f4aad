import time

import pytest
from rest_framework.test import APIClient

from accounts import keys
from recommender.engine.progress import silent
from recommender.services.learning import training
from recommender.services.records import store
from recommender.services.serving import asking, lists
from tests.site.browsers import Browser

REPEATS = 12


@pytest.fixture(autouse=True)
def _crowd(shop):
    """Items a to e have each had a few people lately, and f has had nobody."""
    events = [{"user_id": f"{item}{user}", "item_id": item} for user in range(4) for item in "abcde"]
    store("events", [event | {"kind": "favorite", "timestamp": time.time() - 60} for event in events])


def leader():
    return lists.recommend(asking.Request(logged=False), "trending")["results"][0]["item_id"]


def on_the_site(browser):
    def repeat(turn):
        browser.do("views/", item_id="f", recommendation_id=f"list{turn}")
        browser.mark("f", favorite=True, cart=True, rating=5 - turn % 2 / 2)
        assert leader() != "f"
        if turn % 2 == 0:
            browser.do("forget/", item_id="f")

    return repeat


def with_a_public_key():
    client = APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.create(name='page', scope='public')}")
    token = client.post("/api/v1/visitors/").json()["visitor"]
    events = [{"item_id": "f", "kind": "purchase"}] * 20

    def repeat(turn):
        assert client.post("/api/v1/events/", events, format="json", HTTP_X_VISITOR=token).status_code == 200

    return repeat


def test_repeating_makes_nothing_trend_before_or_after_training_but_a_crowd_does():
    for repeat in (on_the_site(Browser()), on_the_site(Browser().register("fan")), with_a_public_key()):
        for turn in range(REPEATS):
            repeat(turn)
    assert leader() != "f"
    training.train(silent)
    assert leader() != "f"
    for turn in range(REPEATS):
        repeat(turn)
    assert leader() != "f"

    store("events", [{"user_id": f"f{user}", "item_id": "f", "kind": "favorite"} for user in range(REPEATS)])
    assert leader() == "f"
