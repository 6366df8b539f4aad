"""A file's checked batches, kept on disk so that what is stored is what was checked, and is not read twice."""

import marshal
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

from ...ingest.batches import Batch
from . import events

FLAT = 2  # the last version of marshal that spends no time looking for shared objects


class Spool:
    def __init__(self, file: IO[bytes], scratch: sqlite3.Connection) -> None:
        self._file = file
        self._scratch = scratch
        self._sizes: list[int] = []
        scratch.execute("CREATE TABLE ratings (row INTEGER PRIMARY KEY, user, item, fingerprint)")

    def add(self, batch: Batch, table: str) -> None:
        columns = batch.columns
        empty = {
            name: one[0] for name, one in columns.items() if one[0] in (None, "") and one.count(one[0]) == len(one)
        }
        filled = {name: column for name, column in columns.items() if name not in empty}
        self._sizes.append(self._file.write(marshal.dumps((list(batch.rows), filled, empty), FLAT)))
        if table == "events":
            self._scratch.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?)", events.unnamed_ratings(batch))

    def replay(self, stride: Callable[[], int]) -> Iterator[tuple[float, Batch, int]]:
        """The share that is done; the next `stride` batches as one, less the ratings that come again; their number."""
        self._scratch.execute(
            "DELETE FROM ratings WHERE row IN (SELECT max(row) FROM ratings GROUP BY fingerprint, user, item)"
        )
        self._file.seek(0)
        done = 0
        while sizes := self._sizes[done : done + stride()]:
            batch = self._read(sizes)
            span = (batch.rows[0], batch.rows[-1])
            again = {row for (row,) in self._scratch.execute("SELECT row FROM ratings WHERE row BETWEEN ? AND ?", span)}
            kept = batch.where([row not in again for row in batch.rows]) if again else batch
            yield done / len(self._sizes), kept, len(again)
            done += len(sizes)

    def _read(self, sizes: list[int]) -> Batch:
        rows: list[int] = []
        columns: dict[str, list[Any]] = defaultdict(list)
        for size in sizes:
            more, filled, empty = marshal.loads(self._file.read(size))
            rows += more
            for name, column in (filled | {name: [nothing] * len(more) for name, nothing in empty.items()}).items():
                columns[name] += column
        return Batch(rows, dict(columns))
