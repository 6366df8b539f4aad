import gc
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ...ingest.layouts import LAYOUTS
from ...ingest.tables import TABLES
from ...services.records.choices import Choices
from ...services.records.importing import run
from ..base import HomeCommand, progress_bar


class Command(HomeCommand):
    help = (
        "Load a CSV, TSV, JSON, JSON Lines, xlsx or Parquet file, gzipped or not. "
        "If any row is bad, nothing is stored, unless you ask for bad rows to be skipped."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("table", choices=list(TABLES))
        add("file", type=Path)
        add("--dry-run", action="store_true", help="check the file and store nothing")
        add("--skip-bad-rows", action="store_true", help="load the good rows, and count the others by reason")
        add("--rejects", type=Path, metavar="FILE", help="the same, and save the bad rows to this new CSV file")
        add("--map", action="append", default=[], metavar="FIELD=COLUMN", help="as user_id=Client; may be repeated")
        add("--columns", default="", metavar="A,B,C", help="the columns of a file that has no header")
        add("--layout", default="", choices=list(LAYOUTS), help="the columns and codes of a well-known data set")
        add("--channel", default="", metavar="C", help="the channel of the items that name none")
        add(
            "--kind",
            action="append",
            default=[],
            metavar="K",
            help="the kind of the events that name none, or what a word of the file means, as click=view",
        )
        add("--rating-scale", default="", metavar="LOW-HIGH", help="the file's scale, as 1-10")
        add(
            "--date-format",
            default="",
            metavar="F",
            help="day-first, month-first, year-first, epoch, spreadsheet, or a pattern such as '%%d/%%m/%%Y %%H:%%M'",
        )
        add("--encoding", default="", metavar="E", help="such as gb18030 or cp1251, where it is not found")
        add("--sheet", default="", metavar="NAME", help="of a workbook in which several could be the table")

    def handle(self, *args: Any, file: Path, rejects: Path | None, **options: Any) -> None:
        gc.set_threshold(200_000)  # rows hold no cycles, and looking for some would walk every batch again and again
        options["skip_bad_rows"] |= rejects is not None
        choices = Choices(**{name: options[name] for name in Choices.__dataclass_fields__})
        with progress_bar() as progress:
            report = run(file, choices, lambda note: self.say(f"{file}: {note}"), rejects=rejects, progress=progress)
        self.stdout.write(f"{choices.table}: {report.summary}")
        for reason in report.reasons:
            rows = ", ".join(map(str, reason.rows)) + ", ..." * (reason.count > len(reason.rows))
            self.stdout.write(f"  {reason.count} rejected (row{'s' * (reason.count > 1)} {rows}). {reason.message}")
