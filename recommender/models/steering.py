from django.db import models

from .catalogue import Item


class Rule(models.Model):
    """Staff's say in the lists, for one item, category or channel. After a change, call `steering.publish`."""

    class Action(models.TextChoices):
        PIN = "pin"
        BOOST = "boost"
        BURY = "bury"
        BLOCK = "block"

    action = models.CharField(max_length=10, choices=Action)
    item = models.ForeignKey(Item, null=True, blank=True, on_delete=models.CASCADE, related_name="rules")
    category = models.CharField(max_length=200, blank=True, default="")
    channel = models.CharField(max_length=100, blank=True, default="")
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    note = models.CharField(max_length=500, blank=True, default="")
    created_at = models.DateTimeField(auto_now_add=True)


class Experiment(models.Model):
    """Users split between two settings. After a change, call `steering.publish`."""

    name = models.CharField(max_length=200)
    arms = models.JSONField(help_text="Two settings, each with any of the fields of `steering.Arm`.")
    planned_users = models.IntegerField(help_text="For each arm, before a winner may be named.")
    salt = models.CharField(max_length=32, help_text="Makes its split independent of other experiments'.")
    running = models.BooleanField(default=True)
    started_at = models.DateTimeField(auto_now_add=True)
    stopped_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["running"], condition=models.Q(running=True), name="one_experiment")
        ]
