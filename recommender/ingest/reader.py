"""Reading a CSV or TSV file as checked batches, in bounded memory."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..engine.progress import Progress, silent
from ..errors import InvalidInput
from . import cells, dates, header, numbers, source
from .batches import Batch, Spelling, from_cells
from .rows import chunks
from .tables import TABLES, Field

BATCH_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Options:
    date_format: str | None = None
    encoding: str | None = None
    note: Callable[[str], None] = lambda message: None  # told what was ignored or assumed


@contextmanager
def open_table(path: Path, fields: Mapping[str, Field], options: Options) -> Iterator["Reader"]:
    """Any `InvalidInput` raised inside comes out with the file's name."""
    dates.check_format(options.date_format)
    try:
        with source.opened(path, options.encoding) as text:
            yield Reader(text, fields, options)
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}", error.faults) from error


def read_columns(
    path: Path, names: Sequence[str], options: Options | None = None, progress: Progress = silent, size: int = 10_000
) -> Iterator[dict[str, list[Any]]]:
    """Stream these fields of events, as equal lists of about `size` rows. The ids are required.

    A timestamp is microseconds since 1970 and may be in the future. It is None where the file has none.
    """
    known = TABLES["events"] | {"timestamp": TABLES["items"]["expires_at"]}
    fields = {name: known[name] for name in names}
    with open_table(path, fields, options or Options()) as reader:
        for batch in reader.batches(size, progress):
            yield {name: batch.columns.get(name) or [fields[name].empty] * len(batch) for name in names}


class Reader:
    def __init__(self, text: source.Source, fields: Mapping[str, Field], options: Options) -> None:
        csv.field_size_limit(source.LONGEST_LINE)
        self._source = text
        self._fields = fields
        self._options = options
        with text.read() as reading:
            self.header = header.find(reading.text.readlines(source.LONGEST_LINE // 4), fields)

    def batches(self, size: int, progress: Progress = silent) -> Iterator[Batch]:
        note, places = self._options.note, self.header.places
        if not self._options.encoding and self._source.encoding == "cp1252":
            note("It is not UTF-8, and is read as Windows-1252. If that is wrong, name another with --encoding.")
        ignored = [place for place in range(len(self.header.cells)) if place not in places.values()]
        if ignored:
            note(f"Columns ignored: {', '.join(map(self.header.name, ignored))}.")
        spellings = self._spellings()
        for rows, columns, done in self._columns(size):
            yield from_cells(self._fields, rows, columns, spellings)
            progress("Checking", done)

    def _spellings(self) -> dict[str, Spelling]:
        def having(*shapes: str) -> list[str]:
            return [name for name in self.header.places if self._fields[name].shape in shapes]

        figures = numbers.Numbers(partial(self._scan, having("number", "whole")), self.header.separator)
        by_shape: dict[str, Spelling] = {
            "id": cells.read_text,
            "text": cells.read_text,
            "names": cells.read_names,
            "number": figures.read,
            "whole": figures.read_whole,
            "flag": numbers.read_flag,
            "kind": numbers.plain,
        }
        all_dates = partial(self._scan, having("time"))
        return {name: by_shape[self._fields[name].shape] for name in having(*by_shape)} | {
            name: dates.Dates(
                partial(self._scan, [name]), all_dates, self._options.date_format, could_be_years=name != "timestamp"
            ).read
            for name in having("time")
        }

    def _scan(self, names: Sequence[str]) -> Iterator[str]:
        """A separate pass over some columns, for a cell that cannot be read on its own."""
        for _, columns, _ in self._columns(1000):
            for name in names:
                yield from dict.fromkeys(columns[name])

    def _columns(self, size: int) -> Iterator[tuple[list[int], dict[str, list[str]], float]]:
        """Row numbers, the cells of each field, and the share of the file read."""
        with self._source.read() as reading:
            parts = chunks(reading.text, self.header, ends_with_line_end=self._source.ends_with_line_end)
            while True:
                rows: list[int] = []
                columns: dict[str, list[str]] = {name: [] for name in self.header.places}
                full = reading.content.tell() + BATCH_BYTES
                for numbered, chunk in parts:
                    rows += numbered
                    for name, column in chunk.items():
                        columns[name] += column
                    if len(rows) >= size or reading.content.tell() > full:
                        break
                if not rows:
                    return
                yield rows, columns, reading.done
