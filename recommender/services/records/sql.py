"""Writing many rows on either database. The ORM spends more on building a row than the database does on storing it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, filterfalse, islice
from types import SimpleNamespace
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from ...models import State

ROWS_A_STATEMENT = 500
FEWEST_COPIED = 2000  # rows
_COPY_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


@contextmanager
def writing() -> Iterator[None]:
    """A transaction during which nobody else writes records, so that what it has read stays true.

    SQLite has one writer anyway. On PostgreSQL writers queue for the row that `catalogue.publish` also locks: with
    a single lock they cannot deadlock, and events become visible in the order of their keys.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            execute(f"SELECT 1 FROM {State._meta.db_table} FOR NO KEY UPDATE")
        yield


def execute(statement: str, parameters: Sequence[Any] = ()) -> int:
    """Returns the number of rows changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.rowcount


def freshen_statistics(model: type[Model], added: int) -> None:
    """PostgreSQL plans for the size that it last saw. If that was empty, a join of many new rows takes minutes."""
    if connection.vendor == "postgresql" and added >= ROWS_A_STATEMENT:
        table = model._meta.db_table
        if execute(
            "SELECT 1 FROM pg_class WHERE oid = %s::regclass AND reltuples BETWEEN 0 AND %s", [table, added // 10]
        ):
            execute(f"ANALYZE {table}")


def lookup(model: type[Model], column: str, wanted: Sequence[str]) -> dict[str, int]:
    """The primary keys of the rows whose unique `column` holds one of these values."""
    table = model._meta.db_table
    found: dict[str, int] = {}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # The subquery keeps to the index even while a growing table has no statistics.
            key = f"SELECT id FROM {table} WHERE {column} = wanted"
            cursor.execute(f"SELECT wanted, ({key}) FROM json_array_elements_text(%s) AS wanted", [_json(wanted)])
            return {value: key for value, key in cursor.fetchall() if key is not None}
        for start in range(0, len(wanted), ROWS_A_STATEMENT):
            part = wanted[start : start + ROWS_A_STATEMENT]
            marks = ",".join(["%s"] * len(part))
            cursor.execute(f"SELECT {column}, id FROM {table} WHERE {column} IN ({marks})", part)
            found.update(cursor.fetchall())
    return found


def insert(model: type[Model], columns: Mapping[str, Sequence[Any]], *, replacing: Sequence[str] = ()) -> int:
    """Add rows in order, and return the number written.

    One that a unique index already holds is passed over or, by its external id, has the columns in `replacing` set.
    """
    start = f"INTO {model._meta.db_table} ({', '.join(columns)})"
    changes = ", ".join(f"{name} = excluded.{name}" for name in replacing)
    end = f"ON CONFLICT (external_id) DO UPDATE SET {changes}" if replacing else "ON CONFLICT DO NOTHING"
    if connection.vendor == "postgresql":
        if not replacing and len(next(iter(columns.values()))) >= FEWEST_COPIED:
            # COPY takes half the time, but cannot pass over a row. In a load that is run again, it stops at once.
            with suppress(IntegrityError), transaction.atomic():
                return _copy(model, columns)
        types = {field.column: field.db_type(connection) for field in model._meta.concrete_fields}
        casts = ", ".join(f"given.{name}::{types[name]}" for name in columns)
        arrays = ", ".join(["json_array_elements_text(%s)"] * len(columns))
        source = f"SELECT {casts} FROM ROWS FROM ({arrays}) AS given ({', '.join(columns)})"
        return execute(f"INSERT {start} {source} {end}", [*map(_json, columns.values())])
    width = len(columns)
    cells = list(chain.from_iterable(zip(*columns.values(), strict=True)))
    added = 0
    for first in range(0, len(cells), ROWS_A_STATEMENT * width):
        part = cells[first : first + ROWS_A_STATEMENT * width]
        rows = ", ".join([f"({', '.join('?' * width)})"] * (len(part) // width))
        # With the default, ABORT, SQLite would copy every page that a statement touches in order to undo it alone.
        statement = f"INSERT OR FAIL {start} VALUES {rows} {end}"
        # Not through Django's cursor, which takes a microsecond a row to rewrite the placeholders.
        with connection.wrap_database_errors:
            added += connection.connection.execute(statement, part).rowcount
    return added


def _copy(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> int:
    cells = (column if set(map(type, column)) <= {int, float} else map(_copied, column) for column in columns.values())
    line = "\t".join(["%s"] * len(columns)) + "\n"
    sent: dict[str, None] = {}  # a row that came twice would stop it too
    lines = filterfalse(sent.__contains__, map(line.__mod__, zip(*cells, strict=True)))

    def read(size: int = -1) -> str:
        """A few lines at a time, so that the server stores them while the next are being written."""
        sent.update(part := dict.fromkeys(islice(lines, ROWS_A_STATEMENT)))
        return "".join(part)

    statement = f"COPY {model._meta.db_table} ({', '.join(columns)}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.copy_expert(statement, SimpleNamespace(read=read))
    return len(sent)


def _copied(cell: Any) -> str:
    return r"\N" if cell is None else str(cell).translate(_COPY_ESCAPES)


def _json(column: Sequence[Any]) -> str:
    return json.dumps(column, ensure_ascii=False)
