"""What the recommender makes of the viewer, and the controls that steer it."""

from dataclasses import asdict

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ...engine.lists.policy import DEFAULT_NOVELTY
from ...models import Profile
from ...services import seeding
from ...services.records.merging import MOST_INTERESTS
from ...services.serving import taste
from ...services.site import profiles
from ..fields import read
from ..parsers import Unparsed, read_body
from ..viewer import actor, viewer
from .base import MemberView, SiteView

LONGEST_NAME = 200


class ShareSerializer(serializers.Serializer):
    name = serializers.CharField()
    share = serializers.FloatField()


class TasteSerializer(serializers.Serializer):
    categories = ShareSerializer(many=True)
    topics = ShareSerializer(many=True)
    interests = serializers.ListField(child=serializers.CharField())
    novelty = serializers.FloatField()
    dials = serializers.DictField(child=serializers.FloatField())


class TuningSerializer(serializers.Serializer):
    interests = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_NAME), max_length=MOST_INTERESTS, required=False
    )
    novelty = serializers.FloatField(min_value=0, max_value=1, required=False)
    dials = serializers.DictField(
        child=serializers.FloatField(min_value=-1, max_value=1), required=False, help_text="Only those to move."
    )

    def validate_dials(self, dials: dict[str, float]) -> dict[str, float]:
        for name in dials:
            serializers.CharField(max_length=LONGEST_NAME).run_validation(name)
        return dials


class TasteView(SiteView):
    @extend_schema(summary="My taste", responses=TasteSerializer)
    def get(self, request: Request) -> Response:
        profile = viewer(request) or Profile()
        novelty = DEFAULT_NOVELTY if profile.novelty is None else profile.novelty
        controls = {"interests": profile.interests, "novelty": novelty, "dials": profile.dials}
        return Response(taste.shares(profile.external_id or None) | controls)

    @extend_schema(summary="Steer my lists", request=TuningSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        wanted = read(TuningSerializer, request.data)
        profiles.tune(profile=actor(request), wanted=wanted)
        return Response(status=204)


class SeededSerializer(serializers.Serializer):
    source = serializers.ChoiceField(["goodreads", "bookmarks"])  # type: ignore[assignment]
    entries = serializers.IntegerField()
    matched = serializers.IntegerField(help_text="Items of the catalogue.")
    added = serializers.IntegerField(help_text="Of those, the ones that are new to my history.")
    interests = serializers.ListField(child=serializers.CharField(), help_text="The new ones.")


class SeedView(MemberView):
    parser_classes = [Unparsed]

    @extend_schema(
        summary="Seed my taste from a Goodreads export or a bookmarks file",
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=SeededSerializer,
    )
    def post(self, request: Request) -> Response:
        content = read_body(request._request, seeding.LARGEST)
        return Response(asdict(seeding.seed(actor(request), content)))
