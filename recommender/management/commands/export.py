import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from ...engine.progress import silent
from ...ingest.tables import TABLES
from ...services.records.exporting import export
from ..base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = "Print a table as CSV that `recsite ingest` reads back without loss."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", choices=list(TABLES))

    def handle(self, *args: Any, table: str, **options: Any) -> None:
        # On a terminal the rows show the progress, and a bar would draw over them.
        with nullcontext(silent) if sys.stdout.isatty() else progress_bar() as progress:
            export(table, self.stdout, progress)
