from datetime import UTC, datetime

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recommender.ingest.tables import TABLES
from recommender.models import Event, Follow, Item, Profile
from recommender.services.records import Counts, store

AWKWARD = [
    "-5",
    "=x",
    "'a",
    "'=x",
    "''-5",
    "'-5",
    " ",
    " a ",
    "a|b",
    '["a"]',
    "[]",
    "NA",
    "Total",
    "\ufeff",
    "a\r",
    '"',
]
texts = st.one_of(
    st.sampled_from(AWKWARD),
    st.text("'=-+@|\\\",;\t\r\n [a1\xa0\x1c", max_size=5),
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8),
)
ids = texts.filter(bool)
few_ids = st.sampled_from(["a", "=b"]) | ids
names = st.lists(texts, max_size=3)
times = st.datetimes(datetime(1900, 1, 1), datetime(2024, 1, 1), timezones=st.just(UTC))


def records(required, **optional):
    return st.lists(st.fixed_dictionaries(required, optional=optional), max_size=5)


extras = {"timestamp": times, "text": texts, "event_id": ids, "recommendation_id": ids}
pair = {"user_id": few_ids, "item_id": few_ids}
data = st.tuples(
    records(
        {"item_id": few_ids, "title": texts.filter(str.strip), "channel": texts.filter(str.strip)},
        **dict.fromkeys(["description", "creator", "url", "image_url"], texts),
        categories=names,
        price=st.floats(0, 1e12) | st.just(1.234),
        year=st.integers(-9999, 9999),
        published_at=times,
        expires_at=st.datetimes(datetime(1000, 1, 1), timezones=st.just(UTC)),
        hidden=st.booleans(),
    ),
    records({"user_id": few_ids}, age=st.integers(0, 150), gender=texts, occupation=texts, interests=names),
    records({"user_id": few_ids, "followee_id": few_ids}),
    records(pair | {"kind": st.sampled_from(["view", "purchase"])}, value=st.floats(-1e12, 1e12), **extras),
    records({"user_id": st.just("a"), "item_id": st.just("a"), "value": st.floats(0.5, 5)}, **extras),
)


def everything():
    user, item = "profile__external_id", "item__external_id"
    event = ("kind", "value", "micros", "text", "event_id", "recommendation_id", "fingerprint", "superseded")
    columns = {
        Item: ["external_id", *list(TABLES["items"])[1:]],
        Profile: ["external_id", *list(TABLES["users"])[1:]],
        Follow: ["follower__external_id", "followee__external_id"],
        Event: [user, item, *event],
    }
    return [list(model.objects.order_by("pk").values_list(*names)) for model, names in columns.items()]


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(data)
def test_export_then_ingest_reproduces_the_data(ingest, exported, data):
    with transaction.atomic():
        for table, batch in zip([*TABLES, "events"], data, strict=True):
            store(table, batch, live=False)
        original = everything()
        files = {table: exported(table) for table in TABLES}
        for (table, content), rows in zip(files.items(), original, strict=True):
            assert ingest(table, content) == Counts(skipped=len(rows))
        transaction.set_rollback(True)
    with transaction.atomic():
        for table, content in files.items():
            ingest(table, content)
        assert everything() == original
        transaction.set_rollback(True)


def test_no_exported_cell_runs_as_a_formula(exported):
    formulas = ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1"]
    store("users", [{"user_id": name, "interests": ["=A1", "b"]} for name in [*formulas, "-5", "'a"]])
    assert exported("users", "user_id") == [*(f"'{formula}" for formula in formulas), "-5", "'a"]
    assert set(exported("users", "interests")) == {"'=A1|b"}


def test_a_bare_item_in_an_old_export_does_not_wipe_what_it_has_become(ingest, exported):
    store("events", [{"user_id": "ann", "item_id": "a"}])
    old = exported("items")
    store("items", [{"item_id": "a", "title": "Emma", "channel": "novels", "creator": "Austen"}])
    assert ingest("items", old, channel="news") == Counts(skipped=1)
