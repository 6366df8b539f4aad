from django.db import models
from django.db.models.functions import Now

LONGEST_ID = 600  # room for a URL, and within PostgreSQL's limit on an index entry at four bytes a character


class Channel(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    lifetime_days = models.FloatField(
        null=True, help_text="Dated items fade, and expire once this much older than the channel's newest."
    )


class Item(models.Model):
    """Write through `services.catalogue`, so that search and running servers learn of the change."""

    external_id = models.CharField(max_length=LONGEST_ID, unique=True)
    # An item that only an event has named is bare: no channel and no title.
    channel = models.ForeignKey(Channel, null=True, on_delete=models.PROTECT, db_column="channel")
    title = models.TextField(default="", db_default="")
    description = models.TextField(default="", db_default="")
    creator = models.TextField(default="", db_default="")
    categories = models.JSONField(default=list, db_default=[])
    url = models.TextField(default="", db_default="")
    image_url = models.TextField(default="", db_default="")
    price = models.FloatField(null=True)
    year = models.IntegerField(null=True)
    published_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    hidden = models.BooleanField(default=False, db_default=False)
    client_data = models.JSONField(null=True, help_text="Whatever a client keeps with it. The engine does not read it.")
    revision = models.BigIntegerField(db_index=True, default=0, db_default=0, help_text="Of its last change.")
    created_at = models.DateTimeField(db_default=Now())
