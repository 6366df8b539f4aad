"""The unmodified PyGorse client, in both of its forms."""

import asyncio
import inspect
import uuid

import pytest
from gorse import AsyncGorse, Gorse, GorseException

from tests import audience

NOON = "2021-01-29T12:00:00Z"


class Client:
    """Waits for the asynchronous client, and notes which calls were made."""

    def __init__(self, client):
        self._client, self.called = client, set()

    def __getattr__(self, name):
        def call(*args, **options):
            self.called.add(name)
            result = getattr(self._client, name)(*args, **options)
            return asyncio.run(result) if inspect.iscoroutine(result) else result

        return call


def every(fetch):
    found, cursor = fetch(70)
    while cursor:
        page, cursor = fetch(70, cursor)
        found += page
    return found


def status(call, *args):
    with pytest.raises(GorseException) as failure:
        call(*args)
    return failure.value.status_code


def users(client, name):
    user = {"UserId": name, "Labels": {"gender": "F", "likes": ["Sailing"]}, "Comment": "Skipper"}
    assert client.insert_user(user) == {"RowAffected": 1}
    assert client.get_user(name) == user
    assert client.insert_users([user | {"Labels": ["Space"]}, {"UserId": f"{name} 书"}]) == {"RowAffected": 2}
    assert user | {"Labels": ["Space"]} in every(client.get_users)
    assert client.delete_user(f"{name} 书") == client.delete_user(name) == {"RowAffected": 1}
    assert status(client.get_user, name) == 404


def items(client, name):
    item = {"ItemId": name, "IsHidden": False, "Categories": ["Film"], "Timestamp": NOON, "Comment": "Zeppelin days"}
    item["Labels"] = {"embedding": [0.25, 0.5], "cast": ["Quokka"]}
    assert client.insert_item(item) == {"RowAffected": 1}
    assert client.get_item(name) == item
    assert item in every(client.get_items)
    assert client.search_items("zeppelin quokka") == [item]
    assert client.update_item(name, comment="Airship days", is_hidden=True) == {"RowAffected": 1}
    assert client.get_item(name) == item | {"Comment": "Airship days", "IsHidden": True}
    assert client.delete_item(name) == {"RowAffected": 1}
    assert status(client.get_item, name) == status(client.update_item, name) == 404


def feedback(client, name):
    clap = {"FeedbackType": "clap", "UserId": name, "ItemId": "space-1", "Value": 2, "Timestamp": NOON, "Comment": ""}
    assert client.insert_feedback("clap", name, "space-1", NOON) == {"RowAffected": 1}
    assert client.insert_feedbacks([clap, clap, clap | {"FeedbackType": "star"}]) == {"RowAffected": 3}
    assert client.list_feedbacks("clap", name) == [clap | {"Value": 4}]
    assert clap | {"FeedbackType": "star"} in every(client.get_feedbacks)
    assert client.delete_feedback(name, "space-1") == {"RowAffected": 2}
    assert client.list_feedbacks("clap", name) == []


def lists(client, name):
    def ids(**options):
        return [score.id for score in client.get_recommend(name, n=4, **options)]

    liked = [{"FeedbackType": "like", "UserId": name, "ItemId": f"sailing-{n}", "Timestamp": NOON} for n in range(3)]
    session = [score["Id"] for score in client.session_recommend(liked, n=4)]
    assert status(client.get_user, name) == 404
    client.insert_feedbacks(liked)
    neighbours = [score["Id"] for score in client.get_neighbors("sailing-0", n=4)]
    for found in (session, ids(), neighbours):
        assert list(map(audience.theme_of, found)) == ["sailing"] * 4 and "sailing-0" not in found
    assert set(map(audience.theme_of, ids(category="Garden"))) == {"garden"}
    assert not set(ids()) & set(ids(offset=4))

    later = {"write_back_type": "read", "write_back_delay": "10m"}
    assert set(ids(**later)) & set(ids(**later))
    shown = ids(write_back_type="read")
    assert not set(shown) & set(ids())
    assert set(shown) <= {one["ItemId"] for one in client.list_feedbacks("read", name)}


@pytest.mark.parametrize("kind", [Gorse, AsyncGorse])
def test_every_call_of_the_client_works(server, kind):
    client = Client(kind(f"{server.url}/gorse", server.key))
    for calls in (users, items, feedback, lists):
        calls(client, f"{calls.__name__}-{uuid.uuid4().hex}")
    assert client.called == {name for name in vars(kind) if not name.startswith("_")}


def test_a_wrong_key_is_refused(server):
    assert status(Gorse(f"{server.url}/gorse", "rs_wrong").get_users, 1) == 401
