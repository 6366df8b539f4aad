"""Whether reasons are true: a copy of a user, less the cited item, is asked about the same results."""

import uuid

import numpy as np

from .bench import Bench
from .client import Client
from .tables import show

USERS, EACH = 100, 3


def run(bench: Bench) -> None:
    results, cited, falls = 0, 0, []
    with bench.serve() as server:
        api = Client(server.url, bench.key)
        for user in bench.draw("user_id", USERS):
            shown = api.call("recommendations/", user_id=user)["results"]
            owing = [card for card in shown if card["reason"]["item_ids"]]
            results, cited = results + len(shown), cited + len(owing)
            history = api.call("events/", user_id=user, limit=1000)["results"]
            falls += [_fall(api, history, card) for card in owing[:: len(owing) // EACH + 1]]
    row = ("results", results, 100 * cited / results, len(falls), 100 * float(np.mean(np.array(falls) > 0)))
    show("Reasons", ["", "shown", "citing an item, %", "tried", "lower without it, %"], [row])


def _fall(api: Client, history: list[dict], card: dict) -> float:
    copy, fields = uuid.uuid4().hex, ("item_id", "kind", "value", "timestamp")
    api.call("events/", [{name: event[name] for name in fields} | {"user_id": copy} for event in history])

    def score() -> float:
        return api.call("rank/", {"user_id": copy, "item_ids": [card["item_id"]]})["results"][0]["score"]

    before = score()
    api.call("events/", method="DELETE", user_id=copy, item_id=card["reason"]["item_ids"][0])
    after = score()
    api.call("users/", method="DELETE", user_id=copy)
    return before - after
