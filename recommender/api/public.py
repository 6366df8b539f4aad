"""What a public key may do. Anyone can copy it from a page, so it acts only for the visitor whose token it shows."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from ..errors import InvalidInput
from ..services import visitors

VISITOR_HEADER = OpenApiParameter(
    "X-Visitor", str, OpenApiParameter.HEADER, description="With a public key: the token from `POST visitors/`."
)


def visitor_id(request: Request) -> str | None:
    token = request.headers.get("X-Visitor")
    return visitors.user_id(token) if token else None


def acting_visitor(request: Request) -> str:
    if (visitor := visitor_id(request)) is None:
        raise InvalidInput("A public key acts for a visitor. Send the token from POST visitors/ as X-Visitor.")
    return visitor
