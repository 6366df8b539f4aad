"""Gorse's items and users. Their labels and comment are kept as they came, and also feed our own fields."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.conf import settings

from ...errors import Fault, NotFound
from ...ingest.batches import check_list, from_records, refuse
from ...ingest.tables import TABLES
from ...ingest.values import LONGEST_NAME, MOST_NAMES, Refusal, shown
from .. import records
from ..records import reading

NO_TIME = "0001-01-01T00:00:00Z"  # Go's zero
KEPT = "gorse"  # the key in `client_data`
IDS_A_QUERY = 500

Record = dict[str, Any]


def fields_of(given: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Go reads keys in any letter case, and takes null for a field that is left out."""
    check_list(given)
    return [{name.lower(): value for name, value in one.items() if value is not None} for one in given]


def time_of(given: Any) -> Any:
    return None if given in ("", NO_TIME) else given


def save(table: str, given: Sequence[Mapping[str, Any]], *, patch: bool = False) -> int:
    """Gorse replaces a whole item or user, unless it is a patch. Our fields that it has no name for are kept."""
    name, sent = next(iter(TABLES[table])), fields_of(given)
    ids = from_records(table, [{name: one.get(name.replace("_", ""))} for one in sent]).columns[name]
    refuse([Fault("It is not text.", "Comment", row) for row, one in enumerate(sent, 1) if not _has_text(one)])
    with records.writing():
        stored = {one[name]: one for one in _stored(table, ids)}
        if patch and ids[0] not in stored:
            raise NotFound(f"There is no {table[:-1]} {shown(ids[0])}.")
        convert, changes = _as_item if table == "items" else _as_user, []
        for key, one in zip(ids, sent, strict=True):
            held = stored.get(key, {})
            whole = (fields_of([described(table, held)])[0] if patch else {}) | one
            kept = {"Labels": whole.get("labels"), "Comment": whole.get("comment", "")}
            record = {name: key} | convert(key, whole, held)
            # What came through our own API is described by its own fields, which only a label or comment may touch.
            if not patch or one.keys() & {"labels", "comment"}:
                record["client_data"] = (held.get("client_data") or {}) | {KEPT: kept}
            changes.append(record)
        records.store(table, changes)
    return len(changes)


def find(table: str, key: str) -> Record:
    if not (found := list(_stored(table, [key]))):
        raise NotFound(f"There is no {table[:-1]} {shown(key)}.")
    return described(table, found[0])


def in_order(table: str, ids: Sequence[str]) -> list[Record]:
    found = {one[next(iter(TABLES[table]))]: one for one in _stored(table, ids)}
    return [described(table, found[key]) for key in ids if key in found]


def described(table: str, record: Record) -> Record:
    kept = _kept(record)
    if table == "users":
        return {"UserId": record["user_id"], "Labels": record["interests"], "Comment": ""} | kept
    return {
        "ItemId": record["item_id"],
        "IsHidden": record["hidden"],
        "Categories": record["categories"],
        "Timestamp": record["published_at"] or NO_TIME,
        "Labels": None,
        "Comment": record["title"],
    } | kept


def _kept(record: Record) -> Record:
    kept = (record.get("client_data") or {}).get(KEPT)
    return {name: kept[name] for name in ("Labels", "Comment") if name in kept} if isinstance(kept, dict) else {}


def _as_item(key: str, given: Record, held: Record) -> Record:
    record = {
        "hidden": given.get("ishidden", False),
        "categories": given.get("categories", []),
        "published_at": time_of(given.get("timestamp")),
    }
    before = _kept(held)
    old, new = (
        _texts(key, before.get("Comment"), before.get("Labels")),
        _texts(key, given.get("comment"), given.get("labels")),
    )
    # A title or description that was written elsewhere is better than one made of labels.
    record |= {name: text for name, text in new.items() if not held.get("title") or held[name] == old[name]}
    return record | {"channel": held.get("channel") or settings.GORSE_CHANNEL}


def _texts(key: str, comment: Any, labels: Any) -> dict[str, str]:
    title, _, rest = str(comment or "").strip().partition("\n")
    description = " ".join([title[500:], rest, ", ".join(dict.fromkeys(_words(labels)))])
    return {"title": title[:500].strip() or key.strip() or "Untitled", "description": description.strip()[:50_000]}


def _as_user(key: str, given: Record, held: Record) -> Record:
    labels, record = given.get("labels"), {}
    if isinstance(labels, dict):
        for name in labels.keys() & {"age", "gender", "occupation"}:
            try:
                record[name] = TABLES["users"][name].check(labels[name])
            except Refusal:
                continue  # it stays a label
        labels = {name: value for name, value in labels.items() if name not in record}
    names = [word for word in dict.fromkeys(_words(labels)) if len(word) <= LONGEST_NAME]
    return record | {"interests": names[:MOST_NAMES]}


def _words(labels: Any) -> Iterator[str]:
    """The strings among labels of any shape. Numbers, such as an embedding's, are only kept."""
    if isinstance(labels, str):
        yield labels
    elif isinstance(labels, list | dict):
        for inner in labels.values() if isinstance(labels, dict) else labels:
            yield from _words(inner)


def _has_text(given: Record) -> bool:
    return isinstance(given.get("comment", ""), str)


def _stored(table: str, ids: Sequence[str]) -> Iterator[Record]:
    name = next(iter(TABLES[table]))
    for start in range(0, len(ids), IDS_A_QUERY):
        yield from reading.page(table, reading.matching(table, {name: ids[start : start + IDS_A_QUERY]}), IDS_A_QUERY)[
            0
        ]
