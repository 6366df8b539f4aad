"""Items as a list shows them."""

import json
from collections.abc import Iterable
from datetime import UTC
from functools import lru_cache
from typing import Any

from django.db import connection

FIELDS = (
    *("item_id", "title", "channel", "description", "creator", "categories"),
    *("url", "image_url", "price", "year", "published_at"),
)


def cards(keys: Iterable[int]) -> dict[int, dict[str, Any]]:
    """By primary key. Hidden and deleted items have none."""
    wanted = list(keys)
    if not wanted:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT id, external_id, {", ".join(FIELDS[1:])} FROM recommender_item
            WHERE id IN ({", ".join(["%s"] * len(wanted))}) AND NOT hidden""",
            wanted,
        )
        found = {key: dict(zip(FIELDS, values, strict=True)) for key, *values in cursor.fetchall()}
    for card in found.values():
        card["categories"] = list(_names(card["categories"]))
        if card["published_at"]:
            card["published_at"] = card["published_at"].replace(tzinfo=UTC).isoformat().replace("+00:00", "Z")
    return found


@lru_cache(maxsize=2048)
def _names(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))
