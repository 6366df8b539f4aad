"""Celery's part: deliver a job's id to a process."""

from celery import shared_task

from .engine.progress import Progress, silent
from .services import jobs


@shared_task
def train(job_id: int, watcher: Progress = silent) -> None:
    from .services import training

    jobs.run(job_id, training.train, watcher)
