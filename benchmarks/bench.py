"""What every part of the benchmark works on: a folder of data, and an installation that holds it."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from tests.processes import Installation, Server
from tests.servers import Postgres

TABLES = ("items", "users", "follows", "events")
# A process starts with its parent's peak of memory, so a small parent stands between this one and the command.
WATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
NO_SCHEDULE = "from recommender.models import State; State.objects.update(train_every_hours=None)"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: int  # the peak of the largest process


@dataclass
class Bench:
    work: Path
    data: Path
    site: Installation

    @classmethod
    @contextmanager
    def at(cls, work: Path, data: Path, *, postgres: bool) -> Iterator["Bench"]:
        with ExitStack() as stack:
            if postgres:
                server = stack.enter_context(DurablePostgres())
                yield cls(work, data, Installation(server.folder / "home", {"DATABASE_URL": server.new_database()}))
            else:
                yield cls(work, data, Installation(work / "home"))

    @cached_property
    def events(self) -> dict[str, np.ndarray]:
        return self._read("events", "user_id", "item_id", "value")

    @cached_property
    def items(self) -> dict[str, np.ndarray]:
        return self._read("items", "item_id", "title", "channel")

    def draw(self, column: str, count: int, seed: int = 0) -> list[str]:
        """Different users or items, each as likely as any other. They repeat only if there are too few."""
        known = np.random.default_rng(seed).permutation(sorted(set(self.events[column])))
        return np.resize(known, count).tolist()

    def cost(self, *args: object) -> Cost:
        """Of one command, from the start of its process to the end."""
        command = [sys.executable, "-c", WATCH, sys.executable, "-m", "recsite", *map(str, args)]
        done = subprocess.run(command, env=self.site.env, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        seconds, kilobytes = done.stdout.split()
        return Cost(float(seconds), int(kilobytes) // 1024)

    def load(self) -> Iterator[tuple[str, Cost]]:
        """Ingest and train, unless the home was kept."""
        if not (done := self.site.home / "loaded").exists():
            self.site.run("export", "follows")  # sets the home up
            self.site.run("shell", "-c", NO_SCHEDULE)
            for table in TABLES:
                if (path := self.data / f"{table}.csv.gz").exists():
                    yield f"ingest {table}", self.cost("ingest", table, path)
            yield "train", self.cost("train")
            done.touch()

    @contextmanager
    def serve(self) -> Iterator[Server]:
        list(self.load())
        with self.site.serve("serve", "--settings", "benchmarks.settings") as server:
            yield server

    @cached_property
    def key(self) -> str:
        return self.site.run("apikey", "create", f"benchmark {time.time()}").stdout.strip()

    def _read(self, table: str, *names: str) -> dict[str, np.ndarray]:
        types = {name: pa.float32() if name == "value" else pa.string() for name in names}
        options = csv.ConvertOptions(column_types=types, include_columns=names, include_missing_columns=True)
        found = csv.read_csv(self.data / f"{table}.csv.gz", None, csv.ParseOptions(newlines_in_values=True), options)
        return {name: found[name].to_numpy() for name in names}


class DurablePostgres(Postgres):
    """As it is installed: unlike the tests' server, it waits for the disk."""

    def command(self) -> list:
        return [part for part in super().command() if part != "-F"]
