"""Checking passwords, with wrong ones slowed. django-axes keeps the count in the database, for all processes.

A count belongs to a name and an address together, so a stranger elsewhere never locks the owner out. For a stranger
at the same address (an office, a proxy), a browser that has signed in before holds a cookie with a count of its own.
"""

import secrets
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from .models import Account

KNOWN_BROWSER = "known_browser"


class TooManyGuesses(Exception):
    pass


def check(request: HttpRequest, *, username: str, password: str) -> Account | None:
    """The account, if the password is its own. An unknown name takes as long and is counted alike."""
    account = authenticate(request, username=Account.normalize_username(username), password=password)
    if getattr(request, "axes_locked_out", False):
        raise TooManyGuesses
    return cast("Account | None", account)


def remember_browser(response: HttpResponse, account: Account) -> None:
    response.set_signed_cookie(
        KNOWN_BROWSER,
        secrets.token_urlsafe(12),
        salt=account.username,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    username = (credentials or {}).get("username") or ""
    browser = request.get_signed_cookie(KNOWN_BROWSER, default="", salt=username)
    # A digest, because people type passwords into the name field.
    return salted_hmac(__name__, f"{browser}:{username}", algorithm="sha256").hexdigest()
