"""Reading a CSV or TSV file as checked batches, in bounded memory."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from ..engine.progress import Progress, silent
from ..errors import Fault, InvalidInput
from . import cells, dates, header, numbers, source
from .batches import Batch, Spelling, from_cells, refuse
from .tables import TABLES, Field
from .values import shown

BATCH_BYTES = 16 * 2**20
ROWS_AT_ONCE = 200  # few enough to stay in the processor's cache and out of the garbage collector's way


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
) -> Iterator[dict[str, list]]:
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
        self._ids = [name for name, field in fields.items() if field.required]

    def batches(self, size: int, progress: Progress = silent) -> Iterator[Batch]:
        note, places = self._options.note, self.header.places
        if not self._options.encoding and self._source.encoding == "cp1252":
            note("It is not UTF-8, and is read as Windows-1252. If that is wrong, name another with --encoding.")
        ignored = [place for place, name in enumerate(self.header.cells) if name and place not in places.values()]
        if ignored:
            note(f"Columns ignored: {', '.join(map(self.header.name, ignored))}.")
        spellings = self._spellings()
        spaced = None
        for rows, columns, done in self._columns(size):
            batch = from_cells(self._fields, rows, columns, spellings)
            if not spaced and (spaced := self._spaced_id(columns)):
                note(f"Spaces around an id are part of it, as in {shown(spaced)}.")
            yield batch
            progress("Checking", done)

    def _spaced_id(self, columns: Mapping[str, list[str]]) -> str | None:
        return next((cell for name in self._ids for cell in set(columns[name]) if cell != cell.strip()), None)

    def _spellings(self) -> dict[str, Spelling]:
        def having(*shapes: str) -> list[str]:
            return [name for name in self.header.places if self._fields[name].shape in shapes]

        figures = numbers.Numbers(partial(self._scan, having("number", "whole")), self.header.separator)
        by_shape: dict[str, Spelling] = {
            "id": cells.read_id,
            "text": cells.read_text,
            "names": cells.read_names,
            "number": figures.read,
            "whole": figures.read_whole,
            "flag": numbers.read_flag,
            "kind": numbers.plain,
        }
        all_dates = partial(self._scan, having("time"))
        return {name: by_shape[self._fields[name].shape] for name in having(*by_shape)} | {
            name: dates.Dates(partial(self._scan, [name]), all_dates, self._options.date_format).read
            for name in having("time")
        }

    def _scan(self, names: Sequence[str]) -> Iterator[str]:
        """A separate pass over some columns, for a cell that cannot be read on its own."""
        for _, columns, _ in self._columns(ROWS_AT_ONCE):
            for name in names:
                yield from dict.fromkeys(columns[name])

    def _columns(self, size: int) -> Iterator[tuple[list[int], dict[str, list[str]], float]]:
        """Row numbers, the cells of each field, and the share of the file read."""
        with self._source.read() as reading:
            chunks = self._chunks(reading)
            while True:
                rows: list[int] = []
                columns: dict[str, list[str]] = {name: [] for name in self.header.places}
                full = reading.text.buffer.tell() + BATCH_BYTES
                for numbered, chunk in chunks:
                    rows += numbered
                    for name, place in self.header.places.items():
                        columns[name] += map(str.strip, chunk[place]) if self.header.padded else chunk[place]
                    if len(rows) >= size or reading.text.buffer.tell() > full:
                        break
                if not rows:
                    return
                yield rows, columns, reading.done

    def _chunks(self, reading: source.Reading) -> Iterator[tuple[Sequence[int], list[tuple[str, ...]]]]:
        """A few rows of data at a time, as their numbers and their columns."""
        head = self.header
        width, key = len(head.cells), head.places[self._ids[0]]
        unnamed = [place for place, name in enumerate(head.cells) if not name]
        last, short, first_short = head.row, 0, 0
        for _ in islice(csv.reader(reading.text, delimiter=head.separator), head.row):
            pass
        parsed = csv.reader(
            reading.text, delimiter=head.separator, skipinitialspace=head.padded, strict=not head.padded
        )
        while chunk := _take(parsed, last):
            rows: Sequence[int] = range(last + 1, last + 1 + len(chunk))
            last += len(chunk)
            columns = list(zip(*chunk, strict=False))
            if set(map(len, chunk)) != {width} or not all(map(str.strip, columns[key])) or head.cells in chunk:
                # Joining files end to end repeats the header.
                kept = {
                    row: it for row, it in zip(rows, chunk, strict=True) if "".join(it).strip() and it != head.cells
                }
                for row, cells_of_row in kept.items():
                    if "".join(cells_of_row[width:]).strip():
                        cause = f"It has {len(cells_of_row)} cells, and the header has {width}."
                        refuse([Fault(f"{cause} Put quotes around a cell that holds {head.separator!r}.", row=row)])
                    if len(cells_of_row) < width - len(unnamed):
                        short, first_short = row, first_short or row
                    cells_of_row[:] = (cells_of_row + [""] * width)[:width]
                rows, columns = list(kept), list(zip(*kept.values(), strict=True))
            if rows:
                yield rows, columns
        # Some programs leave out empty cells at the end of a row, but they would not do so in the last row alone.
        if short == first_short == last and not self._source.ends_with_line_end:
            refuse([Fault("It has too few cells and no line end, so the file seems to be cut short.", row=last)])


def _take(parsed: Iterator[list[str]], last: int) -> list[list[str]]:
    chunk: list[list[str]] = []
    try:
        chunk.extend(islice(parsed, ROWS_AT_ONCE))
    except csv.Error as error:
        cause = f"Its quotes do not pair up ({error}). Put quotes around the cell, and double those inside it."
        refuse([Fault(cause, row=last + len(chunk) + 1)])
    return chunk
