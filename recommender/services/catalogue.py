"""Telling search and the running servers that items have changed."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from ..engine.tokens import terms
from ..models import Item, State, search

STEP = 5000


@transaction.atomic
def publish(keys: Sequence[int]) -> None:
    """Call with the primary keys of items that were added or changed, in the transaction that wrote them."""
    if not keys:
        return
    # The update locks the row until the commit, so revisions become visible in order and no server skips one.
    State.objects.update(revision=F("revision") + 1)
    revision = State.objects.get().revision
    for start in range(0, len(keys), STEP):
        items = Item.objects.filter(pk__in=keys[start : start + STEP])
        items.update(revision=revision)
        texts = items.exclude(title="").values_list("pk", "title", "creator", "categories", "description")
        search.index(
            [
                (key, terms(title), terms(" ".join([title, creator, *categories, description])))
                for key, title, creator, categories, description in texts
            ]
        )
