from pathlib import Path

from django.conf import settings
from django.db import models


class ModelVersion(models.Model):
    """A trained model. Its folder never changes once this row exists."""

    name = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    events = models.BigIntegerField(help_text="How many it was trained on.")
    report = models.JSONField(default=dict)

    @property
    def folder(self) -> Path:
        return settings.MODEL_FOLDER / self.name


class State(models.Model):
    """The one row that tells a running server whether what it holds in memory is current."""

    model = models.ForeignKey(ModelVersion, null=True, on_delete=models.PROTECT, related_name="+")
    revision = models.BigIntegerField(default=0, help_text="Goes up with each change to the catalogue.")
    sample = models.BooleanField(default=False, help_text="The content is the demo's, with a simulated audience.")
