from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from recommender.management.base import HomeCommand


class Command(HomeCommand):
    help = "Run a Celery worker. It trains, and needs REDIS_URL and the server's database and model storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=1, metavar="N", help="stages of training at a time")

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("REDIS_URL is not set. Without it, `recsite serve` runs the jobs itself.")
        if concurrency < 1:
            raise CommandError("--concurrency must be at least 1.")
        from ...celery import app

        connection.close()
        app.worker_main(["--quiet", "worker", f"--concurrency={concurrency}", "--without-mingle", "--without-gossip"])
