"""A table's rows in time order, as memory-mapped columns that are always exact.

A folder holds the rows up to some key. Each reading adds the rows that came later, and reads again those that the
triggers noted as changed. Once that backlog is large, it is folded into a new folder. Servers that share a database
but not a home have a folder each.
"""

import math
import shutil
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max, Min
from filelock import FileLock

from recommender.engine.arrays import Ints

from ...models import Change, Shelf
from .tables import Block, Table, integers

FORMAT = 1  # goes up when the columns change
ABANDONED = 1_000_000  # changes: a folder that is further behind is given up, so that the changes can be cleared


class Columns:
    """Each column is put together when it is first asked for."""

    def __init__(self, stored: Block, changed: Ints, fresh: Block) -> None:
        order = np.argsort(fresh["micros"], kind="stable")
        self._stored, self._fresh = stored, {name: fresh.pop(name)[order] for name in list(fresh)}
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
    while True:
        fold(table, least=table.step * 2)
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


def catch_up(table: Table, *, most: float = math.inf) -> None:
    """Fold any backlog that a page would feel, unless it is of more than `most` rows."""
    if most == math.inf or _backlog(table) <= most:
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
        old, new = _shelf(table), _announce(table)
        folder = root / new.folder
        try:
            with TemporaryDirectory(dir=root) as scratch:
                columns, draft = _read(table, old, new.last_key), Path(scratch) / "draft"
                draft.mkdir()
                for name in columns.names:
                    np.save(draft / f"{name}.npy", columns.merged(name))
                draft.rename(folder)
        except Exception:  # such as a full disk, which each turn of the upkeep would meet again
            new.delete()
            raise
        _retire(table, old, new)
        for other in set(root.iterdir()) - {folder}:
            shutil.rmtree(other, ignore_errors=True)


@transaction.atomic
def _announce(table: Table) -> Shelf:
    """Before the folder is written, so that no other server clears the changes that it will need."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # a change can commit after a later one, so wait for those under way
            cursor.execute(f"LOCK TABLE {Change._meta.db_table} IN SHARE MODE")
    return Shelf.objects.create(
        folder=f"{FORMAT}-{uuid.uuid4().hex}",
        table=table.name,
        last_key=_last_key(table),
        last_change=Change.objects.filter(source=table.name).aggregate(last=Max("pk", default=0))["last"],
    )


@transaction.atomic
def _retire(table: Table, old: Shelf, new: Shelf) -> None:
    shelves = Shelf.objects.filter(table=table.name)
    (shelves.filter(pk=old.pk) | shelves.filter(last_change__lt=new.last_change - ABANDONED)).delete()
    # The last one stays, as the mark for the next fold.
    absorbed = shelves.aggregate(oldest=Min("last_change", default=0))["oldest"]
    Change.objects.filter(source=table.name, pk__lt=absorbed).delete()


def _read(table: Table, shelf: Shelf, last: int) -> Columns:
    starts = range(shelf.last_key, last, table.step)
    blocks = [table.read(f"id > {start} AND id <= {min(start + table.step, last)}") for start in starts]
    if not shelf.folder:
        nothing = table.read("id < 0")
        return Columns(nothing, nothing["key"], _joined([dict(nothing), *blocks]))
    noted = f"""{Change._meta.db_table}
        WHERE source = '{table.name}' AND id > {shelf.last_change} AND row_key <= {shelf.last_key}"""
    [changed], again = integers(["row_key"], noted), table.read(f"id IN (SELECT row_key FROM {noted})")
    folder = _root(table) / shelf.folder
    stored = {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in again}
    return Columns(stored, np.concatenate([changed, again["key"]]), _joined([again, *blocks]))


def _joined(blocks: list[Block]) -> Block:
    """Empties the blocks as it goes, so that the rows are not in memory twice."""
    return {name: np.concatenate([block.pop(name) for block in blocks]) for name in list(blocks[0])}


def _shelf(table: Table) -> Shelf:
    """This home's, or an empty one where it has no folder that can be read."""
    here = [folder.name for folder in _root(table).glob(f"{FORMAT}-*")]
    return Shelf.objects.filter(pk__in=here).order_by("last_change", "last_key").last() or Shelf(last_key=0)


def _backlog(table: Table) -> int:
    shelf = _shelf(table)
    changes = Change.objects.filter(source=table.name, pk__gt=shelf.last_change).count() if shelf.folder else 0
    return max(_last_key(table) - shelf.last_key, 0) + changes


def _last_key(table: Table) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COALESCE(MAX(id), 0) FROM {table.name}")
        return cursor.fetchone()[0]


def _root(table: Table) -> Path:
    return settings.HOME / "analytics" / table.name
