"""The rows of a file that were rejected: counted by reason, and saved so that they can be put right."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import Fault
from .cells import Output, read_text, write_csv
from .reader import Reader

MOST_REASONS, ROWS_NAMED = 20, 10
_PARTICULARS = re.compile(r"'(?:[^'\\]|\\.)*'(?!\w)|\"[^\"]*\"|-?[0-9][0-9.,]*")


@dataclass
class Reason:
    message: str  # as it was for the first row
    count: int = 0
    rows: list[int] = field(default_factory=list)  # the first few


class Rejects:
    """Call it with faults. They are kept in a scratch database, since a file may have millions."""

    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch
        scratch.execute("CREATE TABLE rejects (row INTEGER PRIMARY KEY, message)")

    def __call__(self, faults: Sequence[Fault]) -> None:
        rows = ((fault.row, f"{fault.field}: {fault.message}" if fault.field else fault.message) for fault in faults)
        self._scratch.executemany("INSERT OR IGNORE INTO rejects VALUES (?, ?)", rows)

    def reasons(self) -> list[Reason]:
        """The commonest first. Messages that differ only in the value that they quote are one reason."""
        found: dict[str, Reason] = {}
        for row, message in self._all():
            key = _PARTICULARS.sub("", message)
            if key not in found and len(found) >= MOST_REASONS:
                key = message = "Other reasons."
            reason = found.setdefault(key, Reason(message))
            reason.count += 1
            reason.rows += [row] * (reason.count <= ROWS_NAMED)
        return sorted(found.values(), key=lambda reason: -reason.count)

    def save(self, reader: Reader, output: Output) -> None:
        """CSV with the file's own columns, after two that `ingest` ignores."""

        def cell(given: Any) -> Any:
            if isinstance(given, str):
                return given if reader.grid.exact else read_text(given)
            return list(given) if isinstance(given, tuple) else given

        def rows() -> Iterator[list[Any]]:
            raw = reader.grid.raw(reader.header)
            for row, message in self._all():
                cells = next(cells for number, cells in raw if number == row)
                yield [row, message, *map(cell, cells), *[""] * (len(reader.header.cells) - len(cells))]

        write_csv(output, ["rejected_row", "rejected_because", *reader.header.cells], rows())

    def _all(self) -> Iterator[tuple[int, str]]:
        return self._scratch.execute("SELECT row, message FROM rejects ORDER BY row")
