"""Public pages, reviews and following."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ...services.site import people, reviews, visible
from ..fields import PagingSerializer, id_field, read
from ..shapes import CardSerializer
from ..viewer import actor, viewer
from .base import MemberView, SiteView, page_shape, paged


class PersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class PersonPageSerializer(PersonSerializer):
    bio = serializers.CharField()
    ratings = serializers.IntegerField()
    reviews = serializers.IntegerField()
    followers = serializers.IntegerField()


class ReviewSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    person = PersonSerializer()
    item = CardSerializer()
    rating = serializers.FloatField()
    text = serializers.CharField()
    time = serializers.DateTimeField(allow_null=True)


class ReviewQuerySerializer(PagingSerializer):
    item_id = id_field(required=False)
    person = serializers.IntegerField(required=False)
    bare_ratings = serializers.BooleanField(default=False, help_text="With `person`: ratings with no words too.")
    followed = serializers.BooleanField(default=False, help_text="By the people whom the viewer follows.")


class ReviewsView(SiteView):
    @extend_schema(
        summary="Reviews, newest first",
        parameters=[ReviewQuerySerializer],
        responses=page_shape("ReviewPage", ReviewSerializer),
    )
    def get(self, request: Request) -> Response:
        """Those of one item, of one person or of followed people; otherwise the site's latest."""
        query = read(ReviewQuerySerializer, request.query_params)
        if "item_id" in query:
            found = reviews.of_item(visible.item(query["item_id"]))
        elif "person" in query:
            found = reviews.by_person(people.find(query["person"]), bare_ratings=query["bare_ratings"])
        elif query["followed"]:
            found = reviews.by_followed(viewer(request))
        else:
            found = reviews.latest()
        return paged(query, lambda rows: reviews.page(found, rows))


class PersonView(SiteView):
    @extend_schema(summary="A person's public page", responses=PersonPageSerializer)
    def get(self, request: Request, key: int) -> Response:
        return Response(people.describe(people.find(key)))


class FollowingView(MemberView):
    @extend_schema(summary="Whom I follow", responses=PersonSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(people.followed_by(actor(request)))


class FollowView(MemberView):
    @extend_schema(summary="Follow a person", request=None, responses={204: None})
    def put(self, request: Request, key: int) -> Response:
        people.follow(profile=actor(request), key=key)
        return Response(status=204)

    @extend_schema(summary="Stop following a person", responses={204: None})
    def delete(self, request: Request, key: int) -> Response:
        people.unfollow(profile=actor(request), key=key)
        return Response(status=204)
