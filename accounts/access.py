"""Who is calling, and what they may call. A view that names no permission is closed."""

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from . import keys, limits
from .models import Account, ApiKey

if TYPE_CHECKING:
    from rest_framework.views import APIView


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, ApiKey] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        user, key = self.identify(secret)
        if key.scope == ApiKey.Scope.PUBLIC:
            limits.admit(request)
        return user, key

    def identify(self, secret: str) -> tuple[AnonymousUser, ApiKey]:
        key = keys.find(secret.strip())
        if key is None:
            raise AuthenticationFailed("This API key is not valid.")
        return AnonymousUser(), key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    """The site's cookies. A visitor has a history to protect too, so the CSRF check is not for members alone."""

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        if settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return None
        self.enforce_csrf(request)
        user = request._request.user
        member = user if isinstance(user, Account) and user.is_active else None
        limits.admit(request, member)
        return (member, None) if member else None


class Nobody(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return False


class HasKey(BasePermission):
    """A secret key whose scope covers the request. A view sets `only_reads` if even its POST changes nothing."""

    message = "This needs a secret API key: send `Authorization: Bearer KEY`."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not isinstance(request.auth, ApiKey) or is_public(request):
            return False
        reads = request.method in SAFE_METHODS or getattr(view, "only_reads", False)
        needed = ApiKey.Scope.READ if reads else ApiKey.Scope.WRITE
        if request.auth.scope not in (ApiKey.Scope.SERVER, needed):
            raise PermissionDenied(f"This needs a server or {needed.value} key, not a {request.auth.scope} key.")
        return True


class HasPublicKey(BasePermission):
    """Anyone can hold one. A view that allows this acts for the key's own visitor alone."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return is_public(request)


def is_public(request: Request) -> bool:
    return isinstance(request.auth, ApiKey) and request.auth.scope == ApiKey.Scope.PUBLIC


class FromSite(BasePermission):
    """A member or a visitor. A view that allows this acts for that person alone."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.auth is None and settings.CSRF_COOKIE_NAME in request.COOKIES


class Member(BasePermission):
    """Someone who is signed in."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.user.is_authenticated


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(OpenApiAuthenticationExtension):
    target_class = CookieAuthentication
    name = "cookie"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}
