import time
from datetime import UTC, datetime

import pytest
from django.db import connection

from recommender.errors import InvalidInput
from recommender.ingest.batches import MOST_RECORDS
from recommender.models import Channel, Event, Follow, Item, Profile, State, search
from recommender.services.records import Counts, store

pytestmark = pytest.mark.django_db

EMMA = {"item_id": "emma", "title": "Emma", "channel": "novels"}
CLICK = {"user_id": "ann", "item_id": "emma"}


def standing():
    return list(Event.objects.filter(superseded=False).order_by("pk").values_list("value", flat=True))


def revision():
    return State.objects.get().revision


def test_an_upsert_keeps_what_is_left_out_and_clears_what_is_null():
    store("items", [EMMA | {"creator": "Austen", "price": 4, "categories": ["Classic"]}])
    counts = store("items", [{"item_id": "emma", "price": None, "year": 1815}, EMMA | {"item_id": "b", "creator": "X"}])
    item = Item.objects.get(external_id="emma")
    assert counts == Counts(added=1, updated=1)
    assert (item.title, item.creator, item.categories, item.price, item.year) == (
        "Emma",
        "Austen",
        ["Classic"],
        None,
        1815,
    )


def test_an_upsert_of_a_user_leaves_their_settings_alone():
    Profile.objects.create(external_id="ann", novelty=0.7, gender="F")
    assert store("users", [{"user_id": "ann", "age": 30}, {"user_id": "bob"}]) == Counts(added=1, updated=1)
    assert Profile.objects.values_list("age", "gender", "novelty").get(external_id="ann") == (30, "F", 0.7)


def test_a_title_and_a_channel_are_required_until_the_item_has_them():
    store("events", [CLICK])
    with pytest.raises(InvalidInput) as refused:
        store("items", [{"item_id": "emma", "price": 3}])
    assert [fault.field for fault in refused.value.faults] == ["title", "channel"]
    store("items", [EMMA, {"item_id": "emma", "price": 3}])
    with pytest.raises(InvalidInput, match="Row 1, title: It cannot be empty"):
        store("items", [{"item_id": "emma", "title": " "}])
    assert Item.objects.values_list("title", "price").get() == ("Emma", 3)


def test_a_new_channel_is_created_once_whatever_its_case():
    store("items", [EMMA | {"item_id": name, "channel": name} for name in ("Films", "films", "NEWS")])
    assert list(Item.objects.order_by("pk").values_list("channel", flat=True)) == ["Films", "Films", "news"]
    assert Channel.objects.count() == 5


def test_only_items_that_are_new_or_changed_are_published():
    record = EMMA | {"published_at": "1815-12-23T00:00:00.000001Z", "categories": ["Été"], "price": 0.1}
    store("items", [record])
    assert search.matches(["emma"], in_title=True, prefix=False) == [Item.objects.get().pk]
    before = revision()
    assert store("items", [record]) == Counts(skipped=1)
    store("events", [CLICK])
    assert revision() == before
    store("events", [CLICK | {"item_id": "bare"}])
    assert [item.external_id for item in Item.objects.filter(revision__gt=before)] == ["bare"]


def test_follows_create_their_users_and_are_stored_once():
    pairs = [("ann", "bob"), ("ann", "bob"), ("cy", "cy")]
    assert store("follows", [{"user_id": a, "followee_id": b} for a, b in pairs]) == Counts(added=1, skipped=2)
    assert Follow.objects.values_list("follower__external_id", "followee__external_id").get() == ("ann", "bob")


def test_an_event_with_no_kind_is_a_rating_if_it_has_a_value():
    store("events", [CLICK, CLICK | {"value": 4}, CLICK | {"kind": "purchase", "value": 12}])
    assert [event.get_kind_display() for event in Event.objects.order_by("pk")] == ["view", "rating", "purchase"]


def test_an_event_with_no_time_happened_now_unless_it_is_history():
    start = time.time()
    store("events", [CLICK, CLICK])
    store("events", [CLICK], live=False)
    first, second, undated = Event.objects.order_by("pk").values_list("micros", flat=True)
    assert (start - 1) * 1e6 < first < second <= time.time() * 1e6
    assert undated is None


