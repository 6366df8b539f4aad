"""Between the server and Django: bodies of unknown length, and TLS that ends at a proxy."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from . import failures


def wrap(django: WSGIApplication) -> WSGIApplication:
    behind_tls, largest = settings.BEHIND_TLS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if behind_tls:  # unless X-Forwarded-Proto says otherwise, so a proxy that leaves it out causes no redirect loop
            environ["wsgi.url_scheme"] = "https"
        if _has_unknown_length(environ):  # which Django would take for an empty body
            body = environ["wsgi.input"].read(largest + 1)
            if len(body) > largest:
                refusal = failures.answer(413, "too_large", f"A body in chunks may have up to {largest // 2**20} MB.")
                start_response(f"413 {refusal.reason_phrase}", list(refusal.items()))
                return [refusal.content]
            environ.pop("HTTP_TRANSFER_ENCODING", None)
            environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        return django(environ, start_response)

    return application


def _has_unknown_length(environ: WSGIEnvironment) -> bool:
    sends = environ["REQUEST_METHOD"] not in ("GET", "HEAD", "OPTIONS")
    return sends and not environ.get("CONTENT_LENGTH") and "wsgi.input_terminated" in environ
