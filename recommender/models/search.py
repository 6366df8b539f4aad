"""The full-text index: FTS5 on SQLite, a GIN index on PostgreSQL.

Both are handed finished terms and do no language work of their own, so they match alike.
"""

import json
from collections.abc import Sequence

from django.db import connection


def index(rows: Sequence[tuple[int, list[str], list[str]]]) -> None:
    """Store each item's (key, terms of its title, terms of all its text)."""
    joined = [(key, " ".join(title), " ".join(text)) for key, title, text in rows]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                "INSERT OR REPLACE INTO recommender_search (rowid, title, text) VALUES (%s, %s, %s)", joined
            )
        elif joined:
            cursor.execute(
                """INSERT INTO recommender_search
                SELECT key, array_to_tsvector(string_to_array(title, ' ')),
                    array_to_tsvector(string_to_array(text, ' '))
                FROM unnest(%s::bigint[], %s::text[], %s::text[]) AS given (key, title, text)
                ON CONFLICT (item_id) DO UPDATE SET title = excluded.title, text = excluded.text""",
                [list(column) for column in zip(*joined, strict=True)],
            )


def remove(keys: Sequence[int]) -> None:
    column = "rowid" if connection.vendor == "sqlite" else "item_id"
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM recommender_search WHERE {column} IN ({', '.join(['%s'] * len(keys))})", keys)


def matches(terms: Sequence[str], *, in_title: bool, prefix: bool) -> list[int]:
    """The keys of the items that have every term. Terms hold letters and digits alone."""
    column = "title" if in_title else "text"
    if connection.vendor == "sqlite":
        sql = f"SELECT json_group_array(rowid) FROM recommender_search WHERE {column} MATCH %s"
        wanted = " ".join(f'"{term}"{"*" * prefix}' for term in terms)
    else:
        sql = f"SELECT json_agg(item_id)::text FROM recommender_search WHERE {column} @@ %s::tsquery"
        wanted = " & ".join(f"'{term}'{':*' * prefix}" for term in terms)
    with connection.cursor() as cursor:
        cursor.execute(sql, [wanted])
        return json.loads(cursor.fetchone()[0] or "[]")  # far faster than a row for each
