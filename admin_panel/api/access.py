"""The caller's role, API keys, and the audit log."""

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import keys, roles
from accounts.models import ApiKey
from recommender.api.fields import read
from recommender.errors import NotFound

from ..services import audit
from .base import STAFF, ConsoleView, SearchSerializer, paged


class KeySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    scope = serializers.ChoiceField(ApiKey.Scope.values)


class RoleView(ConsoleView):
    readers = STAFF

    def get(self, request: Request) -> Response:
        return Response({"role": roles.of(request.user)})


class KeysView(ConsoleView):
    def get(self, request: Request) -> Response:
        return paged(request, ApiKey.objects.order_by("-pk").values("id", "name", "scope", "hint", "created_at"))

    def post(self, request: Request) -> Response:
        given = read(KeySerializer, request.data)
        with transaction.atomic():
            secret = keys.create(**given)
            self.audit("Created an API key", given["name"], scope=given["scope"])
        return Response({"secret": secret}, status=201)


class KeyView(ConsoleView):
    @transaction.atomic
    def delete(self, request: Request, key: int) -> Response:
        found = ApiKey.objects.filter(pk=key).first()
        if found is None:
            raise NotFound("There is no such key.")
        self.audit("Revoked an API key", found.name, scope=found.scope)
        found.delete()
        return Response(status=204)


class AuditView(ConsoleView):
    def get(self, request: Request) -> Response:
        entries = audit.search(read(SearchSerializer, request.query_params)["q"])
        return paged(request, entries.values("id", "at", "actor_name", "action", "subject", "details"))
