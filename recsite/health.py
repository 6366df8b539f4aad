from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from recommender.models import State


@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    try:
        State.objects.get()
    except DatabaseError:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ready"})
