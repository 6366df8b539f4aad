"""A table's rows in time order, as memory-mapped columns that are always exact.

A folder holds the rows up to some key. Each reading adds the rows that came later, and reads again those that the
triggers noted as changed. Once that backlog is large, it is folded into a new folder.
"""

import shutil
import uuid
from pathlib import Path

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

from recommender.engine.arrays import Ints

from ...models import Change, Shelf
from .tables import EVENTS, SHOWN, Block, Table, integers

FORMAT = 1  # goes up when the columns change
SOURCE = f"{Change._meta.db_table} WHERE source = %s"


class Columns:
    """Each column is put together when it is first asked for."""

    def __init__(self, stored: Block, changed: Ints, fresh: Block) -> None:
        order = np.argsort(fresh["micros"], kind="stable")
        self._stored, self._fresh = stored, {name: column[order] for name, column in fresh.items()}
        self._kept = ~np.isin(stored["key"], changed) if len(changed) else slice(None)
        self._places = np.searchsorted(stored["micros"][self._kept], self._fresh["micros"], side="right")
        self._merged: Block = {}

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._merged:
            self._merged[name] = self.merged(name)
        return self._merged[name]

    def merged(self, name: str) -> np.ndarray:
        stored, fresh = self._stored[name][self._kept], self._fresh[name]
        if not len(fresh):
            return stored
        last = self._places[0] == len(stored)
        return np.concatenate([stored, fresh]) if last else np.insert(stored, self._places, fresh)

    @property
    def names(self) -> list[str]:
        return list(self._fresh)


def current(table: Table) -> Columns:
    fold(table, least=table.step * 2)
    while True:
        shelf = _shelf(table)
        try:
            columns = _read(table, shelf, _last_key(table))
        except FileNotFoundError:
            if _shelf(table).folder == shelf.folder:
                raise
            continue
        # A fold in between would have cleared changes that this reading needed.
        if _shelf(table).folder == shelf.folder:
            return columns


def catch_up() -> None:
    """Fold any backlog that a page would feel."""
    for table in (EVENTS, SHOWN):
        fold(table, least=table.step // 2)


def fold(table: Table, *, least: int) -> None:
    """Write a new folder, if at least so many rows have come or changed since the last."""
    if _backlog(table) < least:
        return
    root = _root(table)
    root.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(root.with_suffix(".lock")):
        if _backlog(table) < least:
            return
        [noted], last = integers(["id"], SOURCE, [table.name]), _last_key(table)
        shelf = _shelf(table)
        columns, folder = _read(table, shelf, last), root / f"{FORMAT}-{uuid.uuid4().hex}"
        folder.mkdir()
        for name in columns.names:
            np.save(folder / f"{name}.npy", columns.merged(name))
        with transaction.atomic():
            # On PostgreSQL a change can commit after a later one. If one has, all stay, to be read again.
            seen = Change.objects.filter(source=table.name, pk__lte=noted.max(initial=0))
            with transaction.atomic():
                transaction.set_rollback(seen.delete()[0] != len(noted))
            Shelf(table=table.name, folder=folder.name, last_key=max(last, shelf.last_key)).save()
        for other in set(root.iterdir()) - {folder}:
            shutil.rmtree(other, ignore_errors=True)


def _read(table: Table, shelf: Shelf, last: int) -> Columns:
    starts = range(shelf.last_key, last, table.step)
    blocks = [table.read(f"id > {start} AND id <= {min(start + table.step, last)}") for start in starts]
    if not shelf.folder:
        nothing = table.read("id < 0")
        return Columns(nothing, nothing["key"], _joined([nothing, *blocks]))
    [changed] = integers(["row_key"], f"{SOURCE} AND row_key <= %s", [table.name, shelf.last_key])
    noted = f"SELECT row_key FROM {SOURCE % repr(table.name)} AND row_key <= {shelf.last_key}"
    again = table.read(f"id IN ({noted})")
    folder = _root(table) / shelf.folder
    stored = {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in again}
    return Columns(stored, np.concatenate([changed, again["key"]]), _joined([again, *blocks]))


def _joined(blocks: list[Block]) -> Block:
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}


def _shelf(table: Table) -> Shelf:
    """An empty one where there is no folder that can be read."""
    shelf = Shelf.objects.filter(table=table.name, folder__startswith=f"{FORMAT}-").first()
    return shelf if shelf and (_root(table) / shelf.folder).is_dir() else Shelf(folder="", last_key=0)


def _backlog(table: Table) -> int:
    return max(_last_key(table) - _shelf(table).last_key, 0) + Change.objects.filter(source=table.name).count()


def _last_key(table: Table) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COALESCE(MAX(id), 0) FROM {table.name}")
        return cursor.fetchone()[0]


def _root(table: Table) -> Path:
    return settings.HOME / "analytics" / table.name
