"""The fast paths of a long load give what the plain ones do, and never leave an event without its user or item."""

from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, connection, connections, transaction
from hypothesis import given
from hypothesis import strategies as st

from recommender.ingest.batches import _at_once, _checker
from recommender.ingest.tables import TABLES
from recommender.models import Event, Item, Profile
from recommender.services import records
from recommender.services.records import Counts, importing, keys, pacing, sql
from recommender.services.records.choices import Choices

AWKWARD = ["\\N", "a\tb", "a\nb", "a\r", "\\", "\\.", "%s", "书 1", "NULL"]
committing = pytest.mark.django_db(transaction=True, serialized_rollback=True)


def test_a_copied_batch_keeps_its_text_and_counts_repeats(db, monkeypatch):
    monkeypatch.setattr(sql, "FEWEST_COPIED", 2)
    events = [{"user_id": text, "item_id": text, "text": text, "kind": "view", "value": 1e-7} for text in AWKWARD]
    plain = {"user_id": "ann", "item_id": "a"}
    assert records.store("events", [*events, plain, *events], live=False) == Counts(added=10, skipped=9)
    assert records.store("events", [plain | {"kind": "cart"}, *events], live=False) == Counts(added=1, skipped=9)
    stored = Event.objects.order_by("pk").values_list("profile__external_id", "item__external_id", "text", "value")
    assert list(stored) == [*((text, text, text, 1e-7) for text in AWKWARD), *[("ann", "a", "", None)] * 2]


@given(st.lists(st.from_regex(r"[0-9]{10}|1[0-9]{12}|[a-z]{0,2}|a{601}", fullmatch=True), min_size=1, max_size=3))
def test_a_column_read_at_once_is_what_its_cells_would_give(cells):
    for field in (TABLES["events"]["user_id"], TABLES["events"]["timestamp"], TABLES["items"]["expires_at"]):
        check = _checker(field)
        if (column := _at_once(field, check, cells)) is not None:
            assert column == list(map(check, cells))


def test_the_keys_that_a_load_remembers_are_bounded(db, monkeypatch, django_assert_num_queries):
    memory = keys.Keys()
    first = memory.of_users(["ann", "bob"])
    with django_assert_num_queries(0):
        assert memory.of_users(["ann", "bob"]) == first
    monkeypatch.setattr(keys, "MOST_HELD", 0)
    with django_assert_num_queries(1):
        assert memory.of_users(["ann", "bob"]) == first


@committing
def test_a_user_and_an_item_deleted_during_a_load_leave_no_stray_event(tmp_path, monkeypatch):
    monkeypatch.setitem(importing.STEPS, "events", 200)
    path = tmp_path / "events.csv"
    path.write_text("user_id,item_id,timestamp\n" + "".join(f"ann,a,{1_600_000_000 + row}\n" for row in range(600)))
    deletions = [lambda: records.delete_items(["a"]), lambda: records.erase_users(["ann"]), list]
    importing.run(path, Choices("events"), progress=lambda stage, done: stage == "Storing" and deletions.pop()())
    assert (
        Event.objects.count() == Event.objects.filter(profile__external_id="ann", item__external_id="a").count() == 200
    )


@committing
@pytest.mark.parametrize(("end", "model"), [("profile_id", Profile), ("item_id", Item)])
def test_the_database_itself_keeps_events_from_pointing_at_nothing(end, model):
    records.store("events", [{"user_id": "ann", "item_id": "a"}])
    event = Event.objects.values("profile_id", "item_id", "kind", "fingerprint").get()
    with pytest.raises(IntegrityError), transaction.atomic():
        Event.objects.create(**event | {end: event[end] + 1})
    with pytest.raises(IntegrityError), transaction.atomic():
        Event.objects.update(**{end: event[end] + 1})
    with suppress(IntegrityError), connection.cursor() as cursor:  # SQLite refuses, and PostgreSQL takes the events too
        cursor.execute(f"DELETE FROM {model._meta.db_table}")
    assert Event.objects.count() == model.objects.count()


@committing
def test_joined_steps_store_what_single_ones_do_and_end_once_someone_else_writes(tmp_path, monkeypatch):
    monkeypatch.setitem(importing.STEPS, "events", 200)
    monkeypatch.setattr(pacing, "EVENTS_A_STRIDE", 1)
    rows = [f"u{row % 7},i{row % 11},{row % 5 + 1 if row > 900 else ''},{1_600_000_000 + row}\n" for row in range(2400)]
    (path := tmp_path / "events.csv").write_text("user_id,item_id,value,timestamp\n" + "".join(rows + rows[:200]))
    sizes = []

    def watch(stage, done):
        if stage == "Storing":
            sizes.append(Event.objects.count())
            if len(sizes) == 2:
                with closing(connections.create_connection("default")) as other, other.cursor() as cursor:
                    cursor.execute("UPDATE recommender_state SET steering = steering + 1")

    counts = importing.run(path, Choices("events"), progress=watch).counts
    assert counts == Counts(added=901 + 77, updated=1499 - 77, skipped=200)
    assert Event.objects.filter(value__isnull=False, superseded=False).count() == 77
    assert sizes == ([0, 200, 1200, 1400, 2400] if connection.vendor == "sqlite" else list(range(0, 2401, 200)))
