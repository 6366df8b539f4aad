from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from recommender.management.base import HomeCommand


class Command(HomeCommand):
    help = "Run Celery's beat, which has a worker check every ten seconds whether training or a feed is due."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--touch", type=Path, metavar="FILE", help="touched at each tick, for a health check")

    def handle(self, *args: Any, touch: Path | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `recsite serve` keeps the schedule itself.")
        from ...celery import app

        if touch:
            signals.after_task_publish.connect(lambda **_: touch.touch(), weak=False)
        connection.close()
        app.start(["--quiet", "beat"])
