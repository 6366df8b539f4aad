"""Gorse's endpoints for recommendations, neighbours, and the latest and most popular items."""

import re
import time
from typing import Any

from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import ApiKey

from ...errors import InvalidInput
from ...services.gorse import entities, feedback, histories
from ...services.gorse.histories import Scored
from ...services.serving import asking, lists
from .base import MOST_LISTED, GorseView

UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_SPAN = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(ms|s|m|h)")


class ListView(GorseView):
    only_reads = True

    def wanted(self, category: str, user_id: str | None = None) -> asking.Request:
        return asking.Request(
            user_id=user_id or self.request.query_params.get("user-id") or None,
            categories=[name for name in (category, *self.given["category"]) if name],
            limit=min(self.given["offset"] + self.given["n"], MOST_LISTED),
            placement="gorse",
        )

    def part(self, served: dict[str, Any] | Scored) -> Scored:
        scored = [(one["item_id"], one["score"]) for one in served["results"]] if isinstance(served, dict) else served
        return scored[self.given["offset"] :]


class Recommend(ListView):
    def get(self, request: Request, user_id: str, category: str = "") -> Response:
        written, delay = (request.query_params.get(f"write-back-{name}") for name in ("type", "delay"))
        if written and getattr(request.auth, "scope", None) != ApiKey.Scope.SERVER:
            raise PermissionDenied("Writing back needs a server key.")
        wanted, seconds = self.wanted(category, user_id), _seconds(delay or "0s")
        scored = self.part(histories.until_now(wanted) if seconds else lists.recommend(wanted))
        if written:
            seen = {"FeedbackType": written, "UserId": user_id, "Timestamp": time.time() + seconds}
            feedback.save([seen | {"ItemId": item_id} for item_id, _ in scored], adding=True)
        if request.headers.get("X-API-Version") == "2":
            return _scores(scored)
        return Response([item_id for item_id, _ in scored])


class Session(ListView):
    def post(self, request: Request, category: str = "") -> Response:
        body: Any = request.data
        return _scores(self.part(histories.for_session(self.wanted(category), body)))


class Neighbours(ListView):
    def get(self, request: Request, item_id: str, category: str = "") -> Response:
        return _scores(self.part(lists.similar(self.wanted(category), item_id)))


class Popular(ListView):
    def get(self, request: Request, category: str = "") -> Response:
        return _scores(self.part(lists.recommend(self.wanted(category), "trending")))


class Latest(ListView):
    def get(self, request: Request, category: str = "") -> Response:
        """Older clients expect scores here and newer ones items, so each entry is both."""
        scores = dict(self.part(lists.recommend(self.wanted(category), "newest")))
        items = entities.in_order("items", list(scores))
        return Response([item | {"Id": item["ItemId"], "Score": scores[item["ItemId"]]} for item in items])


class Health(GorseView):
    permission_classes = []

    def get(self, request: Request) -> Response:
        return Response({"Ready": True})


def _scores(scored: Scored) -> Response:
    return Response([{"Id": item_id, "Score": score} for item_id, score in scored])


def _seconds(delay: str) -> float:
    if _SPAN.sub("", delay) not in ("", "0"):
        raise InvalidInput("write-back-delay must be a duration such as 10m or 1h30m.")
    return sum(float(number) * UNITS[unit] for number, unit in _SPAN.findall(delay))
