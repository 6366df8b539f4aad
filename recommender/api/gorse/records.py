"""Gorse's endpoints for items, users and feedback."""

from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from ...errors import InvalidInput, NotFound
from ...services import records
from ...services.gorse import entities, feedback
from ...services.records import reading
from ...services.serving import asking, lists
from .base import GorseView, affected

MOST_OF_ONE = 100_000  # Gorse does not page the feedback of one user or item


class Many(GorseView):
    table = ""

    def get(self, request: Request) -> Response:
        cursor, limit = None, self.given["n"]
        if self.table == "items" and self.given["q"]:
            results = lists.search(asking.Request(limit=limit), self.given["q"])["results"]
            found = entities.in_order("items", [result["item_id"] for result in results])
        else:
            page, cursor = reading.page(self.table, reading.matching(self.table, {}), limit, self.given["cursor"])
            found = [entities.described(self.table, record) for record in page]
        return Response({"Cursor": cursor or "", self.table.title(): found})

    def post(self, request: Request) -> Response:
        body: Any = request.data
        return affected(entities.save(self.table, body))


class Insert(GorseView):
    table = ""

    def post(self, request: Request) -> Response:
        return affected(entities.save(self.table, [request.data]))


class One(GorseView):
    table = ""

    def get(self, request: Request, key: str) -> Response:
        return Response(entities.find(self.table, key))

    def patch(self, request: Request, key: str) -> Response:
        if not isinstance(request.data, dict):
            raise InvalidInput("Send an object.")
        changes = entities.fields_of([request.data])[0] | {f"{self.table[:-1]}id": key}
        return affected(entities.save(self.table, [changes], patch=True))

    def delete(self, request: Request, key: str) -> Response:
        return affected((records.delete_items if self.table == "items" else records.erase_users)([key]))


class Category(GorseView):
    def put(self, request: Request, key: str, category: str) -> Response:
        return self._change(key, category, [category])

    def delete(self, request: Request, key: str, category: str) -> Response:
        return self._change(key, category, [])

    def _change(self, key: str, category: str, added: list[str]) -> Response:
        with records.writing():
            others = [name for name in entities.find("items", key)["Categories"] if name != category]
            return affected(entities.save("items", [{"ItemId": key, "Categories": others + added}], patch=True))


class FeedbackOfType(GorseView):
    def get(self, request: Request, feedback_type: str = "") -> Response:
        page, cursor = reading.page("events", feedback.matching(feedback_type), self.given["n"], self.given["cursor"])
        return Response({"Cursor": cursor or "", "Feedback": list(map(feedback.described, page))})


class Feedback(FeedbackOfType):
    def post(self, request: Request) -> Response:
        body: Any = request.data
        return affected(feedback.save(body, adding=request.method == "POST"))

    put = post


class FeedbackOfOne(GorseView):
    def get(self, request: Request, **named: str) -> Response:
        page, more = reading.page("events", feedback.matching(**named), MOST_OF_ONE)
        if more:
            raise InvalidInput(f"There are more than {MOST_OF_ONE:,}. Page through them with /api/v1/events/.")
        return Response(list(map(feedback.described, page)))


class FeedbackOfPair(FeedbackOfOne):
    def get(self, request: Request, **named: str) -> Response:
        found = super().get(request, **named)
        if "feedback_type" not in named:
            return found
        if not found.data:
            raise NotFound("There is no such feedback.")
        return Response(found.data[-1])

    def delete(self, request: Request, **named: str) -> Response:
        return affected(feedback.delete(**named))
