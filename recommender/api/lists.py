"""Lists over REST. A secret key may ask for any user; a public key, or the site's cookie, for its own viewer alone."""

from functools import cache
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import FromSite, HasKey, HasPublicKey, is_public

from ..services.serving import asking, lists
from ..services.serving.cursors import MOST_SHOWN
from .errors import TOO_LONG, failures
from .fields import id_field
from .public import VISITOR_HEADER, visitor_id
from .shapes import ResultListSerializer
from .viewer import viewer_id

RESPONSES = {200: ResultListSerializer, 414: TOO_LONG} | failures()


class SubjectSerializer(serializers.Serializer):
    user_id = id_field(required=False, allow_blank=True, help_text="Left out or unknown: someone with no history.")
    novelty = serializers.FloatField(required=False, min_value=0, max_value=1, help_text="0 is safe, 1 adventurous.")
    placement = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=100,
        help_text="Your name for where the list is shown, for analytics.",
    )


class PageSerializer(SubjectSerializer):
    channel = serializers.CharField(required=False, allow_blank=True, max_length=100)
    category = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=200),
        required=False,
        max_length=100,
        help_text="Repeat it for items in any of several.",
    )
    limit = serializers.IntegerField(default=10, min_value=1, max_value=MOST_SHOWN)
    cursor = serializers.CharField(required=False, allow_blank=True, max_length=12_000)


class UnseenSerializer(PageSerializer):
    include_seen = serializers.BooleanField(default=False, help_text="Keep items that the user has acted on.")


class RecommendationsSerializer(UnseenSerializer):
    order = serializers.ChoiceField(list(lists.ORDERS), default="personal")


class SimilarSerializer(UnseenSerializer):
    item_id = id_field()


class SearchSerializer(PageSerializer):
    q = serializers.CharField(allow_blank=True, max_length=500, help_text="Every word must match, by its beginning.")


class RankSerializer(SubjectSerializer):
    item_ids = serializers.ListField(child=id_field(), max_length=MOST_SHOWN)


@cache
def _checker(shape: type[serializers.Serializer]) -> serializers.Serializer:
    """Building a serializer's fields costs several times more than checking with them, which keeps no state."""
    return shape()


@extend_schema(parameters=[VISITOR_HEADER], tags=["lists"])
class ListView(APIView):
    permission_classes = [HasKey | HasPublicKey | FromSite]
    only_reads = True

    def read(self, shape: type[serializers.Serializer], given: Any) -> tuple[asking.Request, dict[str, Any]]:
        values = _checker(shape).run_validation(given)
        user_id, from_site = values.get("user_id") or None, self.request.auth is None
        if from_site or is_public(self.request):
            if user_id is not None:
                raise PermissionDenied("Only a secret key may name a user.")
            user_id = viewer_id(self.request) if from_site else visitor_id(self.request)
        request = asking.Request(
            user_id=user_id,
            categories=[name for name in values.get("category", ()) if name],
            titled=from_site,
            **{
                name: values[name]
                for name in ("channel", "limit", "cursor", "include_seen", "novelty", "placement")
                if name in values
            },
        )
        return request, values


class Recommendations(ListView):
    @extend_schema(operation_id="recommendations", parameters=[RecommendationsSerializer], responses=RESPONSES)
    def get(self, request: Request) -> Response:
        """A user's list. It follows their events from the next request on."""
        wanted, values = self.read(RecommendationsSerializer, request.query_params)
        return Response(lists.recommend(wanted, values["order"]))


class Similar(ListView):
    @extend_schema(operation_id="similar", parameters=[SimilarSerializer], responses=RESPONSES | failures(404))
    def get(self, request: Request) -> Response:
        """Items like one item, by their audience and their text."""
        wanted, values = self.read(SimilarSerializer, request.query_params)
        return Response(lists.similar(wanted, values["item_id"]))


class Search(ListView):
    @extend_schema(operation_id="search", parameters=[SearchSerializer], responses=RESPONSES)
    def get(self, request: Request) -> Response:
        """Full-text search in any letter case, with or without accents, in the order of the user's taste."""
        wanted, values = self.read(SearchSerializer, request.query_params)
        return Response(lists.search(wanted, values["q"]))


class Rank(ListView):
    @extend_schema(operation_id="rank", request=RankSerializer, responses=RESPONSES | failures(413, 415))
    def post(self, request: Request) -> Response:
        """The given items, best first. Unknown, hidden and expired ones are left out."""
        wanted, values = self.read(RankSerializer, request.data)
        return Response(lists.rank(wanted, values["item_ids"]))


urlpatterns = [
    path("recommendations/", Recommendations.as_view()),
    path("similar/", Similar.as_view()),
    path("search/", Search.as_view()),
    path("rank/", Rank.as_view()),
]
