"""The API's one error format for what fails outside its views, and a clean 503 while the database is away."""

import logging
import select
import sys

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, JsonResponse

from recommender.api import errors

RETRY_AFTER = 5  # seconds

log = logging.getLogger(__name__)


def answer(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse(errors.body(code, message), status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return answer(400, "invalid", "The request is malformed, or is for a host other than RECSITE_URL's.")


def forbidden(request: HttpRequest, exception: Exception | None = None, reason: str = "") -> JsonResponse:
    return answer(403, "permission_denied", f"CSRF Failed: {reason}" if reason else "This is not allowed.")


def missing(request: HttpRequest, exception: Exception) -> JsonResponse:
    """The app has its own page for this, so only programs come here."""
    return answer(404, "not_found", "There is nothing at this address.")


def crashed(request: HttpRequest) -> JsonResponse:
    return outage(sys.exception()) or answer(500, "server_error", "Something went wrong. The server's log says what.")


def outage(error: BaseException | None) -> JsonResponse | None:
    """The answer, if the database is down, full or stuck."""
    # psycopg2 reports a connection that breaks during a query as a bare DatabaseError.
    if type(error) not in (OperationalError, InterfaceError, DatabaseError):
        return None
    if getattr(error and error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR":  # a mistake in our SQL
        return None
    log.error("The database is unavailable: %s", " ".join(str(error).split()))
    response = answer(503, "unavailable", "The database is unavailable. Try again in a moment.")
    response["Retry-After"] = str(RETRY_AFTER)
    return response


def drop_dead_connection() -> None:
    """PostgreSQL writes to an idle connection only to end it, so a look at the socket does the work of a test query.

    Without this, each thread would fail one more request after the database was back.
    """
    if connection.vendor == "postgresql" and (raw := connection.connection) and not raw.closed:
        watch = select.poll()
        watch.register(raw, select.POLLIN)
        if watch.poll(0):
            connection.close()
