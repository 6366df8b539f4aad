"""Registering, editing, downloading and deleting one's own account."""

from django.db import IntegrityError, transaction
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import setup
from accounts.models import Account

from ...services.records import erase_users
from ...services.site import profiles
from ..fields import password_field, read, username_field
from ..viewer import actor, viewer
from .base import MemberView, SiteView
from .passwords import confirm_password, set_password
from .session import enter, leave


class RegistrationSerializer(serializers.Serializer):
    username = username_field()
    password = password_field()
    email = serializers.EmailField(max_length=254, allow_blank=True, required=False)
    setup_token = serializers.CharField(max_length=200, required=False, help_text="Makes the first administrator.")


class DetailsSerializer(serializers.Serializer):
    username = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=60)
    bio = serializers.CharField(max_length=500, allow_blank=True)
    email = serializers.EmailField(max_length=254, allow_blank=True)
    age = serializers.IntegerField(min_value=1, max_value=120, allow_null=True)
    gender = serializers.CharField(max_length=100, allow_blank=True)
    occupation = serializers.CharField(max_length=100, allow_blank=True)


class NewDetailsSerializer(DetailsSerializer):
    password = password_field(required=False)


class ErasureSerializer(serializers.Serializer):
    password = password_field(required=False)


class RegistrationView(SiteView):
    @extend_schema(summary="Register and sign in", request=RegistrationSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        given = read(RegistrationSerializer, request.data)
        first_admin = "setup_token" in given
        if first_admin and not setup.accepts(given["setup_token"]):
            raise serializers.ValidationError("This link has been used or has expired.")
        account = Account(
            username=Account.normalize_username(given["username"])[:150],
            name=given["username"],
            email=given.get("email", ""),
            is_staff=first_admin,
            is_superuser=first_admin,
        )
        try:
            set_password(account, given["password"], "password")
        except IntegrityError:
            raise serializers.ValidationError({"username": "That username is taken."}) from None
        return enter(request, account)


class AccountView(MemberView):
    @extend_schema(summary="My details", responses=DetailsSerializer)
    def get(self, request: Request) -> Response:
        profile = actor(request)
        details = {name: getattr(self.account, name) for name in ("username", "name", "bio", "email")}
        return Response(details | {name: getattr(profile, name) for name in profiles.PRIVATE_DETAILS})

    @extend_schema(summary="Change my details", request=NewDetailsSerializer, responses=DetailsSerializer)
    def put(self, request: Request) -> Response:
        """A new email address needs the password, because reset links go there."""
        given = read(NewDetailsSerializer, request.data)
        profile = actor(request)
        if given["email"] != self.account.email:
            confirm_password(request, given.get("password", ""))
        with transaction.atomic():
            for row, names in ((self.account, ("name", "bio", "email")), (profile, profiles.PRIVATE_DETAILS)):
                for name in names:
                    setattr(row, name, given[name])
                row.save(update_fields=names)
        return self.get(request)


class DownloadView(SiteView):
    @extend_schema(summary="All my data, as a file", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        profile = viewer(request)
        headers = {"Content-Disposition": 'attachment; filename="recsite-data.json"'}
        return Response(profiles.everything(profile) if profile else {}, headers=headers)


class ErasureView(SiteView):
    @extend_schema(summary="Delete my account or history", request=ErasureSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """A member must give their password."""
        given = read(ErasureSerializer, request.data)
        if request.user.is_authenticated:
            confirm_password(request, given.get("password", ""))
        if profile := viewer(request):
            erase_users([profile.external_id])
        return leave(request)
