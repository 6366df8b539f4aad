import json

import pytest
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from accounts.models import Account
from recommender.api import records
from recommender.models import Event, Follow, Item, Profile

TABLES = {
    "items": (Item, {"item_id": "a", "title": "A", "channel": "news"}),
    "users": (Profile, {"user_id": "ann", "interests": ["Poetry"]}),
    "follows": (Follow, {"user_id": "ann", "followee_id": "bob"}),
    "events": (Event, {"user_id": "ann", "item_id": "a", "timestamp": "2021-01-29T07:01:00Z"}),
}
ODD_IDS = ["https://example.org/?a=1#b", "a/b", "a+b&c", "a b", " ", "书 1", "007", "7", "%s", "NULL", "😀" * 600]


def post(client, table, body):
    return client.post(
        f"/api/v1/{table}/", body if isinstance(body, bytes) else json.dumps(body), content_type="application/json"
    )


@pytest.mark.parametrize("table", TABLES)
def test_a_key_stores_records_and_a_resent_batch_changes_nothing(api, table):
    model, record = TABLES[table]
    assert post(api, table, [record]).json() == {"added": 1, "updated": 0, "skipped": 0}
    assert post(api, table, [record]).json() == {"added": 0, "updated": 0, "skipped": 1}
    assert post(api, table, []).json() == {"added": 0, "updated": 0, "skipped": 0}
    assert model.objects.count() == 1


@pytest.mark.parametrize("table", TABLES)
def test_a_visitor_a_member_and_a_wrong_key_are_turned_away(db, table):
    model, record = TABLES[table]
    member = APIClient()
    member.force_login(Account.objects.create(username="member"))
    before = model.objects.count()
    for outsider in (APIClient(), member, APIClient(HTTP_AUTHORIZATION="Bearer rs_wrong")):
        assert post(outsider, table, [record]).status_code == 401
    assert model.objects.count() == before


def test_a_refusal_names_each_row_and_field_and_stores_nothing(api):
    good = TABLES["events"][1]
    response = post(api, "events", [good, good | {"kind": "like"}, {"user_id": "bob"}, good | {"\ud800": 1}])
    faults = [(fault["row"], fault["field"]) for fault in response.json()["error"]["faults"]]
    assert (response.status_code, faults) == (400, [(2, "kind"), (3, "item_id"), (4, "\\ud800")])
    assert not Profile.objects.exists()


def test_ids_are_opaque(api):
    assert post(api, "events", [{"user_id": name, "item_id": name} for name in ODD_IDS]).status_code == 200
    stored = Event.objects.order_by("pk").values_list("profile__external_id", "item__external_id")
    assert list(stored) == [(name, name) for name in ODD_IDS]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (lambda: b"", 400, "list of records"),
        (lambda: b'{"user_id": "ann"}', 400, "list of records"),
        (lambda: b"[1]", 400, "Row 1: It is not an object"),
        (lambda: b"[{", 400, "not JSON"),
        (lambda: b'["\xff"]', 400, "not JSON"),
        (lambda: b"[" + b"9" * 5000 + b"]", 400, "not JSON"),
        (lambda: b'[{"user_id": "ann", "age": NaN}]', 400, "Row 1, age"),
        (lambda: b'[{"user_id": "\\udc00"}]', 400, "surrogate"),
        (lambda: b"[" * 20 + b"]" * 20, 400, "nested"),
        (lambda: b"[" * 200_000, 400, "nested"),
        (lambda: b"[" + b" " * 2**24 + b"]", 413, "larger than 16 MB"),
    ],
)
def test_a_body_that_is_no_list_of_records_gets_a_clear_refusal(api, body, status, cause):
    response = post(api, "users", body())
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


@pytest.mark.parametrize("table", TABLES)
def test_the_openapi_document_names_the_fields_that_are_taken(api, table):
    paths = SchemaGenerator(patterns=records.urlpatterns).get_schema(public=True)["paths"]
    schema = paths[f"/{table}/"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    schema = schema.get("anyOf", [schema])[0]["items"]
    record = TABLES[table][1]
    assert post(api, table, [dict.fromkeys(schema["properties"]) | record]).status_code == 200
    missing = post(api, table, [{}]).json()["error"]["faults"]
    assert [fault["field"] for fault in missing] == schema["required"]
