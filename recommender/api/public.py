"""What a public key may do. Anyone can copy it from a page, so it acts only for the visitor whose token it shows."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from accounts.access import is_public
from accounts.guesses import counted_address

from ..errors import InvalidInput
from ..services import visitors

VISITOR_HEADER = OpenApiParameter(
    "X-Visitor", str, OpenApiParameter.HEADER, description="With a public key: the token from `POST visitors/`."
)


class PublicRate(SimpleRateThrottle):
    """Counted for each address, in each web process."""

    rate = "600/minute"

    def get_cache_key(self, request: Request, view: Any) -> str | None:
        return f"public:{counted_address(request._request)}" if is_public(request) else None


def visitor_id(request: Request) -> str | None:
    token = request.headers.get("X-Visitor")
    return visitors.user_id(token) if token else None


def acting_visitor(request: Request) -> str:
    if (visitor := visitor_id(request)) is None:
        raise InvalidInput("A public key acts for a visitor. Send the token from POST visitors/ as X-Visitor.")
    return visitor
