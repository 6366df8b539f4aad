from pathlib import Path

from django.conf import settings
from django.db import models

from .catalogue import LONGEST_ID
from .jobs import Job


class Upload(models.Model):
    """A file sent through the console, with how it was last read and what came of that."""

    name = models.CharField(max_length=255)
    token = models.CharField(max_length=32, unique=True, help_text="Names its files in the home.")
    size = models.BigIntegerField()
    choices = models.JSONField(default=dict, help_text="The table, and the options of `recsite ingest`.")
    job = models.OneToOneField(Job, null=True, on_delete=models.SET_NULL, related_name="upload")
    report = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def path(self) -> Path:
        return settings.HOME / "uploads" / self.token

    @property
    def rejects_path(self) -> Path:
        return self.path.with_suffix(".rejected")


class Feed(models.Model):
    """An RSS or Atom feed whose entries become items."""

    url = models.CharField(max_length=600, unique=True)
    title = models.CharField(max_length=200, default="")
    channel = models.CharField(max_length=100, default="news")
    category = models.CharField(max_length=200, default="", help_text="Given to each of its items.")
    paused = models.BooleanField(default=False)
    etag = models.TextField(default="")
    modified = models.TextField(default="", help_text="Its Last-Modified header.")
    due_at = models.DateTimeField()
    checked_at = models.DateTimeField(null=True)
    error = models.TextField(default="", help_text="Why the last check failed.")
    failures = models.IntegerField(default=0, help_text="In a row.")
    items = models.IntegerField(default=0, help_text="How many it has added.")


class FeedEntry(models.Model):
    """An entry that has been seen. It outlives its item, so that what staff delete does not come back."""

    feed = models.ForeignKey(Feed, on_delete=models.CASCADE, related_name="entries")
    key = models.CharField(max_length=32, help_text="A digest of the feed's own id for it.")
    item_id = models.CharField(max_length=LONGEST_ID, db_index=True)
    digest = models.CharField(max_length=32, help_text="Of its content. Empty if another feed brought it first.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "key"], name="one_feed_entry")]
