"""The memory of one machine that serves lists while it trains. Linux alone."""

import re
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from .bench import Bench
from .client import Client
from .tables import show

USERS, LISTS_A_LOOK = 5000, 20


def run(bench: Bench) -> None:
    users, key = cycle(bench.draw("user_id", USERS)), bench.key
    with bench.serve() as server:
        api = Client(server.url, key)

        def look(*others: int) -> int:
            for _ in range(LISTS_A_LOOK):
                api.call("recommendations/", user_id=next(users))
            return sum(map(megabytes, (server.process.pid, *others)))

        peak = serving = max(look() for _ in range(USERS // LISTS_A_LOOK))
        with bench.site.start("train") as (training, _):
            while training.poll() is None:
                peak = max(peak, look(training.pid))
            if training.returncode:
                raise RuntimeError("The training failed.")
    show(f"Memory: {bench.size}", ["all processes", "MB"], [("serving", serving), ("serving and training", peak)])


def megabytes(pid: int) -> int:
    """Of a process and its children together, with what they share counted once. Nothing, if it has ended."""
    process = Path(f"/proc/{pid}")
    with suppress(OSError):
        children = " ".join(path.read_text() for path in process.glob("task/*/children")).split()
        own = re.findall(r"^Pss:\s+(\d+)", (process / "smaps_rollup").read_text(), re.MULTILINE)
        return sum(map(int, own)) // 1024 + sum(megabytes(int(child)) for child in children)
    return 0
