"""Storing items and users. A record changes the fields that it names and keeps the rest."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection

from ...errors import Fault
from ...ingest.batches import Batch, Reject, refuse
from ...ingest.tables import TABLES
from ...ingest.values import from_micros, to_micros
from ...models import Channel, Item, Profile
from .. import catalogue
from . import sql
from .counts import Counts

MODELS: dict[str, type[Item | Profile]] = {"items": Item, "users": Profile}
IDS_A_QUERY = 5000

Record = dict[str, Any]


def write_users(batch: Batch) -> Counts:
    return _upsert("users", list(batch.records()))[0]


def write_items(batch: Batch) -> Counts:
    with_titles(batch)
    records = list(batch.records())
    _settle_channels(records)
    counts, keys = _upsert("items", records)
    catalogue.publish(keys)
    return counts


def with_titles(batch: Batch, reject: Reject = refuse) -> Batch:
    """Reject records that would leave an item without a title or a channel, but for those that a file marks bare."""
    needed = ("title", "channel")
    records = list(batch.records())
    partial = [record["item_id"] for record in records if not all(map(record.get, needed))]
    held = {
        (item_id, name) for item_id, item in _stored("items", partial, needed).items() for name in item if item[name]
    }
    faults = []
    for row, record in zip(batch.rows, records, strict=True):
        if record.get("bare"):
            continue
        own = [
            Fault("It cannot be empty." if name in record else "It is required, as this item has none yet.", name, row)
            for name in needed
            if not record.get(name) and (name in record or (record["item_id"], name) not in held)
        ]
        faults += own
        if not own:
            held.update((record["item_id"], name) for name in needed)
    return batch.without(faults, reject)


def _settle_channels(records: Iterable[Record]) -> None:
    """Create the channels that are new. `News` is not new where there is `news`."""
    spelling = {_folded(name): name for name in Channel.objects.values_list("name", flat=True)}
    for record in records:
        if name := record.get("channel"):
            if _folded(name) not in spelling:
                spelling[_folded(name)] = Channel.objects.create(name=name).name
            record["channel"] = spelling[_folded(name)]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _upsert(table: str, records: Sequence[Record]) -> tuple[Counts, list[int]]:
    """Also returns the keys of the rows that were added or changed."""
    model = MODELS[table]
    id_field, *fields = TABLES[table]
    named = set().union(*records)
    fields = [name for name in fields if name in named]
    wanted: dict[str, Record] = {}
    for record in records:
        wanted.setdefault(record[id_field], {}).update((name, record[name]) for name in fields if name in record)

    stored = _stored(table, list(wanted), fields)
    blank = {name: None if name == "channel" else TABLES[table][name].empty for name in fields}
    merged = {name: stored.get(name, blank) | record for name, record in wanted.items()}
    changed = {name: record for name, record in merged.items() if record != stored.get(name)}
    if not changed:
        return Counts(skipped=len(records)), []
    columns = {name: _for_database(table, name, [record[name] for record in changed.values()]) for name in fields}
    sql.insert(model, {"external_id": list(changed)} | columns, replacing=fields)
    added = len(wanted) - len(stored)
    keys = list(sql.lookup(model, "external_id", list(changed)).values())
    return Counts(added, len(changed) - added, len(records) - len(changed)), keys


def _stored(table: str, ids: Sequence[str], fields: Sequence[str]) -> dict[str, Record]:
    """These fields of the known rows, as a batch would hold them."""
    times = [name for name in fields if TABLES[table][name].shape == "time"]
    found = {}
    for start in range(0, len(ids), IDS_A_QUERY):
        rows = MODELS[table].objects.filter(external_id__in=ids[start : start + IDS_A_QUERY])
        for row in rows.values("external_id", *fields):
            found[row.pop("external_id")] = row | {name: to_micros(row[name]) for name in times if row[name]}
    return found


def _for_database(table: str, name: str, column: list[Any]) -> list[Any]:
    match TABLES[table][name].shape:
        case "names":
            return [json.dumps(names) for names in column]
        case "object":
            return [None if data is None else json.dumps(data) for data in column]
        case "time":
            adapt = connection.ops.adapt_datetimefield_value
            return [None if micros is None else str(adapt(from_micros(micros))) for micros in column]
    return column
