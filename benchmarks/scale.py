"""One point of the curves: run it on data of several sizes."""

import time

import numpy as np

from .bench import Bench
from .client import Client
from .latency import WARM_UP, spread
from .memory import megabytes
from .tables import show

REQUESTS = 500


def run(bench: Bench) -> None:
    rows = [(f"{name}, s", cost.seconds, cost.megabytes) for name, cost in bench.load()]
    users, key = bench.draw("user_id", REQUESTS + WARM_UP), bench.key
    words = [(title.split() or ["a"])[0] for title in np.random.default_rng(0).choice(bench.items["title"], len(users))]
    started = time.perf_counter()
    with bench.serve() as server:
        ready, api = time.perf_counter() - started, Client(server.url, key)
        lists = spread(api, lambda turn: api.call("recommendations/", user_id=users[turn]), REQUESTS)
        searches = spread(api, lambda turn: api.call("search/", user_id=users[turn], q=words[turn]), REQUESTS)
        rows += [("serve to ready, s", ready, megabytes(server.process.pid))]
    rows += [("a list, median ms", lists[0], ""), ("search, p95 ms", searches[1], "")]
    show(bench.size, ["", "time", "MB"], rows)
