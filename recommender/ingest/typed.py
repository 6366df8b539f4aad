"""The rows of a format that has types. They are parsed once, and wait on disk for each pass over them."""

import json
import marshal
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import islice
from typing import IO, Any

from ..errors import Fault
from .batches import Reject
from .cells import TOTAL
from .grid import Chunk
from .header import MOST_TITLE_ROWS, Header, Line
from .rows import ROWS_AT_ONCE, filled

Row = tuple[int, list[Any]]


class TypedGrid:
    """`names` are the columns of a format made of records, complete once `rows` has been read. A sheet has none."""

    def __init__(
        self, rows: Iterable[Row], spool: IO[bytes], names: list[str] | None, faults: Sequence[Fault] = ()
    ) -> None:
        self.exact = names is not None
        self.notes: Sequence[str] = []
        self._spool, self._names, self._faults = spool, names, faults
        self._ends = [0]
        remaining = iter(rows)
        while part := list(islice(remaining, ROWS_AT_ONCE)):
            self._ends.append(self._ends[-1] + spool.write(marshal.dumps(part)))

    def head(self) -> list[Line]:
        if self._names is not None:
            return [Line(0, ",", self._names)] if self._names else []
        return lines_of(row for _, part in islice(self._parts(), 1) for row in part)

    def chunks(self, header: Header, reject: Reject) -> Iterator[Chunk]:
        reject(list(self._faults))
        broken = {fault.row for fault in self._faults}
        width, places = len(header.cells), [place for places in header.places.values() for place in places]
        for number, part in self._parts():
            kept = {row: cells for row, cells in part if row > header.row and row not in broken}
            if not self.exact:
                kept = filled(kept.items(), header)
                if kept and number == len(self._ends) - 1 and TOTAL.fullmatch(str(kept[max(kept)][0])):
                    reject([Fault("It looks like a row of totals. Remove it.", row=max(kept))])
                    del kept[max(kept)]
            if kept:
                columns = list(zip(*((cells + [""] * width)[:width] for cells in kept.values()), strict=True))
                size = self._ends[number] - self._ends[number - 1]
                yield Chunk(list(kept), {place: columns[place] for place in places}, size, number / len(self._ends))

    def raw(self, header: Header) -> Iterator[Row]:
        return (row for _, part in self._parts() for row in part if row[0] > header.row)

    def _parts(self) -> Iterator[tuple[int, list[Row]]]:
        for number in range(1, len(self._ends)):
            self._spool.seek(self._ends[number - 1])
            yield number, marshal.loads(self._spool.read(self._ends[number] - self._ends[number - 1]))


def lines_of(rows: Iterable[Row]) -> list[Line]:
    return [Line(row, ",", list(map(str, cells))) for row, cells in islice(rows, MOST_TITLE_ROWS + 1)]


def cell_of(value: Any) -> Any:
    """Text wherever text cannot be misread. A whole number loses the `.0` that a spreadsheet or pandas gave it."""
    if type(value) is str:
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | Decimal):
        if math.isnan(value):
            return ""
        whole = abs(float(value)) < 2**53 and value == int(value)
        return str(int(value)) if whole else float(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, list):
        return tuple(str(cell_of(entry)) for entry in value)
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=_for_json)
    return str(value)


def as_rows(records: Iterable[tuple[int, dict[str, Any]]], names: list[str]) -> Iterator[Row]:
    """Each new key is added to `names`. A nested object's keys become columns such as `user.id`."""
    places: dict[str, int] = {}
    for row, record in records:
        cells: list[Any] = [""] * len(places)
        for name, value in _flat(record, ""):
            if name not in places:
                places[name] = len(names)
                names.append(name)
                cells.append("")
            cells[places[name]] = cell_of(value)
        yield row, cells


def _flat(record: dict[str, Any], start: str) -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if type(value) is dict and name != "client_data" and start.count(".") < 3:
            yield from _flat(value, f"{start}{name}.")
        else:
            yield start + name, value


def _for_json(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else cell_of(value)
