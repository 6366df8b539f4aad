"""Changing a password, and resetting a forgotten one."""

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import passwords
from accounts.models import Account

from ..fields import password_field, read
from .base import MemberView, SiteView
from .session import check_password, enter


class PasswordChangeSerializer(serializers.Serializer):
    password = password_field()
    new_password = password_field()


class ForgottenSerializer(serializers.Serializer):
    name_or_email = serializers.CharField(max_length=254)


class ResetSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=200)
    new_password = password_field()


class PasswordView(MemberView):
    @extend_schema(summary="Change my password", request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Every other browser is signed out."""
        given = read(PasswordChangeSerializer, request.data)
        confirm_password(request, given["password"])
        set_password(self.account, given["new_password"], "new_password")
        update_session_auth_hash(request._request, self.account)
        return Response(status=204)


class ForgottenView(SiteView):
    @extend_schema(summary="Mail a reset link", request=ForgottenSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not there is such an account."""
        given = read(ForgottenSerializer, request.data)
        if not settings.SENDS_MAIL:
            raise serializers.ValidationError("This site sends no mail. Ask an administrator for a reset link.")
        passwords.mail_reset_links(given["name_or_email"])
        return Response(status=204)


class ResetView(SiteView):
    @extend_schema(summary="Use a reset link and sign in", request=ResetSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        given = read(ResetSerializer, request.data)
        account = passwords.holder(given["token"])
        if account is None:
            raise serializers.ValidationError("This link has been used or has expired.")
        set_password(account, given["new_password"], "new_password")
        return enter(request, account)


def confirm_password(request: Request, password: str) -> None:
    if not password:
        raise serializers.ValidationError({"password": "Enter your current password."})
    if check_password(request, username=request.user.get_username(), password=password) is None:
        raise serializers.ValidationError({"password": "That is not your password."})


def set_password(account: Account, password: str, field: str) -> None:
    try:
        passwords.assign(account, password)
    except ValidationError as error:
        raise serializers.ValidationError({field: error.messages}) from None
