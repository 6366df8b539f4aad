"""What staff have done and decided. Events and profiles are named by plain keys, so deleting them stays cheap."""

from django.conf import settings
from django.db import models

from recommender.models import Experiment


class AuditEntry(models.Model):
    """It outlives the people that it is about, so it names them by number alone."""

    at = models.DateTimeField(auto_now_add=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    actor_name = models.CharField(max_length=150)
    action = models.CharField(max_length=100)
    subject = models.TextField(default="")
    details = models.JSONField(default=dict)


class Picture(models.Model):
    """In the database, so that backups and every web server have it."""

    name = models.CharField(max_length=64, primary_key=True, help_text="A digest of the data.")
    data = models.BinaryField(help_text="WebP, encoded by us.")
    uploaded_at = models.DateTimeField(auto_now=True)


class ApprovedReview(models.Model):
    event = models.BigIntegerField(primary_key=True)


class ClearedPair(models.Model):
    """Two near-identical profiles that staff have looked at. Training would list them again."""

    first = models.BigIntegerField()
    second = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_cleared_pair")]


class Plan(models.Model):
    """How an experiment is judged, fixed before it starts."""

    class Goal(models.TextChoices):
        CLICKED = "clicked", "Acted on a recommendation"
        WANTED = "wanted", "Saved, carted or bought"
        BOUGHT = "bought", "Bought"
        EVENTS = "events", "Events per user"

    experiment = models.OneToOneField(Experiment, primary_key=True, on_delete=models.CASCADE, related_name="+")
    goal = models.CharField(max_length=20, choices=Goal, default=Goal.CLICKED)
    hours = models.FloatField(default=24, help_text="For which each user is watched, from their first list.")
