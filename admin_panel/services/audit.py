"""The log of what staff change."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Account

from ..models import AuditEntry

LONGEST_SUBJECT = 700


def record(actor: Account, action: str, subject: object = "", **details: Any) -> None:
    AuditEntry.objects.create(
        actor=actor, actor_name=actor.username, action=action, subject=str(subject)[:LONGEST_SUBJECT], details=details
    )


def search(words: str) -> QuerySet[AuditEntry]:
    found = Q(actor_name__icontains=words) | Q(action__icontains=words) | Q(subject__icontains=words)
    return AuditEntry.objects.filter(found).order_by("-pk")
