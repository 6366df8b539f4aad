"""Hands queued jobs to child processes, one of each kind at a time, and training to Celery where there is Redis.

Uploads and feeds never go to Celery: there they would queue behind a long training.
"""

import logging
import subprocess
import sys
import threading
import time

from django.conf import settings
from django.db import connection

from recommender.models import Job
from recommender.services import jobs, schedule

TICK = 2.0  # seconds
RESEND_AFTER = 60.0  # a message can be lost with Redis; a second one is harmless, as a job is claimed once

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._loop, daemon=True)
        self._sent: tuple[tuple[int, int], float] | None = None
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
                # Training last: if Redis is down, the others have started by then.
                for job in sorted(schedule.tick(), key=lambda job: job.kind == Job.Kind.TRAIN):
                    if job.kind == Job.Kind.TRAIN and settings.REDIS_URL:
                        self._send(job)
                    elif job.kind not in self._children:
                        self._start_child(job)
            except Exception as error:
                log.warning("Background jobs are held up: %s", error)
                connection.close()
        for child in self._children.values():
            child.terminate()
            child.wait()
        self._reap()

    def _send(self, job: Job) -> None:
        from recommender import tasks

        from .celery import app

        attempt = (job.pk, job.attempts)
        if self._sent is None or self._sent[0] != attempt or time.monotonic() > self._sent[1] + RESEND_AFTER:
            app.send_task(tasks.train.name, (job.pk,), retry=False)
            self._sent = (attempt, time.monotonic())

    def _start_child(self, job: Job) -> None:
        """A process for each job gives its memory back, and its crash takes nothing else down."""
        # -P keeps the working folder off the import path, where a stranger's files could stand in for ours.
        self._children[job.kind] = subprocess.Popen([sys.executable, "-P", "-m", "recsite", "runjob", str(job.pk)])

    def _reap(self) -> None:
        for kind, child in list(self._children.items()):
            if child.poll() is not None:
                jobs.reclaim(ended=child.pid)
                del self._children[kind]
