"""What every request passes through. It is on the path of each list, so it makes no query."""

import logging
from collections.abc import Callable
from time import perf_counter

from django.http import HttpRequest, HttpResponse

from . import failures, metrics, pages

SLOW = 2.0  # seconds
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

log = logging.getLogger("recsite.request")


class Envelope:
    """Gives each answer a content security policy, counts it and logs it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = perf_counter()
        failures.drop_dead_connection()
        response = self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", pages.POLICY)
        _record(request, response.status_code, perf_counter() - start)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return failures.outage(exception)


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    # The route and never the address, which can hold a token or a user's id, and has no end of values.
    match = request.resolver_match
    route = (match.url_name or f"/{match.route}") if match else "other"
    method = request.method if request.method in METHODS else "other"
    metrics.count_request(route, method, status, seconds)
    level = logging.WARNING if status >= 500 or seconds > SLOW else logging.INFO
    if log.isEnabledFor(level):
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        log.log(level, "%s %s %s in %s ms", *facts.values(), extra=facts)
