"""Restoring into SQLite: a new file is built beside the old one, and then takes its name."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyarrow as pa
from django.db import connection, transaction

from recommender.management.schema import safety_copy

SIDE_FILES = ("-wal", "-shm")


def is_in_use() -> bool:
    """The lock that this asks for is refused while any other connection is open, even an idle one."""
    connection.close()
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.5)) as probe:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:  # or it is damaged, which is what backups are for
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def emptied(tables: list[str], *, keeping: bool) -> Iterator[None]:
    """Inside, the connection leads to an empty database. It replaces the real one if all goes well."""
    path = Path(connection.settings_dict["NAME"])
    draft = path.with_suffix(".restoring")
    connection.close()
    _remove(draft)
    draft.touch(mode=0o600)
    connection.settings_dict["NAME"] = draft
    try:
        yield
        connection.close()
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if keeping:
            _remove(kept := safety_copy("before-restore"))
            kept.hardlink_to(path)
            if (log := Path(f"{path}-wal")).exists():  # beside a database too damaged to take it in
                log.rename(f"{kept}-wal")
        for suffix in SIDE_FILES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        draft.replace(path)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = path
        _remove(draft)


@contextmanager
def loading(tables: list[str]) -> Iterator[None]:
    """With no journal, as a failure discards the file, and with the indexes built afterwards, which is far quicker."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode = OFF")
        indexes = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOTNULL").fetchall()
        with connection.constraint_checks_disabled(), transaction.atomic():
            for name, _ in indexes:
                cursor.execute(f"DROP INDEX {name}")
            yield
            for _, definition in indexes:
                cursor.execute(definition)
        connection.check_constraints()
        cursor.execute("PRAGMA journal_mode = WAL")


def insert(table: str, columns: str, batch: pa.RecordBatch) -> None:
    rows = zip(*(column.to_pylist() for column in batch.columns), strict=True)
    with connection.wrap_database_errors:
        marks = ", ".join("?" * batch.num_columns)
        connection.connection.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)


def continue_keys(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [last, table])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _remove(path: Path) -> None:
    for suffix in ("", "-journal", *SIDE_FILES):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
