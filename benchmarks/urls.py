from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recsite import urls


class Empty(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    def get(self, request: Request) -> Response:
        return Response({})


urlpatterns = [path("empty/", Empty.as_view()), *urls.urlpatterns]
