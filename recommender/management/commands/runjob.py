import os
import signal
from argparse import ArgumentParser
from typing import Any

from ... import tasks
from ..base import HomeCommand


class Command(HomeCommand):
    help = "Run one queued job. `recsite serve` starts this for each job that no Celery worker takes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", type=int)

    def handle(self, *args: Any, job: int, **options: Any) -> None:
        os.nice(10)  # lists come first
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # stopping the server does not cancel the job; it resumes
        tasks.run(job)
