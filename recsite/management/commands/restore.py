from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from recommender.management.base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = "Load a backup into SQLite or PostgreSQL, whichever it came from. Stop Recsite first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="even if the site has data, all of which goes")

    def set_up(self) -> None:
        """The database that is there may be damaged, or from another version."""

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        from ...backup.restoring import restore

        with progress_bar() as progress:
            manifest = restore(file, replace=replace, progress=progress)
        if manifest.needs_secret_key != settings.SECRET_KEY_GIVEN:
            wanted = "Set it as it was" if manifest.needs_secret_key else "Unset it"
            had = "had" if manifest.needs_secret_key else "had no"
            self.say(f"The site {had} RECSITE_SECRET_KEY. {wanted}, or members and visitors will be signed out.")
        self.stdout.write(f"Restored {manifest.contents}, as of {manifest.created_at}")
