"""Changing records that exist. Unlike `store`, this never creates one."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...errors import Fault, InvalidInput, NotFound
from ...ingest.batches import check_list, from_records, refuse
from ...ingest.tables import TABLES
from ...ingest.values import shown
from ...models import Event
from . import events, reading, sql, upserts, writes
from .counts import Counts

MOST_EVENTS = 1000
CHANGEABLE = ("kind", "value", "timestamp", "text", "recommendation_id")


def update(table: str, records: Sequence[Mapping[str, Any]]) -> Counts:
    """All of the items, users or events change, or none. Fields that are left out keep their values."""
    with sql.writing():
        if table == "events":
            return _update_events(records)
        batch, name = from_records(table, records), next(iter(TABLES[table]))
        known = sql.lookup(upserts.MODELS[table], "external_id", batch.columns[name])
        for row, given in zip(batch.rows, batch.columns[name], strict=True):
            if given not in known:
                raise NotFound(f"Row {row}: There is no {name.removesuffix('_id')} {shown(given)}.")
        return writes.write(table, batch)


def _update_events(records: Sequence[Mapping[str, Any]]) -> Counts:
    check_list(records, MOST_EVENTS)
    refuse([fault for row, record in enumerate(records, 1) for fault in _faults(row, record)])
    stored = Event.objects.filter(pk__in=[record["id"] for record in records])
    held = {row[-1]: dict(zip(TABLES["events"], row, strict=False)) for row in reading.rows("events", stored, "id")}
    changes, count = {}, 0
    for row, record in enumerate(records, 1):
        if (before := held.get(record["id"])) is None:
            raise NotFound(f"Row {row}: There is no event {record['id']}.")
        wanted = held[record["id"]] = before | {name: record[name] for name in CHANGEABLE if name in record}
        try:
            old, new = from_records("events", [before, wanted]).records()
        except InvalidInput as error:
            refuse([Fault(fault.message, fault.field, row) for fault in error.faults])
        if new != old:
            changes[record["id"]] = new
            count += 1
    changed = list(Event.objects.filter(pk__in=changes).order_by("pk"))
    for event in changed:
        for name in CHANGEABLE:
            setattr(event, "micros" if name == "timestamp" else name, changes[event.pk][name])
    events.rewrite(changed)
    return Counts(updated=count, skipped=len(records) - count)


def _faults(row: int, record: Mapping[str, Any]) -> list[Fault]:
    fixed = f"It cannot be changed. These can: {', '.join(CHANGEABLE)}."
    faults = [Fault(fixed, shown(name).strip("'"), row) for name in record if name not in ("id", *CHANGEABLE)]
    if type(record.get("id")) is not int or not 0 < record["id"] < 2**62:
        faults.append(Fault("It must be the number that reading the event gave.", "id", row))
    return faults
