"""Restoring into PostgreSQL: one transaction drops our tables, makes them again and fills them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import pyarrow as pa
from django.db import connection, transaction
from pyarrow import csv

from recommender.management.schema import LOCK


def is_in_use() -> bool:
    """By another Recsite process, other than one that waits for us to finish before it starts."""
    others = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND application_name = current_setting('application_name') AND strpos(query, %s) = 0"""
    for _ in range(20):  # a connection outlives its process by a moment
        if not _run(others, f"pg_advisory_lock({LOCK})"):
            return False
        time.sleep(0.1)
    return True


@contextmanager
def emptied(tables: list[str], *, keeping: bool) -> Iterator[None]:
    """Inside, `tables` and the functions of their triggers are gone. They are back if anything fails."""
    with transaction.atomic():
        _run("SET CONSTRAINTS ALL IMMEDIATE")  # a table with checks still to come cannot be altered
        triggered = "SELECT DISTINCT tgfoid::regprocedure FROM pg_trigger WHERE tgrelid = ANY(%s::regclass[])"
        for (function,) in _run(f"{triggered} AND NOT tgisinternal", tables):
            _run(f"DROP FUNCTION {function} CASCADE")
        if tables:
            _run(f"DROP TABLE {', '.join(tables)}")
        yield


@contextmanager
def loading(tables: list[str]) -> Iterator[None]:
    """With no triggers, and with the indexes and foreign keys built afterwards, which is far quicker."""
    constraints = _run(
        """SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint
        WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('f', 'u') ORDER BY contype""",
        tables,
    )
    for table, name, _ in constraints:
        _run(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    indexes = _run(
        """SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
        WHERE indrelid = ANY(%s::regclass[]) AND NOT indisprimary""",
        tables,
    )
    for name, _ in indexes:
        _run(f"DROP INDEX {name}")
    for table in tables:
        _run(f"ALTER TABLE {table} DISABLE TRIGGER USER")
    yield
    for _, definition in indexes:
        _run(definition)
    for table, name, definition in reversed(constraints):
        _run(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
    for table in tables:
        _run(f"ALTER TABLE {table} ENABLE TRIGGER USER")
        _run(f"ANALYZE {table}")


def insert(table: str, columns: str, batch: pa.RecordBatch) -> None:
    # Arrow quotes all text and leaves a null empty, which is just how COPY tells them apart.
    cells = [_hexadecimal(column) if column.type == pa.binary() else column for column in batch.columns]
    lines = BytesIO()
    csv.write_csv(pa.record_batch(cells, names=batch.schema.names), lines, csv.WriteOptions(include_header=False))
    lines.seek(0)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.copy_expert(f"COPY {table} ({columns}) FROM STDIN (FORMAT csv)", lines, 2**20)


def continue_keys(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        for sequence in connection.introspection.get_sequences(cursor, table):
            highest = f"greatest(%s, (SELECT max({sequence['column']}) FROM {table}))"
            cursor.execute(f"SELECT setval(%s, {highest})", [sequence["name"], last])


def _hexadecimal(column: pa.Array) -> pa.Array:
    return pa.array([None if data is None else rf"\x{data.hex()}" for data in column.to_pylist()], pa.string())


def _run(statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []
