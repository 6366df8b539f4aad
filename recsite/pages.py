"""Every address of the site gives the same page; the app in it reads the address and calls the API."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from recommender.api import errors

# Items' pictures are the only thing that may come from another host.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' https: http:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
NOT_BUILT = "The site's pages are not built. Run `npm ci && npm run build` in frontend/, then start Recsite again.\n"


@require_safe
@ensure_csrf_cookie
@cache_control(no_cache=True, private=True)
def app(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponse(_page(), headers={"Content-Security-Policy": POLICY})
    except FileNotFoundError:
        return HttpResponse(NOT_BUILT, content_type="text/plain", status=503)


def missing(request: HttpRequest, exception: Exception) -> JsonResponse:
    """The app has its own page for this, so only programs come here."""
    return JsonResponse(errors.body("not_found", "There is nothing at this address."), status=404)


@cache
def _page() -> bytes:
    return (settings.FRONTEND / "index.html").read_bytes()
