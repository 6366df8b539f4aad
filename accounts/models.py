from django.contrib.auth.models import AbstractUser
from django.db import models


class Account(AbstractUser):
    """Someone who can sign in. What they like belongs to the profile that the account owns."""


class ApiKey(models.Model):
    """A key for other programs. Only its digest is stored, so the database cannot give it away."""

    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12, help_text="The first characters, to tell keys apart.")
    created_at = models.DateTimeField(auto_now_add=True)