def test_a_resent_event_id_changes_nothing_even_with_other_content():
    sent = CLICK | {"event_id": "e1"}
    assert store("events", [sent, sent | {"item_id": "other"}]) == Counts(added=1, skipped=1)
    assert store("events", [sent, sent | {"user_id": "bob"}]) == Counts(skipped=2)
    assert (Event.objects.count(), Profile.objects.count(), Item.objects.count()) == (1, 1, 1)


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("ratings", "stands"),
    [
        ([(1, 100), (2, 200)], 2),
        ([(1, 200), (2, 100)], 1),
        ([(1, 100), (2, None)], 1),
        ([(1, None), (2, -100)], 2),
        ([(1, None), (2, None)], 2),
        ([(1, 100), (2, 100)], 2),
    ],
)
def test_the_latest_rating_stands_and_the_older_is_kept(ratings, stands, together):
    records = [CLICK | {"value": value, "timestamp": when} for value, when in ratings]
    for batch in [records] if together else [[record] for record in records]:
        store("events", batch, live=False)
    assert store("events", records[:1], live=False) == Counts(skipped=1)
    assert standing() == [stands]
    assert Event.objects.count() == 2


def test_a_rating_replaces_no_other_users_items_or_kinds():
    others = [{"user_id": "bob", "value": 1}, {"item_id": "b", "value": 2}, {"kind": "purchase", "value": 3}]
    store("events", [CLICK | other for other in others])
    store("events", [CLICK | {"value": 5}])
    assert store("events", [CLICK | {"value": 4}]) == Counts(updated=1)
    assert standing() == [1, 2, 3, 4]


@pytest.mark.parametrize("live", [True, False])
def test_going_back_to_an_earlier_rating_counts(live):
    store("events", [CLICK | {"value": value} for value in (5, 3, 5)], live=live)
    assert standing() == [5]


def test_the_fingerprint_of_an_event_never_changes():
    when = datetime(2021, 1, 29, 7, 1, tzinfo=UTC)
    store("events", [CLICK | {"value": 4, "timestamp": when, "text": "é", "event_id": "e", "recommendation_id": "r"}])
    assert Event.objects.get().fingerprint == 5513760044052196020


@pytest.mark.parametrize(
    ("table", "field", "value"),
    [
        ("events", "user_id", None),
        ("events", "user_id", ""),
        ("events", "user_id", True),
        ("events", "user_id", 1.5),
        ("events", "item_id", "x" * 601),
        ("events", "item_id", {"a": 1}),
        ("events", "text", "a\0b"),
        ("events", "text", "\ud800"),
        ("events", "kind", "like"),
        ("events", "kind", ["view"]),
        ("events", "value", 5.5),
        ("events", "value", 0),
        ("events", "value", "4"),
        ("events", "value", float("nan")),
        ("events", "timestamp", "yesterday"),
        ("events", "timestamp", "2999-01-01"),
        ("events", "timestamp", "0001-01-01T00:00:00+14:00"),
        ("events", "timestamp", float("inf")),
        ("events", "timestamp", True),
        ("events", "timestamp", 10**30),
        ("events", "rating", 4),
        ("items", "title", "x" * 1001),
        ("items", "categories", "a|b"),
        ("items", "categories", [["a"]]),
        ("items", "categories", ["a"] * 201),
        ("items", "price", -1),
        ("items", "price", 10**400),
        ("items", "year", 1815.5),
        ("items", "hidden", "no"),
        ("items", "expires_at", "9999-12-31T23:00:00-05:00"),
        ("users", "age", 200),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_value_is_named_by_row_and_field_and_nothing_is_stored(table, field, value):
    good = {"events": CLICK, "items": EMMA | {"channel": "new"}, "users": {"user_id": "ann"}}[table]
    with pytest.raises(InvalidInput, match=f"Row 2, {field}: ") as refused:
        store(table, [good, good | {field: value}])
    assert [(fault.row, fault.field) for fault in refused.value.faults] == [(2, field)]
    assert (Profile.objects.count(), Item.objects.count(), Channel.objects.count()) == (0, 0, 4)


def test_the_largest_batch_is_stored_and_a_larger_one_refused():
    records = [{"user_id": row, "item_id": row % 50, "event_id": row} for row in range(MOST_RECORDS)]
    with pytest.raises(InvalidInput, match="the limit is 10,000"):
        store("events", [*records, CLICK])
    assert store("events", records) == Counts(added=MOST_RECORDS)


def test_a_click_costs_a_few_queries(django_assert_max_num_queries):
    store("events", [CLICK])
    # Two lookups, the insert, the lock on PostgreSQL, and the savepoint that a test's transaction needs.
    with django_assert_max_num_queries(6):
        store("events", [CLICK])


def test_many_ratings_load_into_a_table_that_was_last_seen_empty(db):
    def ratings(stars):
        return [{"user_id": f"u{n % 40}", "item_id": f"i{n // 40}", "value": stars} for n in range(1000)]

    store("events", ratings(2))
    Event.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE recommender_event")
        store("events", ratings(3))
        if connection.vendor == "postgresql":
            cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'recommender_event'")
            assert cursor.fetchone() == (1000,)
    assert store("events", ratings(4)).updated == 1000
