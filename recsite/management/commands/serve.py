import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.setup import first_admin_path
from recommender.management.base import HomeCommand

from ... import server


class Command(HomeCommand):
    help = "Run the site, the API and background jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to other machines")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4), metavar="N", help="processes")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        host = "127.0.0.1" if host == "localhost" else host
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        try:
            server.check_port(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error
        self.prepare()
        shown = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = settings.SITE_URL or f"http://{shown}:{port}"
        server.serve(host=host, port=port, workers=workers, started=lambda: self._announce(address))

    def prepare(self) -> None:
        """Runs once the port is known to be free."""

    def _announce(self, address: str) -> None:
        self.say(f"Recsite is at {address}, with its data in {settings.HOME}")
        if path := first_admin_path():
            self.say(f"Create the administrator with this one-time link: {address}{path}")
