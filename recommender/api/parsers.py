"""Reading a request's JSON within limits. DRF's parser has no clear answer to a large or deeply nested body."""

import json
from collections.abc import Mapping
from typing import IO, Any, NoReturn

from django.http import HttpRequest
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import BaseParser

from ..ingest.values import is_deeper

DEEPEST = 16


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


def read_body(stream: IO[Any] | HttpRequest, largest: int) -> bytes:
    declared = getattr(stream, "META", {}).get("CONTENT_LENGTH") or "0"
    if (declared.isdecimal() and int(declared) > largest) or len(body := stream.read(largest + 1)) > largest:
        raise TooLarge(f"The body is larger than {largest // 2**20} MB.")
    return body


class BoundedJSONParser(BaseParser):
    media_type = "application/json"
    largest = 2**20  # bytes. Parsing can take thirty times that in memory, and anyone can reach the site's endpoints.

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = read_body(stream, self.largest)
        try:
            data = json.loads(body)
        except RecursionError:
            _too_deep()
        except ValueError as error:
            raise ParseError(f"The body is not JSON: {error}") from error
        if body.count(b"[") + body.count(b"{") > DEEPEST and is_deeper(data, DEEPEST):
            _too_deep()
        return data


class BatchJSONParser(BoundedJSONParser):
    """For callers that hold a key."""

    largest = 16 * 2**20


class Unparsed(BaseParser):
    """For a view whose body is a file, which it reads itself once the caller is known."""

    media_type = "*/*"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return {}


def _too_deep() -> NoReturn:
    raise ParseError(f"The body is nested more than {DEEPEST} deep.")
