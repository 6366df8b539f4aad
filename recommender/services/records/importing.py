"""Loading a file: all of it is checked first, then it is committed in steps."""

import marshal
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from ...engine.progress import Progress, part, silent
from ...errors import InvalidInput
from ...ingest.batches import LEFT_OUT, Batch, complete
from ...ingest.reader import Options, open_table
from ...ingest.tables import TABLES
from ...ingest.values import Refusal
from . import events, sql, upserts, writes
from .counts import Counts

# Rows in a transaction: about half a second's work, for which other writers wait.
STEPS = {"items": 5_000, "users": 20_000, "follows": 50_000, "events": 50_000}


def load(
    table: str, path: Path, *, channel: str | None = None, options: Options | None = None, progress: Progress = silent
) -> Counts:
    """Store a file's records. A bad file raises `InvalidInput` and stores nothing; an interrupted one can be rerun."""
    channel = None if channel is None else _checked_channel(table, channel)
    with _spool() as spool:
        with open_table(path, TABLES[table], options or Options()) as reader:
            for batch in reader.batches(STEPS[table], part(progress, 0, 0.3)):
                if table == "items":
                    batch = _as_items(batch, channel)
                    upserts.require_titles(batch)
                elif table == "events":
                    batch = events.fingerprinted(complete(table, batch))
                    spool.note_ratings(batch)
                spool.add(batch)

        counts = Counts()
        for step, (batch, repeats) in enumerate(spool.replay()):
            progress("Storing", 0.3 + 0.7 * step / spool.steps)
            with sql.then_giving_way():
                counts += writes.write(table, batch) + Counts(skipped=repeats)
        return counts


def _checked_channel(table: str, channel: str) -> str:
    if table != "items":
        raise InvalidInput(f"--channel is for items: {table} have none.")
    try:
        return TABLES[table]["channel"].check(channel)
    except Refusal as refusal:
        raise InvalidInput(f"--channel: {refusal}") from refusal


def _as_items(batch: Batch, channel: str | None) -> Batch:
    """An empty cell clears its field, but a title or a channel cannot be cleared: those are kept.

    A row with both columns and nothing but an id (and `hidden`) is a bare item, as export writes one.
    """
    columns = batch.columns
    bare = [False] * len(batch)
    if "title" in columns and "channel" in columns:
        described = [column for name, column in columns.items() if name not in ("item_id", "hidden")]
        bare = [all(cell in (None, "", []) for cell in row) for row in zip(*described, strict=True)]
    columns = columns | {
        "title": [title or LEFT_OUT for title in columns.get("title", [""] * len(batch))],
        "channel": [name or channel or LEFT_OUT for name in columns.get("channel", [""] * len(batch))],
    }
    for name in columns.keys() - {"item_id", "hidden"}:
        columns[name] = [LEFT_OUT if skip else cell for skip, cell in zip(bare, columns[name], strict=True)]
    return Batch(batch.rows, columns | {"bare": bare})


class _Spool:
    """Checked batches, kept on disk so that what is stored is what was checked, and is not read twice."""

    def __init__(self, file: IO[bytes], scratch: sqlite3.Connection) -> None:
        self._file = file
        self._scratch = scratch
        self._sizes: list[int] = []
        scratch.execute("CREATE TABLE ratings (row INTEGER PRIMARY KEY, user, item, fingerprint)")

    @property
    def steps(self) -> int:
        return len(self._sizes)

    def add(self, batch: Batch) -> None:
        self._sizes.append(self._file.write(marshal.dumps((list(batch.rows), batch.columns))))

    def note_ratings(self, batch: Batch) -> None:
        self._scratch.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?)", events.unnamed_ratings(batch))

    def replay(self) -> Iterator[tuple[Batch, int]]:
        """Each batch without the ratings that come again later in the file, and how many those are."""
        self._scratch.execute(
            "DELETE FROM ratings WHERE row IN (SELECT max(row) FROM ratings GROUP BY fingerprint, user, item)"
        )
        self._file.seek(0)
        for size in self._sizes:
            batch = Batch(*marshal.loads(self._file.read(size)))
            span = (batch.rows[0], batch.rows[-1])
            again = {row for (row,) in self._scratch.execute("SELECT row FROM ratings WHERE row BETWEEN ? AND ?", span)}
            yield batch.where([row not in again for row in batch.rows]) if again else batch, len(again)


@contextmanager
def _spool() -> Iterator[_Spool]:
    # In the home, since /tmp is often held in memory. A database with no name is a temporary file too.
    with tempfile.TemporaryFile(dir=settings.HOME) as file, closing(sqlite3.connect("")) as scratch:
        yield _Spool(file, scratch)
