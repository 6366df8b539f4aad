from pathlib import Path

from django.conf import settings
from django.db import models


class ModelVersion(models.Model):
    """A trained model. Its folder never changes once this row exists."""

    name = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    events = models.BigIntegerField(help_text="How many it was trained on.")
    last_event = models.BigIntegerField(help_text="The key of the last event that it has read.")
    revision = models.BigIntegerField(help_text="Of the catalogue that it has read.")
    report = models.JSONField(default=dict)

    @property
    def proven(self) -> bool:
        """Whether it held its own against the baselines, before enough users to tell."""
        return self.report.get("lists", {}).get("verdict") == "passed"

    @property
    def folder(self) -> Path:
        return settings.MODEL_FOLDER / self.name


class State(models.Model):
    """The one row that tells a running server whether what it holds in memory is current."""

    model = models.ForeignKey(ModelVersion, null=True, on_delete=models.PROTECT, related_name="+")
    revision = models.BigIntegerField(default=0, help_text="Goes up with each change to the catalogue.")
    steering = models.BigIntegerField(default=0, help_text="Goes up with each change to the rules or experiments.")
    train_every_hours = models.FloatField(default=6, null=True, help_text="Empty: train only when asked.")
    launched_at = models.DateTimeField(null=True, help_text="When the first model with events was activated.")
    sample = models.BooleanField(default=False, help_text="The content is the demo's, with a simulated audience.")
