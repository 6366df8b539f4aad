"""From external ids to primary keys, creating the users and bare items that are new."""

from collections.abc import Sequence

from ...models import Item, Profile
from .. import catalogue
from . import sql


def of_users(ids: Sequence[str]) -> list[int]:
    return _keys(Profile, ids)[0]


def of_items(ids: Sequence[str]) -> list[int]:
    keys, created = _keys(Item, ids)
    if created:
        catalogue.publish(created)
    return keys


def _keys(model: type[Item | Profile], ids: Sequence[str]) -> tuple[list[int], list[int]]:
    distinct = list(dict.fromkeys(ids))
    known = sql.lookup(model, "external_id", distinct)
    created = {}
    if len(known) < len(distinct):
        new = [name for name in distinct if name not in known]
        sql.insert(model, {"external_id": new})
        created = sql.lookup(model, "external_id", new)
        known |= created
    return list(map(known.__getitem__, ids)), list(created.values())
