"""The shapes of a list, for the OpenAPI document. The services build them as plain dicts."""

from rest_framework import serializers

from ..services.serving.wording import SENTENCES


class CardSerializer(serializers.Serializer):
    item_id = serializers.CharField()
    title = serializers.CharField(allow_blank=True, help_text="Empty for an item that only an event has named.")
    channel = serializers.CharField(allow_null=True)
    description = serializers.CharField(allow_blank=True)
    creator = serializers.CharField(allow_blank=True)
    categories = serializers.ListField(child=serializers.CharField())
    url = serializers.CharField(allow_blank=True)
    image_url = serializers.CharField(allow_blank=True)
    price = serializers.FloatField(allow_null=True)
    year = serializers.IntegerField(allow_null=True)
    published_at = serializers.DateTimeField(allow_null=True)


class ReasonSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(["history", "similar", *SENTENCES])
    text = serializers.CharField()
    item_ids = serializers.ListField(
        child=serializers.CharField(), help_text="The items of the user's history that raised this one."
    )


class ResultSerializer(CardSerializer):
    score = serializers.FloatField(help_text="From 0 to 1. It orders one list, and is not a probability.")
    predicted_rating = serializers.FloatField(allow_null=True, help_text="Null where the data has no ratings.")
    reason = ReasonSerializer()


class ResultListSerializer(serializers.Serializer):
    recommendation_id = serializers.CharField(help_text="Send it back with the events that this list leads to.")
    next_cursor = serializers.CharField(allow_null=True)
    results = ResultSerializer(many=True)
