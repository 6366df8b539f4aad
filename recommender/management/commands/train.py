import time
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from ...models import Job
from ...services import jobs
from ...services.learning import training
from ..base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = "Train a model on the stored data, check it against the baselines, and activate it."

    def handle(self, *args: Any, **options: Any) -> None:
        asked = timezone.now()
        with progress_bar() as progress:
            while True:
                job = jobs.request(kind=Job.Kind.TRAIN, cause="It was asked for on the command line.")
                while job.status in Job.OPEN:
                    jobs.run(job.pk, training.train, progress)
                    job.refresh_from_db()
                    if job.status in Job.OPEN:  # another process has it
                        progress(job.stage, job.progress)
                        time.sleep(jobs.HEARTBEAT)
                        jobs.reclaim()
                # A run that began before this command may have missed data that is stored by now.
                if job.started_at is None or job.started_at >= asked:
                    break
        if job.status != Job.Status.DONE:
            raise CommandError(f"Training failed. {job.error}" if job.error else "Training was cancelled.")
        self.stdout.write(job.stage)
