from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from .catalogue import LONGEST_ID


class Profile(models.Model):
    """The recommender's subject: an imported user, a visitor, or the taste of a member."""

    external_id = models.CharField(max_length=LONGEST_ID, unique=True)
    account = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    age = models.IntegerField(null=True)
    gender = models.TextField(default="", db_default="")
    occupation = models.TextField(default="", db_default="")
    interests = models.JSONField(default=list, db_default=[])
    novelty = models.FloatField(null=True, help_text="From 0, safe, to 1, adventurous. Empty for the default.")
    dials = models.JSONField(
        default=dict, db_default={}, help_text="Categories and topics turned up or down: a name to -1 ... 1."
    )
    client_data = models.JSONField(null=True, help_text="Whatever a client keeps with it. The engine does not read it.")
    created_at = models.DateTimeField(db_default=Now())


class Follow(models.Model):
    follower = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="follows", db_index=False)
    followee = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followee"], name="one_follow")]


class Lookalike(models.Model):
    """Two profiles whose long rating series are nearly the same. Each training run replaces the list."""

    first = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="+")
    second = models.ForeignKey(Profile, on_delete=models.CASCADE, related_name="+")
    ratings = models.IntegerField()
