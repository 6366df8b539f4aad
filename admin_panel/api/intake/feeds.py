"""The feeds that keep a channel current, and how each is doing."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.api.parsers import Unparsed, read_body
from recommender.errors import Fault, InvalidInput
from recommender.models import Feed
from recommender.services.feeds import subscriptions

from ..base import EditorView, optional_text, paged

LARGEST_OPML = 2 * 2**20  # bytes


class ChannelSerializer(serializers.Serializer):
    channel = serializers.CharField(max_length=100, default="news")


class FeedSerializer(ChannelSerializer):
    url = serializers.CharField(max_length=subscriptions.LONGEST_URL)
    category = optional_text(100)


class PauseSerializer(serializers.Serializer):
    paused = serializers.BooleanField()


class FeedsView(EditorView):
    def get(self, request: Request) -> Response:
        """The broken ones first."""
        return paged(request, Feed.objects.order_by("-failures", "-pk"), lambda feeds: list(map(_described, feeds)))

    @transaction.atomic
    def post(self, request: Request) -> Response:
        feed, new = subscriptions.add(**read(FeedSerializer, request.data))
        if not new:
            raise InvalidInput("This feed is there already.", [Fault("This feed is there already.", "url")])
        self.audit("Added a feed", feed.url)
        return Response(_described(feed), status=201)


class OpmlView(EditorView):
    parser_classes = [Unparsed]

    def post(self, request: Request) -> Response:
        """The body is the file itself."""
        content, where = read_body(request._request, LARGEST_OPML), read(ChannelSerializer, request.query_params)
        with transaction.atomic():
            added, known, refused = subscriptions.add_all(content, **where)
            self.audit("Added feeds from OPML", f"{added} feeds")
        return Response({"added": added, "known": known, "refused": refused})


class FeedView(EditorView):
    @transaction.atomic
    def patch(self, request: Request, key: int) -> Response:
        feed = get_object_or_404(Feed, pk=key)
        feed.paused = read(PauseSerializer, request.data)["paused"]
        feed.save(update_fields=["paused"])
        self.audit("Paused a feed" if feed.paused else "Resumed a feed", feed.url)
        return Response(_described(feed))

    @transaction.atomic
    def delete(self, request: Request, key: int) -> Response:
        """Its items stay."""
        feed = get_object_or_404(Feed, pk=key)
        self.audit("Removed a feed", feed.url)
        feed.delete()
        return Response(status=204)


class CheckView(EditorView):
    def post(self, request: Request, key: int) -> Response:
        subscriptions.check_soon(get_object_or_404(Feed, pk=key))
        return Response(status=204)


def _described(feed: Feed) -> dict[str, Any]:
    fields = ("id", "url", "title", "channel", "category", "paused", "checked_at", "error", "failures", "items")
    waiting = not feed.paused and (feed.checked_at is None or feed.due_at <= timezone.now())
    return {name: getattr(feed, name) for name in fields} | {"waiting": waiting}
