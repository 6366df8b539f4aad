from django.db import models

from .people import Profile
from .steering import Experiment


class Impression(models.Model):
    """One list as it was served. Events that carry its id are what it led to."""

    recommendation_id = models.CharField(max_length=32, unique=True)
    micros = models.BigIntegerField(db_index=True)
    profile = models.ForeignKey(Profile, null=True, on_delete=models.CASCADE, related_name="impressions")
    placement = models.CharField(max_length=100)
    channel = models.CharField(max_length=100, default="", help_text="That it was asked for.")
    items = models.JSONField(help_text="Their primary keys, in order.")
    sources = models.JSONField(help_text="The kind of each item's reason.")
    missed_search = models.CharField(max_length=500, default="", help_text="The words of a search that found nothing.")


class Enrolment(models.Model):
    """A user who has been served a list under an experiment."""

    experiment = models.ForeignKey(Experiment, on_delete=models.CASCADE, related_name="enrolments", db_index=False)
    profile = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="enrolments")
    arm = models.SmallIntegerField()
    micros = models.BigIntegerField(help_text="When they were first served one.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "profile"], name="one_enrolment")]
