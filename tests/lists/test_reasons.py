import json

from django.db import transaction

from recommender.models import Event
from recommender.services.serving import live
from tests.audience import theme_of


def test_a_reason_names_the_act_and_the_item(site):
    site.act("new", "purchase", "sailing-3")
    title = site.results("search", q="sailing sa3")[0]["title"]
    reason = site.results(user_id="new")[0]["reason"]
    assert reason == {"kind": "history", "text": f"Because you bought “{title}”", "item_ids": ["sailing-3"]}


def test_removing_the_cited_event_lowers_the_item(site):
    def score(user, item):
        body = {"user_id": user, "item_ids": [item]}
        return site.client.post("/api/v1/rank/", body, format="json").json()["results"][0]["score"]

    site.act("new", "favorite", "sailing-3", "garden-8", "space-15")
    fell = []
    for user in ["new", *(f"fan-{number}" for number in range(8))]:
        for result in site.results(user_id=user):
            if cited := result["reason"]["item_ids"]:
                assert {theme_of(item) for item in cited} == {theme_of(result["item_id"])}
                before = score(user, result["item_id"])
                with transaction.atomic():
                    Event.objects.filter(profile__external_id=user, item__external_id=cited[0]).delete()
                    fell.append(score(user, result["item_id"]) < before)
                    transaction.set_rollback(True)
    assert len(fell) >= 20
    # Trees also read the history as a whole, which a reason leaves as it is.
    assert sum(fell) >= len(fell) * (0.9 if len(live.current().model.ranker.forest.leaves) else 1)


def test_a_list_with_nothing_personal_says_so(site):
    assert {result["reason"]["kind"] for result in site.results()} <= {"popular", "trending"}


def test_following_someone_reveals_nothing_private(site):
    secrets = ["garden-39", "space-38", "cooking-37"]
    site.act("private person", "purchase", *secrets)
    site.train()
    site.post("follows", {"user_id": "snoop", "followee_id": "private person"})
    results = site.results(user_id="snoop")
    assert not {result["item_id"] for result in results} & set(secrets)
    assert not any(result["reason"]["item_ids"] or result["reason"]["kind"] == "follows" for result in results)
    assert "private person" not in json.dumps(results)


def test_a_hidden_item_is_not_named_in_a_reason(site):
    site.act("new", "purchase", "sailing-3")
    site.post("items", {"item_id": "sailing-3", "hidden": True})
    reason = site.results(user_id="new")[0]["reason"]
    assert reason == {"kind": "history", "text": "Because you bought an item that is no longer listed", "item_ids": []}
