"""Reading a file of any format as checked batches, in bounded memory."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..engine.progress import Progress, silent
from ..errors import InvalidInput
from . import cells, dates, formats, header, numbers
from .batches import Batch, Reject, Spelling, from_cells, refuse
from .grid import Grid
from .header import Header, Line
from .layouts import Form
from .options import Options
from .tables import TABLES, Field
from .values import KINDS, Refusal, shown

__all__ = ["Options", "Reader", "open_table", "read_columns"]

BATCH_BYTES = 16 * 2**20
_SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
_ROUNDED = re.compile(r"[1-9][.,][0-9]{1,5}E\+[1-9][0-9]")  # as Excel saves a number of twelve digits or more
_NO_VALUE = {"NULL", "null", "None", "NaN", "nan", "N/A", "\\N"}
_WHOLE_WITH_POINT = re.compile(r"[0-9]+\.0")


@contextmanager
def open_table(
    path: Path,
    fields: Mapping[str, Field],
    options: Options,
    *,
    forms: Sequence[Form] = (),
    name: str = "",
    most: int | None = None,
) -> Iterator["Reader"]:
    """Any `InvalidInput` raised inside comes out with the file's name. A preview needs no more than `most` rows."""
    dates.check_format(options.date_format)

    def fits(lines: list[Line]) -> bool:
        try:
            return not header.find(lines, fields, options, forms).problem
        except InvalidInput:
            return False

    try:
        with formats.opened(path, options, fits, most) as grid:
            yield Reader(grid, header.find(grid.head(), fields, options, forms), fields, options)
    except InvalidInput as error:
        raise InvalidInput(f"{name or path}: {error}", error.faults) from error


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
    def __init__(self, grid: Grid, found: Header, fields: Mapping[str, Field], options: Options) -> None:
        self.grid, self.header = grid, found
        self._fields, self._options = fields, options

    def batches(self, size: int, progress: Progress = silent, reject: Reject = refuse) -> Iterator[Batch]:
        """`reject` is told of the bad rows, and they are left out unless it raises."""
        if self.header.problem:
            raise InvalidInput(self.header.problem)
        used = {place for places in self.header.places.values() for place in places}
        ignored = [self.header.name(place) for place in range(len(self.header.cells)) if place not in used]
        for note in [*self.grid.notes, *([f"Columns ignored: {', '.join(ignored)}."] if ignored else [])]:
            self._options.note(note)
        spellings = self._spellings()
        ids = [name for name in self.header.places if self._fields[name].shape == "id"]
        for rows, columns, done in self._columns(size, reject):
            for name in list(ids):
                if words := _NO_VALUE.intersection(columns[name]):
                    self._options.note(f"{shown(min(words))} in {name} is read as an id, not as an empty cell.")
                    ids.remove(name)
            yield from_cells(self._fields, rows, columns, spellings, reject)
            progress("Checking", done)

    def _spellings(self) -> dict[str, Spelling]:
        def having(*shapes: str) -> list[str]:
            return [name for name in self.header.places if self._fields[name].shape in shapes]

        figures = numbers.Numbers(partial(self._scan, having("number", "whole")), self.header.separator)
        text: Spelling = str if self.grid.exact else cells.read_text
        by_shape: dict[str, Spelling] = {
            "id": text,
            "text": text,
            "names": cells.read_names,
            "object": cells.read_object,
            "number": figures.read,
            "whole": figures.read_whole,
            "flag": numbers.read_flag,
            "kind": self._kind,
        }
        all_dates = partial(self._scan, having("time"))
        spellings = {name: by_shape[self._fields[name].shape] for name in having(*by_shape)} | {
            name: dates.Dates(
                partial(self._scan, [name]), all_dates, self._options.date_format, could_be_years=name != "timestamp"
            ).read
            for name in having("time")
        }
        if not self.grid.exact and self.header.cells not in map(list, TABLES.values()):  # an export means what it says
            spellings |= {name: self._ids(name) for name in having("id")}
        return {name: _with_types(read, self._fields[name]) for name, read in spellings.items()}

    def _ids(self, name: str) -> Spelling:
        """pandas writes every id of a column as `17850.0` once one is missing, and they would match no other file's."""

        @cache
        def all_end_so() -> bool:
            if found := all(_WHOLE_WITH_POINT.fullmatch(cell) for cell in self._scan([name]) if cell):
                self._options.note(f"Every {name} is a whole number that ends in .0, and is read without it.")
            return found

        def read(cell: str) -> str:
            if cell in _SPREADSHEET_ERRORS:
                raise Refusal(f"{shown(cell)} is a spreadsheet's error, not an id.")
            if _ROUNDED.fullmatch(cell):
                raise Refusal(f"{shown(cell)} is an id that a spreadsheet has rounded. Format its column as text.")
            return cell[:-2] if cell[-2:] == ".0" and all_end_so() else cells.read_text(cell)

        return read

    def _kind(self, cell: str) -> str | None:
        word = (numbers.plain(cell) or "").lower()
        if word and word not in KINDS and word not in self._options.kinds:
            advice = f"Say what it means with --kind {shown(f'{word}=view')}."
            raise Refusal(f"{shown(cell)} is not one of {', '.join(KINDS)}. {advice}")
        return self._options.kinds.get(word, word) or None

    def _scan(self, names: Sequence[str]) -> Iterator[str]:
        """A separate pass over some columns, for a cell that cannot be read on its own."""
        for _, columns, _ in self._columns(1000, lambda faults: None):
            for name in names:
                yield from map(str, dict.fromkeys(columns[name]))

    def _columns(self, size: int, reject: Reject) -> Iterator[tuple[list[int], dict[str, list[Any]], float]]:
        """Row numbers, the cells of each field, and the share of the file read."""
        parts = self.grid.chunks(self.header, reject)
        while True:
            rows: list[int] = []
            columns: dict[str, list[Any]] = {name: [] for name in self.header.places}
            held, done = 0, 0.0
            for chunk in parts:
                rows += chunk.rows
                for name, places in self.header.places.items():
                    given = [chunk.columns[place] for place in places]
                    columns[name] += given[0] if len(given) == 1 else self._joined(name, given)
                held, done = held + chunk.size, chunk.done
                if len(rows) >= size or held > BATCH_BYTES:
                    break
            if not rows:
                return
            yield rows, columns, done

    def _joined(self, name: str, columns: list[Sequence[Any]]) -> Iterator[Any]:
        """Several columns as one: a date and a time, or categories that are named or ticked under their names."""
        titles = [self.header.cells[place].strip() for place in self.header.places[name]]
        shape = self._fields[name].shape
        for row in zip(*columns, strict=True):
            parts = list(map(str, row))
            if shape == "names":
                flags = [numbers.FLAGS.get(part.lower()) for part in parts]
                entries = zip(titles, parts, flags, strict=True)
                yield tuple(title if flag else part for title, part, flag in entries if flag is not False)
            else:
                yield " ".join(part.removesuffix("T00:00:00") if shape == "time" else part for part in parts).strip()


def _with_types(read: Spelling, field: Field) -> Spelling:
    def spelling(cell: Any) -> Any:
        if type(cell) is str:
            return read(cell)
        if type(cell) is tuple:
            return ", ".join(cell) if field.shape == "text" else list(cell)
        if field.shape in ("number", "whole"):
            return cell
        if field.shape == "id" and abs(cell) >= 2**53:
            raise Refusal(f"{cell:g} is a number too long to have kept its digits. Store the ids as text.")
        return read(repr(cell))

    return spelling
