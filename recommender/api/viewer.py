"""Whose profile a request from the site acts for. Only the cookie says so, never a parameter."""

from rest_framework.request import Request

from accounts import limits
from accounts.models import Account

from ..models import Profile
from ..services.site import profiles

VISITOR = "profile"  # the session's key for a visitor's profile


def viewer(request: Request) -> Profile | None:
    """The member's or visitor's profile. A visitor has none until they first act."""
    return profiles.owned_by(request.user) if isinstance(request.user, Account) else visitor(request)


def viewer_id(request: Request) -> str | None:
    """The external id of `viewer`."""
    profile = viewer(request)
    return profile.external_id if profile else None


def visitor(request: Request) -> Profile | None:
    external_id = request.session.get(VISITOR)
    return Profile.objects.filter(external_id=external_id, account=None).first() if external_id else None


def actor(request: Request) -> Profile:
    """The viewer of a request that writes, with a profile made for a visitor's first act."""
    profile = viewer(request)
    if profile is None:
        limits.spend("new visitors", request)
        profile = profiles.create()
        request.session[VISITOR] = profile.external_id
    return profile
