"""Making and recognising API keys."""

import hashlib
import secrets

from .models import ApiKey


def create(*, name: str, scope: str = ApiKey.Scope.SERVER) -> str:
    """A new key. It cannot be read again."""
    secret = f"rs_{secrets.token_urlsafe(32)}"
    key = ApiKey(name=name.strip(), scope=scope, digest=_digest(secret), hint=secret[:9])
    key.full_clean()
    key.save()
    return secret


def find(secret: str) -> ApiKey | None:
    return next(iter(ApiKey.objects.raw("SELECT * FROM accounts_apikey WHERE digest = %s", [_digest(secret)])), None)


def _digest(secret: str) -> str:
    # A key holds 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
