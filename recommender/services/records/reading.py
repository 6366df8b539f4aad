"""Stored records as JSON holds them, a page at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import Model, QuerySet

from ...errors import Fault, InvalidInput
from ...ingest.tables import TABLES
from ...ingest.values import KINDS, from_micros, to_micros
from ...models import Event, Follow, Item, Profile

STEP = 2000
# Each table's model, and the columns that are not named as its fields are.
SOURCES: dict[str, tuple[type[Model], dict[str, str]]] = {
    "items": (Item, {"item_id": "external_id"}),
    "users": (Profile, {"user_id": "external_id"}),
    "follows": (Follow, {"user_id": "follower__external_id", "followee_id": "followee__external_id"}),
    "events": (Event, {"user_id": "profile__external_id", "item_id": "item__external_id", "timestamp": "micros"}),
}
_KIND_NAMES = {code: name for name, code in KINDS.items()}


def matching(table: str, filters: Mapping[str, Sequence[Any]]) -> QuerySet[Any]:
    """The records that have one of the given values in each of these fields."""
    model, columns = SOURCES[table]
    given = {name: [KINDS[one] for one in some] if name == "kind" else some for name, some in filters.items()}
    return model._default_manager.filter(**{f"{columns.get(name, name)}__in": some for name, some in given.items()})


def rows(table: str, stored: QuerySet[Any], *more: str) -> Iterator[list[Any]]:
    """The table's fields in order, then `more` columns."""
    fields, columns = TABLES[table], SOURCES[table][1]
    writers: dict[str, Any] = {"kind": _KIND_NAMES.__getitem__, "time": _time}
    coded = [(place, writers[field.shape]) for place, field in enumerate(fields.values()) if field.shape in writers]
    for values in stored.values_list(*(columns.get(name, name) for name in fields), *more).iterator(STEP):
        row = list(values)
        for place, write in coded:
            if row[place] is not None:
                row[place] = write(row[place])
        yield row


def page(table: str, stored: QuerySet[Any], limit: int, cursor: str = "") -> tuple[list[dict[str, Any]], str | None]:
    """In order of arrival, with the cursor of the next page. Writes between pages neither repeat nor skip a record."""
    if not re.fullmatch("(r[0-9a-f]{1,15})?", cursor):
        message = "This is not a cursor that a page gave."
        raise InvalidInput(f"cursor: {message}", [Fault(message, "cursor")])
    more = ("id", "superseded") if table == "events" else ("id",)
    after = stored.filter(pk__gt=int(cursor[1:] or "0", 16)).order_by("pk")[: limit + 1]
    found = [dict(zip([*TABLES[table], *more], row, strict=True)) for row in rows(table, after, *more)]
    following = f"r{found[limit - 1]['id']:x}" if len(found) > limit else None
    if table != "events":  # the others are known by their own ids
        for record in found:
            del record["id"]
    return found[:limit], following


@lru_cache(maxsize=1024)
def _time(moment: Any) -> str:
    micros = moment if isinstance(moment, int) else to_micros(moment)
    return from_micros(micros).isoformat().replace("+00:00", "Z")
