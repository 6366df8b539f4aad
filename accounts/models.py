from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class Account(AbstractUser):
    """Someone who can sign in. What they like belongs to the profile that the account owns."""

    name = models.CharField(max_length=60, default="", help_text="What other people see.")
    bio = models.TextField(default="", blank=True, help_text="Public, like the name.")
    reset_sent_at = models.DateTimeField(null=True, blank=True, help_text="When a reset link was last mailed.")

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Phones capitalise the first letter, so letter case must not make another account."""
        return super().normalize_username(username).casefold()

    @property
    def public_name(self) -> str:
        return self.name or f"Member {self.pk}"


class ApiKey(models.Model):
    """A key for other programs. Only its digest is stored, so the database cannot give it away."""

    class Scope(models.TextChoices):
        SERVER = "server"  # everything
        READ = "read"
        WRITE = "write"
        PUBLIC = "public"  # safe in a browser: it acts only for its own visitor

    name = models.CharField(max_length=100)
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.SERVER)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12, help_text="The first characters, to tell keys apart.")
    created_at = models.DateTimeField(auto_now_add=True)


class SigningKey(models.Model):
    """The one row through which a site's hosts agree on Django's secret key."""

    id = models.SmallIntegerField(primary_key=True)
    secret = models.TextField()
