"""From external ids to primary keys, creating the users and bare items that are new."""

from collections.abc import Sequence

from ...models import Item, Profile
from .. import catalogue
from . import sql

MOST_HELD = 100 * 2**20  # bytes, roughly
BYTES_AN_ENTRY = 120  # besides the id's characters


class Keys:
    """Remembers what it has found, which a long load would otherwise look up again at every step.

    A key is never used twice, so one that outlives its row makes the database refuse the write.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._known: dict[type[Item | Profile], dict[str, int]] = {Item: {}, Profile: {}}
        self._held = 0

    def of_users(self, ids: Sequence[str]) -> list[int]:
        return self._keys(Profile, ids)

    def of_items(self, ids: Sequence[str]) -> list[int]:
        return self._keys(Item, ids)

    def _keys(self, model: type[Item | Profile], ids: Sequence[str]) -> list[int]:
        if self._held > MOST_HELD:
            self.forget()
        known = self._known[model]
        if wanted := [name for name in dict.fromkeys(ids) if name not in known]:
            self._held += sum(map(len, wanted)) + BYTES_AN_ENTRY * len(wanted)
            known |= sql.lookup(model, "external_id", wanted)
        if new := [name for name in wanted if name not in known]:
            sql.insert(model, {"external_id": new})
            known |= (created := sql.lookup(model, "external_id", new))
            if model is Item:
                catalogue.publish(list(created.values()))
        return list(map(known.__getitem__, ids))
