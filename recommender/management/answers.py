"""Commands that read questions from a file and print answers as CSV."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from ..engine.progress import silent
from ..ingest.cells import write_csv
from .base import HomeCommand, progress_bar


class AnswerCommand(HomeCommand):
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
