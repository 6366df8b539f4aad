"""Celery's part: beat's tick, and training as a canvas. A message holds only names: the job's row is the truth.

A canvas that loses a worker or a message never finishes. Its job then falls silent, and is queued again.
"""

from functools import cache, partial
from typing import Any

from celery import chord, shared_task
from django.conf import settings
from redis import Redis, RedisError

from .engine.progress import Progress
from .models import Job
from .services import jobs, schedule

RESEND_AFTER = 60  # seconds. A second message is harmless, as a job is claimed once.
BEAT_MISSED_AFTER = 30
BEAT = "recsite:beat"


def run(job_id: int) -> None:
    """Do a job of any kind in this process."""
    from .services import uploads
    from .services.feeds import polling
    from .services.learning import training

    match Job.objects.filter(pk=job_id).values_list("kind", flat=True).first():
        case Job.Kind.TRAIN:
            jobs.run(job_id, training.train)
        case Job.Kind.IMPORT:
            jobs.run(job_id, lambda progress: uploads.work(job_id, progress))
        case Job.Kind.FEEDS:
            jobs.run(job_id, polling.poll_due)


def send(job: Job) -> None:
    """Once, however many hosts ask. A Redis that loses the message loses the note of it too, and gets another."""
    if _redis().set(f"recsite:sent:{job.pk}:{job.attempts}", 1, nx=True, ex=RESEND_AFTER):
        train.apply_async((job.pk,), retry=False)


def beat_is_on() -> bool:
    try:
        return bool(settings.REDIS_URL and _redis().exists(BEAT))
    except RedisError:
        return False


@shared_task(ignore_result=True)
def tick() -> None:
    _redis().set(BEAT, 1, ex=BEAT_MISSED_AFTER)
    for job in schedule.tick():
        if job.kind == Job.Kind.TRAIN:
            send(job)


@shared_task(ignore_result=True)
def train(job_id: int) -> None:
    from .services.learning import spread

    attempt, waves = jobs.claim(job_id), list[list[spread.Step]]()
    if attempt is None:
        return

    def begin(progress: Progress) -> None:
        waves.extend(spread.begin(attempt, progress))

    jobs.step(attempt, begin)
    if waves:
        advance.delay(attempt, waves)
    else:
        spread.clear(attempt)


@shared_task(ignore_result=True)
def advance(attempt: tuple[int, int], waves: list[list[Any]]) -> None:
    """Start the next wave as a chord whose body is this task again, or else publish the model and clear up.

    A chain of groups would say the same, but under Celery 5.7 it ran a later group more than once.
    """
    from .services.learning import spread

    ours = jobs.Attempt(*attempt)
    if waves and ours.row.exists():
        chord([stage.si(attempt, step) for step in waves[0]], advance.si(attempt, waves[1:])).delay()
    else:
        jobs.step(ours, partial(spread.finish, ours))
        spread.clear(ours)


@shared_task
def stage(attempt: tuple[int, int], step: list[Any]) -> None:
    """Once the job is cancelled or has failed, the rest of its wave passes at once."""
    from .services.learning import spread

    ours = jobs.Attempt(*attempt)
    jobs.step(ours, partial(spread.take, ours, spread.Step(*step)))


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2)
