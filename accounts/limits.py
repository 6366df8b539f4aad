"""Rate limits, as `settings.RATE_LIMITS` gives them. Authentication applies them, so no view can leave them out."""

import math

from django.conf import settings
from rest_framework.exceptions import Throttled
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from . import counters
from .addresses import counted_address
from .models import Account


class TooOften(Throttled):
    def __init__(self, what: str, seconds: float) -> None:
        wait = max(math.ceil(seconds), 1)
        when = f"{math.ceil(wait / 60)} minutes" if wait > 60 else "a minute"
        super().__init__(detail=f"Too many {what}. Try again in {when}.")
        self.wait = wait


def admit(request: Request, member: Account | None = None) -> None:
    """Count a request of a browser. Members have a count each, so those in one office do not share one."""
    reads = request.method in SAFE_METHODS or getattr((request.parser_context or {}).get("view"), "only_reads", False)
    if member is None:
        spend("reads from this address" if reads else "changes from this address", request)
    elif not member.is_staff:
        _spend("reads" if reads else "changes", str(member.pk))
    if request.method == "POST" and (limit := settings.RATE_LIMITED_POSTS.get(request.path)):
        spend(limit, request)


def spend(limit: str, request: Request) -> None:
    """Count one against the caller's address, or raise `TooOften`."""
    _spend(limit, str(counted_address(request._request)))


def _spend(limit: str, who: str) -> None:
    # The shorter span comes first, so what it refuses does not use up the longer one.
    for most, seconds in settings.RATE_LIMITS[limit]:
        tally = counters.add(f"{limit}:{seconds}:{who}", seconds)
        if tally.hits > most * settings.RATE_FACTOR:
            raise TooOften(limit, tally.seconds_left)
