"""HTTP: each endpoint with one client, lists under load, and batches of events. The load needs `wrk` on the PATH."""

import re
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from urllib.parse import quote

import numpy as np

from .bench import Bench
from .client import Client
from .latency import BATCH, LONG_HISTORY, WARM_UP, give_long_history, spread
from .tables import show

LISTS, OTHERS, CHANGES, BATCHES = 3000, 300, 50, 60  # requests
CONNECTIONS, LOAD_SECONDS, ROUNDS = 16, 6, 5
GORSE = {"recommend": "recommend/{user}", "neighbours": "item/{item}/neighbors", "latest": "latest"}
EACH_PATH = """
local paths, turn = {}, 0
for path in io.lines(%r) do paths[#paths + 1] = path end
request = function() turn = turn %% #paths + 1; return wrk.format("GET", paths[turn]) end
"""


def run(bench: Bench) -> None:
    with bench.serve() as server:
        api, added = Client(server.url, bench.key), []
        try:
            show("One client", ["request, ms", "median", "p95", "p99"], _latencies(bench, api, added))
            show("Rates", ["what", "a second", "of an empty view"], _rates(bench, server.url, added))
        finally:
            api = Client(server.url, bench.key)
            for user in added:
                api.call("users/", method="DELETE", user_id=user)


def _latencies(bench: Bench, api: Client, added: list[str]) -> Iterator[tuple]:
    random, count = np.random.default_rng(0), OTHERS + WARM_UP
    users, items = bench.draw("user_id", LISTS + WARM_UP), bench.draw("item_id", LONG_HISTORY)
    listed = random.integers(len(bench.items["item_id"]), size=count)
    titled, channels = bench.items["item_id"][listed], bench.items["channel"][listed]
    words = [random.choice(title.split() or ["a"]) for title in bench.items["title"][listed]]

    def row(name: str, request: Callable[[int], object], count: int = OTHERS) -> tuple:
        return name, *spread(api, request, count)

    def get(name: str, path: str, query: Callable[[int], dict] = lambda turn: {}, count: int = OTHERS) -> tuple:
        return row(name, lambda turn: api.call(path, user_id=users[turn], **query(turn)), count)

    yield get("a personal list, a different user each time", "recommendations/", count=LISTS)
    yield get("the same, of one channel", "recommendations/", lambda turn: {"channel": channels[turn]})
    yield get("the same, 100 long", "recommendations/", lambda turn: {"limit": 100})
    for order in ("trending", "newest", "top_rated"):
        yield get(order, "recommendations/", lambda turn, order=order: {"order": order})
    yield get("similar items", "similar/", lambda turn: {"item_id": titled[turn]})
    yield get("search for a word of a title", "search/", lambda turn: {"q": words[turn]})
    yield get("search for its first three letters", "search/", lambda turn: {"q": words[turn][:3]})
    yield row("rank 100 items", lambda n: api.call("rank/", {"user_id": users[n], "item_ids": items[n:][:100]}))
    for table in ("events", "users", "follows"):
        yield get(f"read {table} of a user", f"{table}/")
    yield row("read an item", lambda turn: api.call("items/", item_id=titled[turn]))
    site = Client(api.url)
    yield "the site's item page", *spread(site, lambda turn: site.call("site/item/", item_id=titled[turn]), OTHERS)
    for name, path in GORSE.items():
        addresses = [path.format(user=quote(user), item=quote(item)) for user, item in zip(users, titled, strict=False)]
        yield row(f"Gorse: {name}", lambda turn, addresses=addresses: api.call(f"/gorse/api/{addresses[turn]}"))

    added += [busy := uuid.uuid4().hex, fickle := uuid.uuid4().hex]
    yield row("write one event", lambda turn: api.call("events/", [{"user_id": fickle, "item_id": items[turn]}]))
    yield row("the list after an event", lambda turn: _react(api, fickle))
    give_long_history(api, busy, items)
    yield row(f"a list after {LONG_HISTORY:,} events", lambda _: api.call("recommendations/", user_id=busy), 100)
    for name, request in _changes(api, busy, items).items():
        yield row(name, request, CHANGES)


