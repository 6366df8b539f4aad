from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ...ingest.reader import Options
from ...ingest.tables import TABLES
from ...services.records.importing import load
from ..base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = "Load a CSV or TSV file, gzipped or not. If any row is bad, nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", choices=list(TABLES))
        parser.add_argument("file", type=Path)
        parser.add_argument("--channel", metavar="C", help="the channel of the items that name none")
        parser.add_argument(
            "--date-format",
            metavar="F",
            help="day-first, month-first, year-first, epoch, spreadsheet, or a pattern such as '%%d/%%m/%%Y %%H:%%M'",
        )
        parser.add_argument("--encoding", metavar="E", help="such as gb18030 or cp1251, where it is not found")

    def handle(self, *args: Any, table: str, file: Path, channel: str | None, **options: Any) -> None:
        reading = Options(options["date_format"], options["encoding"], lambda note: self.say(f"{file}: {note}"))
        with progress_bar() as progress:
            counts = load(table, file, channel=channel, options=reading, progress=progress)
        self.stdout.write(f"{table}: {counts.added} added, {counts.updated} updated, {counts.skipped} skipped")
