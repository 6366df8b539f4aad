"""Reading a request's JSON within limits. DRF's parser reads a body of any size, and crashes on deep nesting."""

import json
from collections.abc import Mapping
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import JSONParser

DEEPEST = 16


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


class BoundedJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(largest + 1)
        if len(body) > largest:
            raise TooLarge(f"The body is larger than {largest // 2**20} MB. Send it in several requests.")
        try:
            data = json.loads(body)
        except RecursionError:
            _too_deep()
        except ValueError as error:
            raise ParseError(f"The body is not JSON: {error}") from error
        if body.count(b"[") + body.count(b"{") > DEEPEST:
            _check_depth(data)
        return data


def _check_depth(data: Any) -> None:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        contents = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [inner for content in contents for inner in content if type(inner) in (dict, list)]
    if level:
        _too_deep()


def _too_deep() -> NoReturn:
    raise ParseError(f"The body is nested more than {DEEPEST} deep.")
