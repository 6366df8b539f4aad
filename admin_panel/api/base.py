"""What the console's endpoints share: who may call them, the audit log, and paging."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.cache import add_never_cache_headers
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import roles
from accounts.models import Account
from accounts.roles import Role
from recommender.api.fields import PagingSerializer, read
from recommender.errors import InvalidInput

from ..services import audit

ADMINISTRATORS = (Role.ADMINISTRATOR,)
EDITORS = (Role.ADMINISTRATOR, Role.EDITOR)
ANALYSTS = (Role.ADMINISTRATOR, Role.ANALYST)
STAFF = tuple(Role)
MOST_AT_ONCE = 1000


class HasRole(BasePermission):
    """Signed-in staff alone. No API key opens the console."""

    message = "Your role does not allow this."

    def has_permission(self, request: Request, view: Any) -> bool:
        allowed = view.readers if request.method in SAFE_METHODS else view.writers
        return request.auth is None and roles.of(request.user) in allowed


class ConsoleView(APIView):
    """For administrators, unless it names other `readers` (GET) or `writers` (the other methods)."""

    readers: Collection[Role] = ADMINISTRATORS
    writers: Collection[Role] = ADMINISTRATORS
    permission_classes = [HasRole]
    schema = None  # only our own pages call these, so the public document leaves them out

    def audit(self, action: str, subject: object = "", **details: Any) -> None:
        """Call in the transaction of the change, as in `self.audit("Hid items", "3 items", item_ids=ids)`."""
        audit.record(cast(Account, self.request.user), action, subject, **details)

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(InvalidInput(str(exc)) if isinstance(exc, roles.LastAdministrator) else exc)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class EditorView(ConsoleView):
    readers = writers = EDITORS


def optional_text(longest: int) -> serializers.CharField:
    return serializers.CharField(max_length=longest, default="", allow_blank=True)


def key_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**62, **options)


class KeysSerializer(serializers.Serializer):
    keys = serializers.ListField(child=key_field(), min_length=1, max_length=MOST_AT_ONCE)


class SearchSerializer(serializers.Serializer):
    q = optional_text(600)


def paged(request: Request, rows: QuerySet | Sequence, describe: Callable[[list], list] = list) -> Response:
    """`{"count", "results"}` for the request's `limit` and `offset`. `describe` gets the rows of the page together."""
    query = read(PagingSerializer, request.query_params)
    page = list(rows[query["offset"] : query["offset"] + query["limit"]])
    return Response({"count": rows.count() if isinstance(rows, QuerySet) else len(rows), "results": describe(page)})
