"""Background work behind a `Job` row: asked for once, claimed once, and taken over if its process dies."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from ..engine.progress import Progress, silent
from ..errors import InvalidInput
from ..models import Job

HEARTBEAT = 1.0  # seconds
PRESUMED_DEAD = timedelta(seconds=60)
MOST_ATTEMPTS = 3

log = logging.getLogger(__name__)


class Withdrawn(Exception):
    """The job was cancelled, or handed to another process."""


def request(*, kind: Job.Kind, cause: str) -> Job:
    """A new job, or the open one of this kind. Imports are not asked for here: each upload has its own."""
    while True:
        if job := Job.objects.filter(kind=kind, status__in=Job.OPEN).first():
            return job
        try:
            with transaction.atomic():
                return Job.objects.create(kind=kind, cause=cause)
        except IntegrityError:
            continue


def run(job_id: int, work: Callable[[Progress], str], watcher: Progress = silent) -> None:
    """Do the job, unless it is already taken. `work` returns the outcome in words."""
    now = timezone.now()
    queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
    claim = {"process": _process_name(os.getpid()), "attempts": F("attempts") + 1, "started_at": now}
    if not queued.update(status=Job.Status.RUNNING, heartbeat_at=now, **claim):
        return
    ours = Job.objects.filter(pk=job_id, status=Job.Status.RUNNING, started_at=now)
    try:
        with _Heartbeat(ours, watcher) as progress:
            outcome = work(progress)
    except Withdrawn:
        return
    except (KeyboardInterrupt, SystemExit):
        ours.update(status=Job.Status.CANCELLED, finished_at=timezone.now())
        raise
    except InvalidInput as error:
        ours.update(status=Job.Status.FAILED, error=str(error), finished_at=timezone.now())
    except Exception as error:
        log.log(logging.ERROR if watcher is silent else logging.INFO, "Job %s failed", job_id, exc_info=True)
        ours.update(status=Job.Status.FAILED, error=f"{type(error).__name__}: {error}", finished_at=timezone.now())
    else:
        ours.update(status=Job.Status.DONE, progress=1, stage=outcome, finished_at=timezone.now())


def reclaim(*, ended: int | None = None) -> None:
    """Queue again, a bounded number of times, the jobs whose process has fallen silent or has `ended` on this host."""
    silent_since = timezone.now() - PRESUMED_DEAD
    gone = Q(process=_process_name(ended)) if ended else Q(heartbeat_at__lt=silent_since)
    lost = Job.objects.filter(gone, status=Job.Status.RUNNING)
    if lost.exists():
        error = f"Its process died {MOST_ATTEMPTS} times. The machine may have too little memory."
        spent = lost.filter(attempts__gte=MOST_ATTEMPTS)
        spent.update(status=Job.Status.FAILED, error=error, finished_at=timezone.now())
        lost.update(status=Job.Status.QUEUED, progress=0, stage="")


def _process_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


class _Heartbeat:
    """Writes the progress from a thread of its own, so that a long stage is not taken for a death."""

    def __init__(self, job: QuerySet[Job], watcher: Progress) -> None:
        self._job, self._watcher = job, watcher
        self._latest, self._withdrawn = ("", 0.0), False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> Progress:
        self._thread.start()
        return self._report

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._thread.join()

    def _report(self, stage: str, done: float) -> None:
        if self._withdrawn:
            raise Withdrawn
        self._latest = (stage, done)
        self._watcher(stage, done)

    def _beat(self) -> None:
        while not self._stop.wait(HEARTBEAT):
            stage, done = self._latest
            try:
                self._withdrawn = not self._job.update(heartbeat_at=timezone.now(), stage=stage, progress=done)
            except DatabaseError:
                connection.close()
        connection.close()
