"""For probes and load balancers. Neither check needs a key."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from recommender.models import State


@require_safe
@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    """It asks nothing of the database, whose absence a restart of ours would not cure."""
    return JsonResponse({"status": "alive"})


@require_safe
@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Lists and writes need the database alone: they work without Redis, a worker or a model."""
    State.objects.exists()
    return JsonResponse({"status": "ready"})
