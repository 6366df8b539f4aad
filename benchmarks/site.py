"""The endpoints behind the site's pages, for a new member and for one with 10,000 events."""

import uuid
from collections.abc import Callable, Iterator

import numpy as np

from .bench import Bench
from .client import Client
from .latency import LONG_HISTORY, give_long_history, spread
from .tables import show

PASSWORD = "plain mossy lantern"
TURNS = 20
KINDS = ("view",) * 6 + ("favorite", "cart", "rating", "purchase")
READS = (
    *("session/", "channels/", "marks/", "taste/", "account/", "following/", "download/"),
    *("reviews/", "reviews/?followed=true", "shelf/?shelf=history", "shelf/?shelf=ratings", "shelf/?shelf=liked"),
)


def run(bench: Bench) -> None:
    with bench.serve() as server:
        new, busy = (dict(_medians(bench, server.url, events)) for events in (0, LONG_HISTORY))
    rows = [(name, new[name], busy[name]) for name in new]
    show("The site's endpoints", ["median, ms", "a new member", f"with {LONG_HISTORY:,} events"], rows)


def _medians(bench: Bench, url: str, events: int) -> Iterator[tuple[str, float]]:
    site, login = Client(url), {"username": uuid.uuid4().hex, "password": PASSWORD}
    items = np.random.default_rng(0).choice(bench.items["item_id"], 100).tolist()

    def median(name: str, request: Callable[[int], object]) -> tuple[str, float]:
        return name, spread(site, request, TURNS)[0]

    def once(name: str, path: str, body: object) -> tuple[str, float]:
        site.call(f"site/{path}", body)
        return name, site.seconds * 1000

    def mark(turn: int, **marks: object) -> dict:
        return site.call("site/marks/", {"item_id": items[turn], **marks})

    yield once("register, once", "register/", login)
    user, key = site.call("site/download/")["profile"]["user_id"], site.call("site/session/")["member"]["id"]
    give_long_history(Client(url, bench.key), user, bench.draw("item_id", events), KINDS)
    yield median("favourite", lambda turn: mark(turn, favorite=True))
    yield median("review", lambda turn: mark(turn, rating=4, review="Simulated."))
    yield median("undo", lambda turn: site.call("site/undo/", mark(turn, cart=True)))
    yield median("view", lambda turn: site.call("site/views/", {"item_id": items[turn]}))
    yield median("forget", lambda turn: site.call("site/forget/", {"item_id": items[turn + 50]}))
    yield median("move the novelty", lambda turn: site.call("site/taste/", {"novelty": 0.3}))
    yield median("the personal list", lambda turn: site.call("recommendations/"))
    yield median("item/", lambda turn: site.call("site/item/", item_id=items[turn]))
    yield median("an item's reviews", lambda turn: site.call("site/reviews/", item_id=items[turn]))
    yield median("their public page", lambda turn: site.call(f"site/people/{key}/"))
    for path in READS:
        yield median(path, lambda turn, path=path: site.call(f"site/{path}"))
    yield once("sign in, once", "session/", login)
    yield once("delete the account, once", "erase/", {"password": PASSWORD})
