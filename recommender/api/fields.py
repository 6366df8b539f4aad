"""Checking what a caller sends: the fields that the public API, the site and the console share."""

from typing import Any

from rest_framework import serializers

from ..models.catalogue import LONGEST_ID


def read(shape: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def id_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_ID, trim_whitespace=False, **options)


def username_field(**options: Any) -> serializers.RegexField:
    """It is the public name at first, so it must not be an email address."""
    messages: dict[str, Any] = {"invalid": "Use letters, digits, dots, hyphens or underscores."}
    return serializers.RegexField(r"^[\w.-]+\Z", max_length=40, error_messages=messages, **options)


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=1000, trim_whitespace=False, **options)


class PagingSerializer(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=100, default=20)
    offset = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)
