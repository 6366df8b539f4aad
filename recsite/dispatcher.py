"""Hands queued jobs to child processes, one of each kind at a time, and training to Celery where there is Redis.

Uploads and feeds never go to Celery: there they would queue behind a long training. While beat's ticks arrive, it
decides what is due; otherwise each server does. The job's row keeps any two from doing the same work.
"""

import logging
import subprocess
import sys
import threading
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection

from recommender import tasks
from recommender.models import Job
from recommender.services import jobs, schedule

from . import celery  # noqa: F401  (the app through which tasks are sent)

TICK = 2.0  # seconds

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._loop, daemon=True)
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(10)

    def _loop(self) -> None:
        while not self._stopping.wait(TICK):
            try:
                self._reap()
                self._dispatch()
            except Exception as error:
                log.warning("Background jobs are held up: %s", error)
                connection.close()
        for child in self._children.values():
            child.terminate()
            child.wait()
        with suppress(Error):  # without the database, their silence has them queued again later
            self._reap()

    def _dispatch(self) -> None:
        queued = schedule.tick(planning=not tasks.beat_is_on())
        # Training last: if Redis is down, the others have started by then.
        for job in sorted(queued, key=lambda job: job.kind == Job.Kind.TRAIN):
            if job.kind == Job.Kind.TRAIN and settings.REDIS_URL:
                tasks.send(job)
            elif job.kind not in self._children:
                self._start_child(job)

    def _start_child(self, job: Job) -> None:
        """A process for each job gives its memory back, and its crash takes nothing else down."""
        # -P keeps the working folder off the import path, where a stranger's files could stand in for ours.
        self._children[job.kind] = subprocess.Popen([sys.executable, "-P", "-m", "recsite", "runjob", str(job.pk)])

    def _reap(self) -> None:
        for kind, child in list(self._children.items()):
            if child.poll() is not None:
                jobs.reclaim(ended=child.pid)
                del self._children[kind]
