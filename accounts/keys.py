"""Making and recognising API keys."""

import hashlib
import secrets
from functools import lru_cache

from django.db import connection

from .models import ApiKey


def create(*, name: str, scope: str = ApiKey.Scope.SERVER) -> str:
    """A new key. It cannot be read again."""
    secret = f"rs_{secrets.token_urlsafe(32)}"
    key = ApiKey(name=name.strip(), scope=scope, digest=_digest(secret), hint=secret[:9])
    key.full_clean()
    key.save()
    return secret


def find(secret: str) -> ApiKey | None:
    """With its id and scope alone. Every call asks the database, so a revoked key stops at once."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, scope FROM accounts_apikey WHERE digest = %s", [_digest(secret)])
        row = cursor.fetchone()
    return _key(*row) if row else None


@lru_cache(maxsize=1024)
def _key(pk: int, scope: str) -> ApiKey:
    return ApiKey(pk=pk, scope=scope)


def _digest(secret: str) -> str:
    # A key holds 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
