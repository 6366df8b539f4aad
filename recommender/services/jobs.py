"""Background work behind a `Job` row: asked for once, claimed once, and taken over if its process dies."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import Error, IntegrityError, InterfaceError, OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Greatest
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


class Interrupted(Exception):
    """This attempt cannot go on, though another may succeed."""


class Attempt(NamedTuple):
    """One try at a job. Its steps may be taken in several processes, for as long as the row names this try."""

    job: int
    number: int

    @property
    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job, status=Job.Status.RUNNING, attempts=self.number)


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
    if attempt := claim(job_id):
        step(attempt, work, watcher)


def claim(job_id: int) -> Attempt | None:
    """None unless the job is queued. Of several processes that ask at once, one gets it."""
    queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
    before = queued.values_list("attempts", flat=True).first()
    if before is None:
        return None
    now, attempt = timezone.now(), Attempt(job_id, before + 1)
    taken = {"attempts": attempt.number, "process": _process_name(os.getpid()), "started_at": now, "heartbeat_at": now}
    return attempt if queued.filter(attempts=before).update(status=Job.Status.RUNNING, error="", **taken) else None


def step(attempt: Attempt, work: Callable[[Progress], str | None], watcher: Progress = silent) -> None:
    """Do `work` unless the attempt is over. It returns the job's outcome in words, or None if more steps follow."""
    ours = attempt.row
    try:
        if not ours.update(heartbeat_at=timezone.now(), process=_process_name(os.getpid())):
            return
        with (heartbeat := _Heartbeat(ours, watcher)) as progress:
            outcome = work(progress)
    except Withdrawn:
        return
    except (KeyboardInterrupt, SystemExit):
        if watcher is not silent:  # a person has stopped it; a worker that is shut down leaves it to the next
            ours.update(status=Job.Status.CANCELLED, finished_at=timezone.now())
        raise
    except (Interrupted, OperationalError, InterfaceError) as error:
        log.warning("Job %s was interrupted: %s", attempt.job, error)
        with suppress(Error):  # if the database is still away, the job's silence has the same effect
            reconnect()
            _queue_again(ours, f"It was interrupted {MOST_ATTEMPTS} times: {error}")
    except InvalidInput as error:
        _end(ours, status=Job.Status.FAILED, error=str(error))
    except Exception as error:
        log.log(logging.ERROR if watcher is silent else logging.INFO, "Job %s failed", attempt.job, exc_info=True)
        _end(ours, status=Job.Status.FAILED, error=f"{type(error).__name__}: {error}")
    else:
        if outcome is None:
            heartbeat.write()  # a step may be shorter than a beat
        else:
            _end(ours, status=Job.Status.DONE, progress=1, stage=outcome)


def reconnect() -> None:
    """For after long work, during which the database may have been restarted."""
    if connection.connection is not None and not connection.in_atomic_block and not connection.is_usable():
        connection.close()


def reclaim(*, ended: int | None = None) -> None:
    """Queue again, a bounded number of times, the jobs whose process has fallen silent or has `ended` on this host."""
    silent_since = timezone.now() - PRESUMED_DEAD
    gone = Q(process=_process_name(ended)) if ended else Q(heartbeat_at__lt=silent_since)
    lost = Job.objects.filter(gone, status=Job.Status.RUNNING)
    if lost.exists():
        _queue_again(lost, f"Its process died {MOST_ATTEMPTS} times. The machine may have too little memory.")


def _queue_again(jobs: QuerySet[Job], error: str) -> None:
    _end(jobs.filter(attempts__gte=MOST_ATTEMPTS), status=Job.Status.FAILED, error=error)
    jobs.filter(attempts__lt=MOST_ATTEMPTS).update(status=Job.Status.QUEUED, progress=0, stage="")


def _end(jobs: QuerySet[Job], **outcome: object) -> None:
    reconnect()
    jobs.update(finished_at=timezone.now(), **outcome)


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
            self.write()
        connection.close()

    def write(self) -> None:
        stage, done = self._latest
        news = {"stage": stage, "progress": Greatest("progress", float(done))} if stage else {}
        try:
            self._withdrawn = not self._job.update(heartbeat_at=timezone.now(), **news)
        except Error:
            connection.close()
