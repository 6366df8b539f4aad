"""Every stored record of a table, as CSV that `importing.run` reads back without loss."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Model

from ...engine.progress import Progress, silent
from ...ingest.cells import Output, write_csv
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


def export(table: str, output: Output, progress: Progress = silent) -> None:
    """Rows come in order of arrival, replaced ratings among them, so the same ratings stand once they are loaded."""
    write_csv(output, list(TABLES[table]), _rows(table, progress))


def _rows(table: str, progress: Progress) -> Iterator[list[Any]]:
    model, columns = SOURCES[table]
    fields = TABLES[table]
    writers: dict[str, Callable[[Any], str]] = {
        "kind": {code: name for name, code in KINDS.items()}.__getitem__,
        "time": _time,
    }
    coded = [(place, writers[field.shape]) for place, field in enumerate(fields.values()) if field.shape in writers]
    total = model._default_manager.count()
    stored = model._default_manager.order_by("pk").values_list(*(columns.get(name, name) for name in fields))
    for count, values in enumerate(stored.iterator(STEP)):
        if count % STEP == 0:
            progress("Exporting", count / max(total, count + 1))
        row = list(values)
        for place, write in coded:
            if row[place] is not None:
                row[place] = write(row[place])
        yield row


@lru_cache(maxsize=1024)
def _time(moment: Any) -> str:
    micros = moment if isinstance(moment, int) else to_micros(moment)
    return from_micros(micros).isoformat().replace("+00:00", "Z")
