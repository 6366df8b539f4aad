"""Commands that read questions from a file and print answers as CSV."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..engine.progress import silent
from ..ingest.cells import write_csv
from ..ingest.reader import Options, read_columns
from .base import HomeCommand, progress_bar


class AnswerCommand(HomeCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--encoding", metavar="E", help="as for `recsite ingest`")

    def columns(self, file: Path, names: Sequence[str], options: dict[str, Any]) -> Iterator[dict[str, list]]:
        reading = Options(
            date_format=options.get("date_format"),
            encoding=options["encoding"],
            note=lambda note: self.say(f"{file}: {note}"),
        )
        return read_columns(file, names, reading)

    def answer(self, header: Sequence[str], rows: Iterator[Sequence[Any]], expected: int) -> None:
        def watched() -> Iterator[Sequence[Any]]:
            for done, row in enumerate(chain(first, rows)):
                if done % 100 == 0:
                    progress("Answering", min(done / expected, 1))
                yield row

        first = list(islice(rows, 1))  # a refusal comes before the header
        # On a terminal the rows show the progress, and a bar would draw over them.
        with nullcontext(silent) if sys.stdout.isatty() else progress_bar() as progress:
            write_csv(self.stdout, header, watched())
