"""What every part of the benchmark works on: a folder of data, and an installation that holds it."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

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


class Cost(NamedTuple):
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
    def events(self) -> pa.Table:
        return self._read("events", "user_id", "item_id", "value")

    @cached_property
    def items(self) -> dict[str, np.ndarray]:
        table = self._read("items", "item_id", "title", "channel")
        return {name: table[name].to_numpy() for name in table.column_names}

    @property
    def size(self) -> str:
        return f"{len(self.events):,} events, {len(self.items['item_id']):,} items"

    @property
    def rated(self) -> bool:
        return self.events["value"].null_count < len(self.events)

    def draw(self, column: str, count: int, seed: int = 0) -> list[str]:
        """Different users or items, each as likely as any other. They repeat only if there are too few."""
        known = self.events[column].unique()
        return known.take(np.resize(np.random.default_rng(seed).permutation(len(known)), count)).to_pylist()

    def cost(self, *args: object) -> Cost:
        """Of one command, from the start of its process to the end."""
        command = [sys.executable, "-c", WATCH, sys.executable, "-m", "recsite", *map(str, args)]
        done = subprocess.run(command, env=self.site.env, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        seconds, kilobytes = done.stdout.split()
        return Cost(float(seconds), int(kilobytes) // 1024)

    def load(self) -> Iterator[tuple[str, Cost]]:
        """Ingest and train, but for what a kept home has been through."""
        if not self.site.home.exists():
            self.site.run("export", "follows")  # sets the home up
            self.site.run("shell", "-c", NO_SCHEDULE)
        files = {table: self.data / f"{table}.csv.gz" for table in TABLES}
        commands = {f"ingest {table}": ("ingest", table, path) for table, path in files.items() if path.exists()}
        for name, words in (commands | {"train": ("train",)}).items():
            if not (done := self.site.home / f"{name}.done").exists():
                yield name, self.cost(*words)
                done.touch()

    @contextmanager
    def serve(self) -> Iterator[Server]:
        list(self.load())
        with self.site.serve("serve", "--settings", "benchmarks.settings") as server:
            yield server

    @cached_property
    def key(self) -> str:
        return self.site.run("apikey", "create", f"benchmark {time.time()}").stdout.strip()

    def _read(self, table: str, *names: str) -> pa.Table:
        types = {name: pa.float32() if name == "value" else pa.string() for name in names}
        options = csv.ConvertOptions(column_types=types, include_columns=names, include_missing_columns=True)
        return csv.read_csv(self.data / f"{table}.csv.gz", None, csv.ParseOptions(newlines_in_values=True), options)


class DurablePostgres(Postgres):
    """As it is installed: unlike the tests' server, it waits for the disk."""

    def command(self) -> list:
        return [part for part in super().command() if part != "-F"]
