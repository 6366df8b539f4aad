"""Each figure against a direct count of the rows in the database."""

import csv
import io
import shutil
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest
from django.conf import settings
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from admin_panel.models import Change, Shelf
from admin_panel.services.analytics import columns
from admin_panel.services.analytics.tables import EVENTS
from recommender.models import Event
from recommender.services.records import removal, store
from tests.console.staff import refusal

KINDS = ["view", "favorite", "cart", "purchase", "rating", "dislike"]
START = datetime(2017, 10, 1, tzinfo=UTC)


def load(count, seed=0, days=14):
    random, events = np.random.default_rng(seed), []
    for _ in range(count):
        kind, moment = str(random.choice(KINDS)), START + timedelta(seconds=int(random.integers(days * 86_400)))
        event = {"user_id": f"u{random.integers(150)}", "item_id": f"i{random.integers(12)}", "kind": kind}
        value = float(random.choice([0.5, 1, 2.25, 3.5, 4.2, 5])) if kind == "rating" else None
        events.append(event | {"value": value, "timestamp": None if random.random() < 0.03 else moment})
    store("events", events, live=False)


@pytest.fixture(autouse=True)
def _catalogue(db):
    store(
        "items", [{"item_id": f"i{n}", "title": f"T{n}", "channel": "news" if n % 3 else "novels"} for n in range(10)]
    )


def stored(channel=""):
    events = Event.objects.filter(superseded=False, **({"item__channel": channel} if channel else {}))
    fields = ("profile", "item__external_id", "kind", "value", "micros")
    return [
        {"user": user, "item": item, "kind": KINDS[kind], "value": value}
        | {"time": micros and datetime.fromtimestamp(micros / 1e6, UTC)}
        for user, item, kind, value, micros in events.values_list(*fields)
    ]


def users(events, kind=None):
    return {event["user"] for event in events if kind in (None, event["kind"])}


def check_every_figure(staff, channel="", **dates):
    report = staff.read("analytics/overview/", channel=channel, **dates)
    figures = report["figures"] | staff.read("analytics/engagement/", channel=channel, **dates)["figures"]
    rows = {name: figure["rows"] for name, figure in figures.items()}
    first, last = (date.fromisoformat(report["period"][edge]) for edge in ("start", "end"))
    history = stored(channel)
    dated = [event for event in history if event["time"] and first <= event["time"].date() <= last]
    events = dated if dates else history
    kinds = Counter(event["kind"] for event in events)

    items = Counter(event["item"] for event in events)
    assert rows["totals"] == [
        [len(events), len(users(events)), len(items), kinds["purchase"], len(events) - len(dated)]
    ]
    assert {row[0]: row[2] for row in rows["top"]} == items
    assert [row[2] for row in rows["top"]] == sorted(items.values(), reverse=True)

    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    on = {day: [event for event in dated if event["time"].date() == day] for day in days}
    counts = {day: Counter(event["kind"] for event in on[day]) for day in days}
    assert rows["activity"] == [[str(day), len(users(on[day])), *(counts[day][kind] for kind in KINDS)] for day in days]

    assert [row[:3] for row in rows["funnel"]] == [[kind, len(users(events, kind)), kinds[kind]] for kind in KINDS[:4]]
    for before, (step, _, _, share) in zip(KINDS, rows["funnel"][1:], strict=False):
        took = users(events, before)
        assert share == (pytest.approx(len(took & users(events, step)) / len(took), abs=1e-6) if took else None)

    hours = Counter((f"{event['time']:%A}", event["time"].hour) for event in dated)
    assert {(day, hour): count for day, hour, count in rows["hours"] if count} == hours
    stars = Counter(int(event["value"] * 2 + 0.5) / 2 for event in events if event["kind"] == "rating")
    assert {value: count for value, count in rows["ratings"] if count} == stars

    known, cohorts = users([event for event in history if not event["time"] or event["time"].date() < first]), []
    for place, day in enumerate(days):
        new = users(on[day]) - known
        known |= new
        cohorts += [[str(day), len(new), n, len(new & users(on[later]))] for n, later in enumerate(days[place:]) if new]
    assert [row[:4] for row in rows["retention"]] == cohorts

    end, quarter = datetime.combine(last + timedelta(1), START.timetz()), timedelta(len(days) // 4 or len(days) / 4)
    after = Counter(event["item"] for event in dated if event["time"] >= end - quarter)
    before = Counter(event["item"] for event in dated if end - 2 * quarter <= event["time"] < end - quarter)
    assert {row[0]: row[2:] for row in rows["rising"]} == {item: [before[item], after[item]] for item in after - before}


@pytest.mark.parametrize("channel", ["", "news", "shopping"])
@pytest.mark.parametrize("dates", [{}, {"start": "2017-10-04", "end": "2017-10-10"}])
def test_every_figure_equals_a_direct_count(analyst, channel, dates):
    load(500)
    columns.fold(EVENTS, least=1)
    load(200, seed=1)
    check_every_figure(analyst, channel, **dates)


STEPS = {
    "add": lambda n: load(40, seed=n),
    "erase": lambda n: removal.erase_users([f"u{n}"]),
    "delete item": lambda n: removal.delete_items([f"i{n % 12}"]),
    "unrate": lambda n: removal.delete_events(Event.objects.filter(kind=4, profile__external_id__endswith=n % 10)),
    "update": lambda n: Event.objects.filter(kind=0, profile__external_id__endswith=n % 10).update(kind=3),
    "fold": lambda n: columns.fold(EVENTS, least=1),
    "lose the files": lambda n: shutil.rmtree(settings.HOME / "analytics", ignore_errors=True),
}


@hypothesis_settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(list(STEPS)), st.integers(0, 149)), min_size=2, max_size=5))
def test_figures_stay_exact_through_any_changes(analyst, steps):
    load(150)
    columns.fold(EVENTS, least=1)
    for step, number in steps:
        STEPS[step](number)
    check_every_figure(analyst)


