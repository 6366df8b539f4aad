"""Triggers that note each deleted or updated event and served list, whatever code changed it. Inserts cost nothing."""

from typing import Any

from django.db import connections

from recommender.models import Event, Impression

from .analytics import Change


def install(using: str, **_: Any) -> None:
    """After every migration, because SQLite drops a table's triggers when a migration rebuilds it."""
    connection, log = connections[using], Change._meta.db_table
    if log not in connection.introspection.table_names():
        return
    note = f"INSERT INTO {log} (source, row_key) VALUES"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"""CREATE OR REPLACE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN {note} (TG_TABLE_NAME, OLD.id); RETURN NULL; END'"""
            )
        for table in (Event._meta.db_table, Impression._meta.db_table):
            for act in ("DELETE", "UPDATE"):
                trigger = f"{table}_{act.lower()} AFTER {act} ON {table} FOR EACH ROW"
                if connection.vendor == "postgresql":
                    cursor.execute(f"CREATE OR REPLACE TRIGGER {trigger} EXECUTE FUNCTION note_change()")
                else:
                    cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {trigger} BEGIN {note} ('{table}', OLD.id); END")
