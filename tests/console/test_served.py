"""What came of served lists, against a direct count."""

from collections import Counter

import pytest
from django.db import OperationalError
from django.db.models import F

from admin_panel.services.analytics import columns, served, upkeep
from admin_panel.services.analytics.scope import DAY
from admin_panel.services.analytics.tables import SHOWN
from recommender.models import Event, Impression, Item
from recommender.services.records import removal, sql, store
from recommender.services.serving import exposure


@pytest.fixture
def traffic(trained, api):
    for fan in range(30):
        asked = {"user_id": f"fan-{fan}" if fan % 5 else f"stranger-{fan}", "placement": ("home", "mail")[fan % 2]}
        found = api.get("/api/v1/recommendations/", asked).json()
        first, second, third = (card["item_id"] for card in found["results"][:3])
        acts = [(first, "view"), (first, "purchase"), (second, "view"), (third, "dislike"), ("space-39", "view")]
        common = {"user_id": asked["user_id"], "recommendation_id": found["recommendation_id"]}
        store("events", [common | {"item_id": item, "kind": kind} for item, kind in acts[: fan % 6]])
        if fan == 15:
            exposure.flush()
            upkeep.take_turn(0)
    exposure.flush()


def direct(by, channel=""):
    acts = set(Event.objects.values_list("recommendation_id", "item", "kind"))
    wanted = set(Item.objects.filter(channel=channel).values_list("pk", flat=True))
    counts = {}
    for served_list in Impression.objects.all():
        for item, source in zip(served_list.items, served_list.sources, strict=True):
            if not channel or item in wanted:
                kinds = {kind for kind in range(5) if (served_list.recommendation_id, item, kind) in acts}
                row = counts.setdefault(source if by == "sources" else served_list.placement, Counter())
                row.update(shown=1, clicked=bool(kinds), converted=3 in kinds)
    return {name: [row["shown"], row["clicked"], row["converted"]] for name, row in counts.items()}


def reported(staff, name, **query):
    return {row[0]: row[1:4] for row in staff.figure("lists", name, **query)}


@pytest.mark.parametrize("channel", ["", "novels"])
def test_clicks_and_conversions_equal_a_direct_count_before_and_after_erasure(traffic, analyst, channel):
    for erased in ([], ["fan-2", "fan-27"]):
        removal.erase_users(erased)
        for by in ("placements", "sources"):
            assert reported(analyst, by, channel=channel) == direct(by, channel)
        totals = [sum(column) for column in zip(*direct("sources", channel).values(), strict=True)]
        assert [
            sum(column) for column in zip(*reported(analyst, "results", channel=channel).values(), strict=True)
        ] == totals
        assert all(totals)
    _, shown, clicked, converted, *rates = analyst.figure("lists", "placements")[0]
    assert rates == pytest.approx([clicked / shown, converted / shown], abs=1e-6)


def test_coverage_counts_the_items_that_were_recommended_and_not_those_searched_for(traffic, analyst, api):
    offered = {item for items in Impression.objects.values_list("items", flat=True) for item in items}
    api.get("/api/v1/search/", {"q": "about", "limit": 100})
    exposure.flush()
    expected = {
        name: [80, Item.objects.filter(channel=name, pk__in=offered).count()] for name in ("novels", "shopping")
    }
    assert {row[0]: row[1:3] for row in analyst.figure("lists", "coverage")} == expected


def test_searches_count_under_their_own_placements_and_not_as_recommendations(traffic, analyst, api):
    before = [reported(analyst, name) for name in ("sources", "results")]
    for placement in ("", "suggestions"):
        api.get("/api/v1/search/", {"q": "about", "user_id": "fan-1"} | ({"placement": placement} if placement else {}))
    exposure.flush()
    assert reported(analyst, "placements") == direct("placements")
    assert set(served.SEARCHES) < set(direct("placements"))
    assert [reported(analyst, name) for name in ("sources", "results")] == before


@pytest.mark.parametrize("lines_written", [False, True])
def test_lists_that_meet_a_busy_database_are_logged_once_at_the_next_turn(site, api, monkeypatch, lines_written):
    def busy(*arguments, insert=sql.insert):
        if lines_written:
            insert(*arguments)
        raise OperationalError("database is locked")

    served_id = api.get("/api/v1/recommendations/").json()["recommendation_id"]
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(sql, "insert", busy)
        exposure.flush()
    assert not Impression.objects.exists()
    exposure.flush()
    assert Impression.objects.get().recommendation_id == served_id


def test_two_processes_that_archive_the_same_lists_count_them_once(traffic, analyst, monkeypatch):
    Impression.objects.update(micros=F("micros") - (served.KEPT_DAYS + 1) * DAY)
    before, stale, current = reported(analyst, "placements"), columns.current(SHOWN), columns.current
    served.archive()
    with monkeypatch.context() as patch:
        patch.setattr(columns, "current", lambda table: stale if table is SHOWN else current(table))
        served.archive()
    assert reported(analyst, "placements") == before and not Impression.objects.exists()


def test_old_lists_are_dropped_and_their_totals_kept(traffic, analyst):
    Impression.objects.filter(placement="mail").update(micros=F("micros") - (served.KEPT_DAYS + 1) * DAY)
    views = [(name, channel) for name in ("placements", "sources", "results") for channel in ("", "novels")]
    before = [reported(analyst, name, channel=channel, everything=True) for name, channel in views]
    upkeep.take_turn(0)
    assert set(Impression.objects.values_list("placement", flat=True)) == {"home"}
    assert [reported(analyst, name, channel=channel) for name, channel in views] == before


def test_lists_past_the_limit_on_rows_are_dropped_oldest_first(traffic, analyst, monkeypatch):
    before, newest = reported(analyst, "placements"), list(Impression.objects.order_by("micros"))[-10:]
    monkeypatch.setattr(served, "KEPT_ROWS", 100)
    upkeep.take_turn(0)
    assert list(Impression.objects.order_by("micros")) == newest
    assert reported(analyst, "placements") == before


def test_missed_searches_leave_out_typing_and_keep_lone_ones_from_analysts(site, api, editor, analyst):
    searches = [("Zither", "fan-1", ""), ("zither ", "fan-2", ""), ("zith", "fan-1", "suggestions")]
    for words, user, placement in [*searches, ("jo@example.com", "fan-3", ""), ("rose", "fan-1", "")]:
        api.get("/api/v1/search/", {"q": words, "user_id": user} | ({"placement": placement} if placement else {}))
    exposure.flush()
    assert editor.figure("lists", "searches") == [["zither", 2, 2], ["jo@example.com", 1, 1]]
    assert analyst.figure("lists", "searches") == [["zither", 2, 2]]
