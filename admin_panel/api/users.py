"""Users, for administrators alone."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.roles import Role
from recommender.api.fields import id_field, password_field, read, username_field
from recommender.models import Event, Lookalike
from recommender.services import records
from recommender.services.records import removal
from recommender.services.serving import lists, taste
from recommender.services.serving.asking import Request as ListRequest
from recommender.services.site import visible

from ..services import users
from ..services.analytics import groups
from .base import ConsoleView, SearchSerializer, key_field, optional_text, paged


class UserSearchSerializer(SearchSerializer):
    kind = serializers.ChoiceField(list(users.KINDS), default="", allow_blank=True)


class UserSerializer(serializers.Serializer):
    user_id = id_field(required=False, allow_blank=True)
    username = username_field(required=False, allow_blank=True)
    password = password_field(required=False, allow_blank=True)
    name = serializers.CharField(max_length=60, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)
    role = serializers.ChoiceField([role.value for role in Role], required=False, allow_null=True)
    active = serializers.BooleanField(required=False)
    # The record store checks these.
    age = serializers.JSONField(required=False, allow_null=True)
    gender = serializers.JSONField(required=False)
    occupation = serializers.JSONField(required=False)
    interests = serializers.JSONField(required=False)


class ChannelChoiceSerializer(serializers.Serializer):
    channel = optional_text(100)


class PairSerializer(serializers.Serializer):
    first = key_field()
    second = key_field()


class UsersView(ConsoleView):
    def get(self, request: Request) -> Response:
        return paged(request, users.find(**read(UserSearchSerializer, request.query_params)), users.describe)

    def post(self, request: Request) -> Response:
        given = read(UserSerializer, request.data)
        with records.writing():
            profile = users.add(given)
            self.audit("Added a user", f"user {profile.pk}", role=given.get("role"))
        return Response(users.describe([profile])[0], status=201)


class UserView(ConsoleView):
    def get(self, request: Request, key: int) -> Response:
        profile = users.get(key)
        return Response(users.describe([profile])[0] | {"impact": users.impact(profile)})

    def patch(self, request: Request, key: int) -> Response:
        given = read(UserSerializer, request.data)
        with records.writing():
            profile = users.get(key)
            [before] = users.describe([profile])
            users.edit(profile, given)
            [after] = users.describe([profile])
            old, new = (row | (row["account"] or {}) for row in (before, after))
            changed = [name for name in given if old.get(name) != new.get(name) or (name == "password" and given[name])]
            if changed:
                access = {name: new[name] for name in ("role", "active") if name in changed}
                self.audit("Edited a user", f"user {key}", fields=changed, **access)
        if "password" in changed and profile.account and profile.account == request.user:
            update_session_auth_hash(request._request, profile.account)
        return Response(after)

    def delete(self, request: Request, key: int) -> Response:
        with records.writing():
            profile = users.get(key)
            # First, as administrators may delete themselves.
            self.audit("Deleted a user", f"user {key}", events=profile.events.count())
            removal.erase_users([profile.external_id])
        return Response(status=204)


class HistoryView(ConsoleView):
    def get(self, request: Request, key: int) -> Response:
        return paged(request, users.history(users.get(key)), lambda events: [*map(_event, events)])


class TasteView(ConsoleView):
    def get(self, request: Request, key: int) -> Response:
        user_id = users.get(key).external_id
        return Response(taste.shares(user_id) | {"segment": groups.segment_of(user_id)})


class ListView(ConsoleView):
    def get(self, request: Request, key: int) -> Response:
        channel = read(ChannelChoiceSerializer, request.query_params)["channel"]
        asked = ListRequest(user_id=users.get(key).external_id, channel=channel, logged=False)
        return Response(lists.recommend(asked)["results"])


class LookalikesView(ConsoleView):
    def get(self, request: Request) -> Response:
        return paged(request, users.lookalikes(), _pairs)

    def post(self, request: Request) -> Response:
        given = read(PairSerializer, request.data)
        with records.writing():
            users.clear(**given)
            self.audit("Cleared near-identical users", "user {first}, user {second}".format(**given))
        return Response(status=204)


def _event(event: Event) -> dict[str, Any]:
    return {
        "key": event.pk,
        "item_id": event.item.external_id,
        "title": event.item.title or event.item.external_id,
        "kind": event.get_kind_display(),
        "value": event.value,
        "text": event.text,
        "time": visible.moment(event.micros),
    }


def _pairs(pairs: list[Lookalike]) -> list[dict[str, Any]]:
    rows = users.describe([profile for pair in pairs for profile in (pair.first, pair.second)])
    return [
        {"key": pair.pk, "ratings": pair.ratings, "first": first, "second": second}
        for pair, first, second in zip(pairs, rows[::2], rows[1::2], strict=True)
    ]
