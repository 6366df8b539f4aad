"""A request's queries do not grow with its records."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.models import Event
from recommender.services.records import store

RECORD = {
    "items": lambda name: {"item_id": name, "title": "Emma", "channel": "novels"},
    "users": lambda name: {"user_id": name, "age": 30},
    "follows": lambda name: {"user_id": name, "followee_id": "ann"},
    "events": lambda name: {"user_id": name, "item_id": name, "value": 4, "event_id": name},
}
# With the key's check, the savepoints of a test, and PostgreSQL's lock.
MOST = {"post": 22, "get": 3, "patch": 20, "delete": 30}


def count(send, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        assert send(*arguments, **options).status_code == 200
    return len(queries)


@pytest.mark.parametrize("table", RECORD)
def test_sixty_records_cost_as_many_queries_as_two(api, table):
    address, id_field = f"/api/v1/{table}/", next(iter(RECORD[table]("")))

    def costs(size):
        names = [f"{size}-{number}" for number in range(size)]
        found = {"post": count(api.post, address, list(map(RECORD[table], names)), format="json")}
        found["get"] = count(api.get, address, query_params={id_field: names})
        if change := {"items": {"price": 3}, "users": {"age": 31}}.get(table):
            found["patch"] = count(api.patch, address, [{id_field: name} | change for name in names], format="json")
        return found | {"delete": count(api.delete, address, query_params={id_field: names})}

    api.get(address)  # a key's first use is noted
    few = costs(2)
    assert costs(60) == few
    assert not {method: queries for method, queries in few.items() if queries > MOST[method]}


def test_changing_an_event_costs_two_queries(api):
    store("events", [RECORD["events"](str(number)) for number in range(30)])
    changes = [{"id": key, "value": 2} for key in Event.objects.values_list("pk", flat=True)]
    assert count(api.patch, "/api/v1/events/", changes, format="json") <= 10 + 2 * len(changes)


def test_a_merge_does_not_ask_about_each_rating(api):
    store("events", [{"user_id": user, "item_id": item, "value": 4} for user in "ab" for item in range(60)])
    assert count(api.post, "/api/v1/users/merge/", {"user_id": "a", "into": "b"}, format="json") <= 35
    assert Event.objects.filter(superseded=False).count() == 60
