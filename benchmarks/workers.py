"""What a second Celery worker gains. Each worker is held to one core, as if it were a small machine of its own."""

import os
from contextlib import ExitStack

from tests.processes import Installation
from tests.servers import Postgres, Redis

from .bench import TABLES, Bench
from .tables import show

TRAIN = """
import time
from recommender import tasks
from recommender.services import jobs
from recsite.celery import app
while len(app.control.ping()) < %d:
    pass
job, started = jobs.request(kind="train", cause="A benchmark."), time.perf_counter()
tasks.send(job)
while job.status in job.OPEN:
    time.sleep(0.2)
    job.refresh_from_db()
assert job.status == "done", job.error
print(time.perf_counter() - started)
"""


def run(bench: Bench) -> None:
    with Postgres() as postgres, Redis() as redis:
        site = Installation(redis.folder / "home", {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url})
        for table in TABLES:
            if (path := bench.data / f"{table}.csv.gz").exists():
                site.run("ingest", table, path)
        one, two = _train(site, 1), _train(site, 2)
    show("Celery workers", ["workers", "training, s", "times as fast"], [(1, one, 1.0), (2, two, one / two)])


def _train(site: Installation, workers: int) -> float:
    cores = os.sched_getaffinity(0)
    with ExitStack() as running:
        for core in sorted(cores)[:workers]:
            os.sched_setaffinity(0, {core})
            running.enter_context(site.start("worker"))
            os.sched_setaffinity(0, cores)
        return float(site.run("shell", "-v0", "-c", TRAIN % workers).stdout)
