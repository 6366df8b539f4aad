"""The command line: time and peak memory, process start included."""

import csv
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.processes import Installation

from .bench import Bench, Cost
from .tables import show

USERS, PAIRS = 130_000, 20_000


def run(bench: Bench) -> None:
    show(f"Commands: {bench.size}", ["command", "seconds", "rows a second", "MB"], _rows(bench))


def _rows(bench: Bench) -> Iterator[tuple]:
    events = len(bench.events)

    def row(name: str, cost: Cost, rows: int = 0) -> tuple:
        return name, cost.seconds, round(rows / cost.seconds) if rows else "", cost.megabytes

    for name, cost in bench.load():
        yield row(name, cost, {"ingest events": events, "ingest items": len(bench.items["item_id"])}.get(name, 0))
    users = list(dict.fromkeys(bench.draw("user_id", USERS)))
    asked = _file(bench.work / "users.csv", ["user_id"], zip(users))
    yield row(f"recommend, {len(users):,} users", bench.cost("recommend", "--users", asked), len(users))
    if bench.rated:
        rows = np.random.default_rng(0).integers(events, size=PAIRS)
        pairs = zip(bench.events["user_id"].take(rows).to_pylist(), bench.draw("item_id", PAIRS), strict=True)
        asked = _file(bench.work / "pairs.csv", ["user_id", "item_id"], pairs)
        yield row(f"predict, {PAIRS:,} pairs", bench.cost("predict", asked), PAIRS)
    yield row("export events", bench.cost("export", "events"), events)
    yield row("export items", bench.cost("export", "items"), len(bench.items["item_id"]))
    (backup := bench.work / "backup").unlink(missing_ok=True)
    yield row("backup", bench.cost("backup", backup), events)
    with tempfile.TemporaryDirectory(dir=bench.work) as home:
        yield row("restore, to SQLite", replace(bench, site=Installation(Path(home))).cost("restore", backup), events)
    yield row("apikey create", bench.cost("apikey", "create", "benchmark"))
    yield row("--help", bench.cost("--help"))
    started = time.perf_counter()
    with bench.serve():
        ready = time.perf_counter() - started
    yield "serve, to ready", ready, "", ""


def _file(path: Path, header: list[str], rows: Iterable[Sequence[str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path