def test_folding_clears_the_changes_and_leaves_one_folder(analyst):
    load(300)
    columns.fold(EVENTS, least=1)
    removal.erase_users(["u1", "u2", "u3"])
    assert Change.objects.count() > 1
    columns.fold(EVENTS, least=1)
    [folder] = (settings.HOME / "analytics" / EVENTS.name).iterdir()
    assert Change.objects.count() == Shelf.objects.count() == 1
    assert set(np.load(folder / "profile.npy")) == users(stored())


def test_servers_with_homes_of_their_own_keep_their_folders_and_stay_exact(analyst, settings, tmp_path):
    load(300)
    for turn, home in enumerate("abbaab"):
        settings.HOME = tmp_path / home
        removal.erase_users([f"u{turn}", f"u{turn + 50}"])
        assert any(settings.HOME.glob("analytics/*/*")) == (turn >= 2)
        check_every_figure(analyst)
        columns.fold(EVENTS, least=1)
    settings.HOME = tmp_path / "a"
    columns.fold(EVENTS, least=1)
    folders = set(tmp_path.glob("*/analytics/*/*"))
    for home in "ab":
        settings.HOME = tmp_path / home
        columns.fold(EVENTS, least=1)
    assert set(tmp_path.glob("*/analytics/*/*")) == folders
    assert (Shelf.objects.count(), Change.objects.count()) == (2, 1)


def test_a_server_that_has_gone_does_not_hold_changes_for_ever(analyst, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "ABANDONED", 5)
    load(300)
    for home in "ab":
        settings.HOME = tmp_path / home
        removal.erase_users([f"u{number}" for number in range(20)] if home == "b" else [])
        columns.fold(EVENTS, least=1)
    assert (Shelf.objects.count(), Change.objects.count()) == (1, 1)
    settings.HOME = tmp_path / "a"
    check_every_figure(analyst)


def test_a_fold_that_meets_a_full_disk_leaves_nothing_behind(analyst, settings, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    settings.HOME = tmp_path
    load(100)
    monkeypatch.setattr(np, "save", full)
    with pytest.raises(OSError, match="No space"):
        columns.fold(EVENTS, least=1)
    assert not Shelf.objects.exists() and not any(tmp_path.glob("analytics/*/*"))
    check_every_figure(analyst)


def test_an_old_import_is_shown_without_asking_for_its_dates(analyst):
    load(400)
    store("events", [{"user_id": "today", "item_id": "i1"}])
    period = analyst.read("analytics/overview/")["period"]
    assert (period["start"], period["end"]) == ("2017-10-01", "2017-10-14")
    assert analyst.figure("overview", "totals", everything=True)[0][0] == len(stored())


@pytest.mark.parametrize(
    ("days", "unit", "first"),
    [(2, "hour", "2017-10-01T00:00"), (300, "week", "2017-09-25"), (1500, "month", "2017-10")],
)
def test_activity_is_cut_to_suit_the_period_and_loses_no_event(analyst, days, unit, first):
    load(900, days=days)
    activity = analyst.read("analytics/overview/", start="2017-10-01")["figures"]["activity"]
    assert (activity["columns"][0], activity["rows"][0][0]) == (unit, first)
    assert sum(sum(row[2:]) for row in activity["rows"]) == sum(bool(event["time"]) for event in stored())


@pytest.mark.parametrize("report", ["overview", "engagement", "segments", "lists"])
def test_a_site_with_no_events_has_reports_that_download(analyst, report):
    for name, figure in analyst.read(f"analytics/{report}/")["figures"].items():
        text = analyst.get(f"analytics/{report}/", csv=name).content.decode("utf-8-sig")
        assert text.splitlines()[0].split(",") == figure["columns"]


def test_a_period_that_ends_before_it_starts_is_refused(analyst):
    assert "ends before" in refusal(analyst.get("analytics/overview/", start="2020-02-01", end="2020-01-01"))
    assert "1900" in refusal(analyst.get("analytics/overview/", start="0001-01-01"))


def test_downloaded_cells_never_run_as_formulas(analyst):
    titles = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", '书, "quoted"']
    store("items", [{"item_id": f"={n}", "title": title, "channel": "news"} for n, title in enumerate(titles)])
    store("events", [{"user_id": "u", "item_id": f"={n}"} for n in range(len(titles))])
    text = analyst.get("analytics/engagement/", csv="top").content.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [row[1].removeprefix("'") for row in rows] == titles
    assert not any(cell[0] in "=+-@" for row in rows for cell in row)
