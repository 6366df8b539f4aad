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
from .tables import show

LISTS, OTHERS, WARM_UP = 3000, 300, 10  # requests
LONG_HISTORY, BATCH, BATCHES = 10_000, 500, 60
CONNECTIONS, LOAD_SECONDS = 16, 8
EACH_PATH = """
local paths, turn = {}, 0
for path in io.lines(%r) do paths[#paths + 1] = path end
request = function() turn = turn %% #paths + 1; return wrk.format("GET", paths[turn]) end
"""


def run(bench: Bench) -> None:
    with bench.serve() as server:
        api, added = Client(server.url, bench.key), []
        try:
            show("One client", ["request, ms", "median", "p95", "p99"], _latencies(bench, api, server.url, added))
            show("Rates", ["what", "a second", "of an empty view"], _rates(bench, server.url, added))
        finally:
            api = Client(server.url, bench.key)
            for user in added:
                api.call("users/", method="DELETE", user_id=user)


def _latencies(bench: Bench, api: Client, url: str, added: list[str]) -> Iterator[tuple]:
    random, count = np.random.default_rng(0), OTHERS + WARM_UP
    users, items = bench.draw("user_id", LISTS + WARM_UP), bench.draw("item_id", LONG_HISTORY)
    listed = random.integers(len(bench.items["item_id"]), size=count)
    titled, channels = bench.items["item_id"][listed], bench.items["channel"][listed]
    words = [random.choice(title.split() or ["a"]) for title in bench.items["title"][listed]]

    def row(name: str, client: Client, request: Callable[[int], object], count: int = OTHERS) -> tuple:
        times = [(request(turn), client.seconds * 1000)[1] for turn in range(count + WARM_UP)]
        return name, *np.percentile(times[WARM_UP:], [50, 95, 99]).tolist()

    def get(name: str, path: str, query: Callable[[int], dict] = lambda turn: {}, count: int = OTHERS) -> tuple:
        return row(name, api, lambda turn: api.call(path, user_id=users[turn], **query(turn)), count)

    yield get("a personal list, a different user each time", "recommendations/", count=LISTS)
    yield get("the same, of one channel", "recommendations/", lambda turn: {"channel": channels[turn]})
    yield get("the same, 100 long", "recommendations/", lambda turn: {"limit": 100})
    for order in ("trending", "newest", "top_rated"):
        yield get(order, "recommendations/", lambda turn, order=order: {"order": order})
    yield get("similar items", "similar/", lambda turn: {"item_id": titled[turn]})
    yield get("search for a word of a title", "search/", lambda turn: {"q": words[turn]})
    yield get("search for its first three letters", "search/", lambda turn: {"q": words[turn][:3]})
    yield row("rank 100 items", api, lambda n: api.call("rank/", {"user_id": users[n], "item_ids": items[n:][:100]}))
    yield get("read a user's events", "events/")
    yield row("read an item", api, lambda turn: api.call("items/", item_id=titled[turn]))

    added += [busy := uuid.uuid4().hex, fickle := uuid.uuid4().hex]
    yield row("write one event", api, lambda turn: api.call("events/", [{"user_id": fickle, "item_id": items[turn]}]))
    yield row("the list after an event", api, lambda turn: _react(api, fickle))
    for start in range(0, LONG_HISTORY, BATCH):
        api.call("events/", [{"user_id": busy, "item_id": item} for item in items[start : start + BATCH]])
    yield row(f"a list after {LONG_HISTORY:,} events", api, lambda _: api.call("recommendations/", user_id=busy), 100)

    site = Client(url)
    yield row("site: favourite", site, lambda n: site.call("site/marks/", {"item_id": titled[n], "favorite": True}), 40)
    yield row("site: the item page", site, lambda turn: site.call("site/item/", item_id=titled[turn]), 100)
    yield row("site: reviews", site, lambda turn: site.call("site/reviews/", item_id=titled[turn]), 40)
    for path in ("recommendations/", "site/channels/", "site/taste/", "site/marks/", "site/shelf/?shelf=history"):
        yield row(f"site: {path.removeprefix('site/')}", site, lambda _, path=path: site.call(path), 40)


def _react(api: Client, user: str) -> None:
    for card in api.call("recommendations/", user_id=user)["results"][:1]:
        api.call("events/", [{"user_id": user, "item_id": card["item_id"]}])
        if card["item_id"] in [one["item_id"] for one in api.call("recommendations/", user_id=user)["results"]]:
            raise RuntimeError("A list did not follow the event before it.")


def _rates(bench: Bench, url: str, added: list[str]) -> Iterator[tuple]:
    lists = [f"/api/v1/recommendations/?user_id={quote(user)}" for user in bench.draw("user_id", 20_000, seed=1)]
    empty, personal = _under_load(bench, url, ["/empty/"]), _under_load(bench, url, lists)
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
