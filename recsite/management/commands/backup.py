import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from recommender.management.base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = "Write all stored data to one file. It is safe while serving. The file holds secrets: keep it private."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="replaced, if it exists, once the new backup is whole")

    def set_up(self) -> None:
        """An older database is saved as it is, so that a backup can come before its upgrade."""
        if not MigrationRecorder(connection).has_table():
            super().set_up()

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        from ...backup.saving import save

        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that the draft is removed
        with progress_bar() as progress:
            manifest = save(file, progress, self.say)
        self.stdout.write(f"Saved {manifest.contents} to {file}")
