from django.db import models

from .catalogue import LONGEST_ID, Item
from .people import Profile


class Event(models.Model):
    """One thing that a profile did. The table is made for tens of millions of narrow rows and few indexes."""

    class Kind(models.IntegerChoices):  # the numbers of the engine's Kind
        VIEW = 0, "view"
        FAVORITE = 1, "favorite"
        CART = 2, "cart"
        PURCHASE = 3, "purchase"
        RATING = 4, "rating"
        DISLIKE = 5, "dislike"

    # On PostgreSQL, triggers stand in for these two constraints: see migration 0005.
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="events", db_index=False)
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="events", db_index=False)
    kind = models.SmallIntegerField(choices=Kind)
    value = models.FloatField(null=True)
    # A number, since SQLite keeps dates as text, which is four times the size and slow to read in bulk.
    micros = models.BigIntegerField(null=True, help_text="Microseconds since 1970, UTC. Empty where unknown.")
    text = models.TextField(default="", db_default="")
    event_id = models.CharField(max_length=LONGEST_ID, null=True)  # noqa: DJ001 - unique where it is given
    recommendation_id = models.TextField(default="", db_default="")
    fingerprint = models.BigIntegerField(help_text="A digest of the other fields: the same row again is a repeat.")
    # Replaced ratings stay, so that sending one again is known for a repeat and does not undo its successor.
    superseded = models.BooleanField(default=False, db_default=False, help_text="A later rating stands in its place.")

    class Meta:
        constraints = [
            # Also the index for a profile's history, and for what a profile did with one item.
            models.UniqueConstraint(fields=["profile", "item", "fingerprint"], name="one_event"),
            models.UniqueConstraint(
                fields=["event_id"], condition=models.Q(event_id__isnull=False), name="one_event_id"
            ),
        ]
        indexes = [
            models.Index(fields=["item", "kind"], name="events_of_item"),
            models.Index(fields=["micros"], name="events_by_time"),
        ]
