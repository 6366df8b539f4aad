"""Visitors of another site, whose browsers call us with a public key. A signed token is all that names one."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django.core import signing

from ..errors import Fault, InvalidInput
from ..ingest.batches import check_list, from_records, refuse
from ..ingest.values import shown
from ..models import Item
from . import records

MOST_EVENTS = 100
# No text, which would publish a review, no time, which could rewrite trends, and no id, which could block another's.
FIELDS = ("item_id", "kind", "value", "recommendation_id")


def new_token() -> str:
    """Nothing is stored until the visitor acts."""
    return _signer().sign(f"visitor-{uuid.uuid4().hex}")


def user_id(token: str) -> str:
    try:
        return _signer().unsign(token)
    except signing.BadSignature:
        raise InvalidInput("This is not a visitor's token. Get one with POST visitors/.") from None


def record(visitor: str, events: Sequence[Mapping[str, Any]]) -> records.Counts:
    """Store what the visitor did just now, with items that are on offer: a browser never adds to the catalogue."""
    check_list(events, MOST_EVENTS)
    message = f"A public key may send only {', '.join(FIELDS)}."
    named = ((row, name) for row, event in enumerate(events, 1) for name in event)
    refuse([Fault(message, shown(name).strip("'"), row) for row, name in named if name not in FIELDS])
    own = [{**event, "user_id": visitor} for event in events]
    item_ids = from_records("events", own).columns["item_id"]
    with records.writing():
        known = set(Item.objects.filter(external_id__in=item_ids, hidden=False).values_list("external_id", flat=True))
        refuse(
            [Fault("There is no such item.", "item_id", row) for row, one in enumerate(item_ids, 1) if one not in known]
        )
        return records.store("events", own)


def _signer() -> signing.Signer:
    return signing.Signer(salt=__name__, sep=".")
