from rest_framework.response import Response
from rest_framework.test import APIRequestFactory
from rest_framework.views import APIView

from accounts import keys
from accounts.models import ApiKey


class Forgetful(APIView):
    def get(self, request):
        return Response("secret")


def test_a_view_that_names_no_permission_is_closed_even_to_a_key(db):
    request = APIRequestFactory().get("/", HTTP_AUTHORIZATION=f"Bearer {keys.create(name='shop')}")
    assert Forgetful.as_view()(request).status_code == 403


def test_a_key_is_not_stored(db):
    secret = keys.create(name="shop")
    assert secret[10:] not in str(ApiKey.objects.values().get())
    assert keys.find(secret) is not None
    assert keys.find(secret[:-1]) is None
