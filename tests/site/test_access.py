import re

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from accounts.models import Account
from recommender.api.site.urls import urlpatterns
from recommender.models import Event, Profile
from recommender.services.records import store
from tests.site.browsers import ROOT, Browser

ROUTES = [
    (method, re.sub("<.*>", "1", str(route.pattern)))
    for route in urlpatterns
    for method in ("get", "post", "put", "delete")
    if hasattr(route.callback.cls, method)
]


def test_every_endpoint_refuses_a_caller_with_no_cookie_and_a_server_key(api):
    for method, path in ROUTES:
        assert getattr(APIClient(), method)(ROOT + path).status_code == 401, path
        assert getattr(api, method)(ROOT + path).status_code == 403, path


@pytest.mark.parametrize("who", ["visitor", "owner"])
def test_every_write_needs_the_csrf_token(who, request):
    client = request.getfixturevalue(who).client
    for method, path in ROUTES:
        if method != "get":
            response = getattr(client, method)(ROOT + path, {"item_id": "a", "favorite": True}, format="json")
            assert "CSRF" in response.json()["error"]["message"], path
    assert not Event.objects.exists()


def test_a_write_from_another_origin_is_refused(owner):
    assert owner.send("post", "views/", {"item_id": "a"}, HTTP_ORIGIN="https://example.org").status_code == 403


def test_a_visitor_may_not_call_what_is_for_members(visitor):
    for method, path in [("get", "account/"), ("put", "account/"), ("post", "password/"), ("put", "following/1/")]:
        assert visitor.send(method, path).status_code == 401, path


def test_reading_and_refused_writes_make_no_profile(visitor):
    for method, path in ROUTES:
        if method == "get":
            assert visitor.get(path, item_id="a", shelf="history").status_code in (200, 401, 404), path
    visitor.read("/api/v1/recommendations/")
    assert visitor.post("marks/", item_id="missing", favorite=True).status_code == 404
    assert not Profile.objects.exists()
    visitor.do("views/", item_id="a")
    visitor.do("views/", item_id="b")
    assert Profile.objects.get().events.count() == 2


def test_naming_another_user_neither_reads_nor_writes_as_them(owner, outsider):
    owner.mark("a", favorite=True)
    theirs = Profile.objects.get(account__username="owner").external_id
    assert outsider.read("shelf/", shelf="history", user_id=theirs)["results"] == []
    assert outsider.get("/api/v1/recommendations/", user_id=theirs).status_code == 403
    outsider.mark("b", favorite=True, user_id=theirs)
    outsider.do("forget/", item_id="a", user_id=theirs)
    assert owner.marks == {"a": {"favorite": True}}


def test_registering_the_id_of_an_imported_user_does_not_take_them_over(shop):
    store("events", [{"user_id": "42", "item_id": "a", "kind": "favorite"}])
    assert Browser().register("42").marks == {}
    assert Profile.objects.get(external_id="42").account is None


def test_a_deactivated_account_loses_its_open_session(owner):
    owner.mark("a", favorite=True)
    Account.objects.update(is_active=False)
    assert (owner.member, owner.marks) == (None, {})


def test_a_copy_of_the_visitors_cookie_is_useless_once_they_register(visitor):
    visitor.mark("a", favorite=True)
    copy = Browser()
    copy.client.cookies["sessionid"] = visitor.client.cookies["sessionid"].value
    assert copy.marks
    visitor.register("ada")
    assert copy.marks == {}


def test_answers_are_never_stored_by_caches(owner):
    assert "no-store" in owner.get("account/")["Cache-Control"]


def test_every_endpoint_is_in_the_openapi_document_without_warnings():
    GENERATOR_STATS.reset()
    paths = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)["paths"]
    assert not GENERATOR_STATS
    assert sum(map(len, paths.values())) == len(ROUTES)
