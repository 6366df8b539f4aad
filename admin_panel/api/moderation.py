"""Reviews, for editors to work through."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.services import records

from ..services import moderation
from .base import EditorView, KeysSerializer, SearchSerializer, paged


class ReviewSearchSerializer(SearchSerializer):
    waiting = serializers.BooleanField(default=False)


class ModerationSerializer(KeysSerializer):
    action = serializers.ChoiceField(list(moderation.ACTIONS))


class ReviewsView(EditorView):
    def get(self, request: Request) -> Response:
        return paged(
            request, moderation.find(**read(ReviewSearchSerializer, request.query_params)), moderation.describe
        )

    def post(self, request: Request) -> Response:
        given = read(ModerationSerializer, request.data)
        with records.writing():
            if count := moderation.act(**given):
                self.audit(moderation.ACTIONS[given["action"]], ", ".join(f"review {key}" for key in given["keys"]))
        return Response({"reviews": count})
