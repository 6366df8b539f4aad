"""The pages. Every address of the site gives the same one, whose app calls the API; the other is its reference."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits

# Items' pictures are the only thing that may come from another host.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' https: http:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
DOCS_POLICY = POLICY.replace("https: http:", "data:")  # Swagger's icons are in its style sheet
NOT_BUILT = "The site's pages are not built. Run `npm ci && npm run build` in frontend/, then start Recsite again.\n"


@require_safe
@ensure_csrf_cookie
@cache_control(no_cache=True, private=True)
def app(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponse(_page())
    except FileNotFoundError:
        return HttpResponse(NOT_BUILT, content_type="text/plain", status=503)


class Schema(SpectacularAPIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """It is open to all, and slow to make."""
        super().initial(request, *args, **kwargs)
        limits.spend("API documents", request)

    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer, self.request.accepted_media_type = JSONRenderer(), JSONRenderer.media_type
        return super().handle_exception(exc)


class Docs(SpectacularSwaggerSplitView):
    template_name = "recsite/api_docs.html"

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Content-Security-Policy"] = DOCS_POLICY
        response["Cross-Origin-Opener-Policy"] = "same-origin"
        return super().finalize_response(request, response, *args, **kwargs)


@cache
def _page() -> bytes:
    return (settings.FRONTEND / "index.html").read_bytes()
