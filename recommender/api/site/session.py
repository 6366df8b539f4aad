"""Signing in and out, and what the app must know when it starts."""

from django.conf import settings
from django.contrib import auth
from django.middleware.csrf import rotate_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import guesses, limits
from accounts.models import Account

from ...models import State
from ...services.site import profiles
from ..fields import password_field, read
from ..viewer import VISITOR, viewer, visitor
from .base import SiteView


class MemberSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="Of their public page.")
    name = serializers.CharField()
    staff = serializers.BooleanField()


class SessionSerializer(serializers.Serializer):
    member = MemberSerializer(allow_null=True)
    known = serializers.BooleanField(help_text="They have a history or have chosen interests.")
    sample = serializers.BooleanField(help_text="The content is the demo's, with a simulated audience.")
    sends_mail = serializers.BooleanField()
    currency = serializers.CharField(help_text="Of prices, as three letters. Empty if it is not known.")


class SignInSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=254)
    password = password_field()


class SessionView(SiteView):
    @extend_schema(summary="Who is here", responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        profile = viewer(request)
        sample, member = State.objects.get().sample, None
        if profile and isinstance(request.user, Account):
            member = {"id": profile.pk, "name": request.user.public_name, "staff": request.user.is_staff}
        return Response(
            {
                "member": member,
                "known": profile is not None and (bool(profile.interests) or profile.events.exists()),
                "sample": sample,
                "currency": "USD" if sample else settings.CURRENCY,
                "sends_mail": settings.SENDS_MAIL,
            }
        )

    @extend_schema(summary="Sign in", request=SignInSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        account = check_password(request, **read(SignInSerializer, request.data))
        if account is None:
            raise serializers.ValidationError("The username or the password is wrong.")
        return enter(request, account)

    @extend_schema(summary="Sign out", responses={204: None})
    def delete(self, request: Request) -> Response:
        return leave(request)


def check_password(request: Request, *, username: str, password: str) -> Account | None:
    limits.spend("sign-ins", request)
    try:
        return guesses.check(request._request, username=username, password=password)
    except guesses.TooManyGuesses:
        raise limits.TooOften("wrong passwords", settings.AXES_COOLOFF_TIME.seconds) from None


def enter(request: Request, account: Account) -> Response:
    """Sign the account in, with the history that this browser gathered as a visitor."""
    profiles.join(account=account, visitor=visitor(request))
    request.session.pop(VISITOR, None)
    auth.login(request._request, account, backend="django.contrib.auth.backends.ModelBackend")
    response = Response(status=204)
    guesses.remember_browser(response, account)
    return response


def leave(request: Request) -> Response:
    auth.logout(request._request)
    rotate_token(request._request)
    return Response(status=204)
