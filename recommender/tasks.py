"""Celery's part: deliver a job's id to a process."""

from celery import shared_task

from .engine.progress import Progress, silent
from .models import Job
from .services import jobs


@shared_task
def train(job_id: int, watcher: Progress = silent) -> None:
    from .services import training

    jobs.run(job_id, training.train, watcher)


def run(job_id: int) -> None:
    """Do a job of any kind in this process."""
    from .services import uploads
    from .services.feeds import polling

    match Job.objects.filter(pk=job_id).values_list("kind", flat=True).first():
        case Job.Kind.TRAIN:
            train.apply((job_id,), throw=True)
        case Job.Kind.IMPORT:
            jobs.run(job_id, lambda progress: uploads.work(job_id, progress))
        case Job.Kind.FEEDS:
            jobs.run(job_id, polling.poll_due)
