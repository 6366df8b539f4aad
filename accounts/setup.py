"""The one-time link that creates the first administrator, so that there is no default password."""

from datetime import timedelta

from django.core import signing
from django.db.models import QuerySet

from .models import Account

LIFETIME = timedelta(days=7)


def administrators() -> QuerySet[Account]:
    return Account.objects.filter(is_superuser=True, is_active=True)


def first_admin_path() -> str | None:
    """The path of the link, or None once there is an administrator."""
    return None if administrators().exists() else f"/setup/{_signer().sign('admin')}"


def accepts(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return not administrators().exists()


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=__name__, sep=".")  # terminals end a link at a colon
