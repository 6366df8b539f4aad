"""What a page of the console or of the site costs in queries does not grow with what is stored."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.models import Item
from recommender.services.records import store
from tests import audience
from tests.console.staff import Staff

MOST = 45
CONSOLE = (
    *(f"analytics/{name}/" for name in ("overview", "engagement", "segments", "lists")),
    *("items/", "items/{item}/", "channels/", "categories/", "reviews/", "rules/", "feeds/", "uploads/"),
    *("users/", "users/{user}/", "users/{user}/history/", "users/{user}/taste/", "users/{user}/list/", "lookalikes/"),
    *("models/", "training/", "keys/", "audit/", "inspector/?item_id=space-1"),
)
SITE = (
    *("session/", "channels/", "item/?item_id=space-1", "marks/", "shelf/?shelf=history", "taste/", "account/"),
    *("reviews/", "reviews/?item_id=space-1", "reviews/?followed=true", "people/{user}/", "following/", "download/"),
)


def grow(admin, numbers):
    own = admin.read("/api/v1/site/download/")["profile"]["user_id"]
    for number in numbers:
        item, fan = audience.items()[number]["item_id"], f"fan-{number}"
        review = {"value": 4, "text": "Simulated."}
        store("events", [review | {"user_id": own, "item_id": item}, review | {"user_id": fan, "item_id": "space-1"}])
        store("follows", [{"user_id": own, "followee_id": fan}])
        admin.do("rules/", action="boost", item_id=item)
        admin.do("keys/", name=item, scope="read")
        admin.do("feeds/", url=f"https://example.com/{item}")
        Staff(None, f"member-{number}")


def costs(admin):
    names, found = {"user": admin.key, "item": Item.objects.get(external_id="space-1").pk}, {}
    for path in (*(f"/api/v1/console/{path}" for path in CONSOLE), *(f"/api/v1/site/{path}" for path in SITE)):
        admin.client.get(path.format(**names))  # takes in what has changed
        with CaptureQueriesContext(connection) as queries:
            assert admin.client.get(path.format(**names)).status_code == 200, path
        found[path] = len(queries)
    return found


def test_eight_rows_cost_as_many_queries_as_two(trained, admin):
    grow(admin, range(2))
    few = costs(admin)
    grow(admin, range(2, 8))
    assert costs(admin) == few
    assert not {path: count for path, count in few.items() if count > MOST}