def _changes(api: Client, user: str, items: list[str]) -> dict[str, Callable[[int], object]]:
    """In this order, they leave nothing behind but the user's events."""
    new = [uuid.uuid4().hex for _ in range(CHANGES + WARM_UP)]
    return {
        "add a user": lambda turn: api.call("users/", [{"user_id": new[turn]}]),
        "change a user": lambda turn: api.call("users/", [{"user_id": new[turn], "age": 30}], "PATCH"),
        "add a follow": lambda turn: api.call("follows/", [{"user_id": new[turn], "followee_id": user}]),
        "Gorse: add feedback": lambda turn: api.call(
            "/gorse/api/feedback", [{"FeedbackType": "like", "UserId": new[turn], "ItemId": items[turn]}]
        ),
        "merge into that user": lambda turn: api.call("users/merge/", {"user_id": new[turn], "into": user}),
        "delete an event": lambda turn: api.call("events/", None, "DELETE", user_id=user, item_id=items[turn]),
        "add an item": lambda turn: api.call("items/", [{"item_id": new[turn], "title": "New", "channel": "news"}]),
        "change an item": lambda turn: api.call("items/", [{"item_id": new[turn], "price": 5}], "PATCH"),
        "the list after a changed item": lambda turn: (
            api.call("items/", [{"item_id": new[turn], "price": 6}], "PATCH"),
            api.call("recommendations/"),
        ),
        "delete an item": lambda turn: api.call("items/", None, "DELETE", item_id=new[turn]),
    }


def _react(api: Client, user: str) -> None:
    for card in api.call("recommendations/", user_id=user)["results"][:1]:
        api.call("events/", [{"user_id": user, "item_id": card["item_id"]}])
        if card["item_id"] in [one["item_id"] for one in api.call("recommendations/", user_id=user)["results"]]:
            raise RuntimeError("A list did not follow the event before it.")


def _rates(bench: Bench, url: str, added: list[str]) -> Iterator[tuple]:
    lists = [f"/api/v1/recommendations/?user_id={quote(user)}" for user in bench.draw("user_id", 50_000, seed=1)]
    # By turns, since a shared machine's speed drifts, and for long enough to include the server's chores.
    rounds = [
        [_under_load(bench, url, paths) for paths in (["/empty/"], lists[turn::ROUNDS])] for turn in range(ROUNDS)
    ]
    empty, personal = np.mean(rounds, axis=0).tolist()
    yield "an empty DRF view, under load", empty, ""
    yield "personal lists, under load", personal, f"1/{empty / personal:.1f}"

    api, random = Client(url, bench.key), np.random.default_rng(0)
    added += (people := [uuid.uuid4().hex for _ in range(300)])
    items = bench.draw("item_id", BATCH * BATCHES, seed=2)
    events = [
        {"user_id": people[person], "item_id": item, "event_id": uuid.uuid4().hex}
        for person, item in zip(random.integers(len(people), size=len(items)), items, strict=True)
    ]
    started = time.perf_counter()
    for start in range(0, len(events), BATCH):
        api.call("events/", events[start : start + BATCH])
    yield f"events in batches of {BATCH}, one client", len(events) / (time.perf_counter() - started), ""


def _under_load(bench: Bench, url: str, paths: list[str]) -> float:
    (listing := bench.work / "paths.txt").write_text("\n".join(paths))
    (script := bench.work / "paths.lua").write_text(EACH_PATH % str(listing))
    options = [
        "-t1",
        f"-c{CONNECTIONS}",
        f"-d{LOAD_SECONDS}s",
        "-s",
        script,
        "-H",
        f"Authorization: Bearer {bench.key}",
    ]
    printed = subprocess.run(["wrk", *options, url], capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in printed or "Socket errors" in printed:
        raise RuntimeError(printed)
    return float(re.findall(r"Requests/sec:\s+(\S+)", printed)[0])
