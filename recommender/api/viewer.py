"""Whose profile a request from the site acts for."""

from rest_framework.request import Request


def viewer_id(request: Request) -> str | None:
    """The external id of the member's or visitor's profile. A visitor has none until they first act."""
    return request.session.get("profile")
