"""Lists follow the catalogue and the trends, with no job in between."""

import time

import pytest

from recommender.models import Event, Item
from recommender.services.serving import browse
from tests.audience import PER_THEME, theme_of


def new_items(count, **fields):
    return [
        {"item_id": f"fresh-{number}", "title": f"Anchor and keel n{number}", "channel": "shopping"}
        | {"categories": ["Sailing"]}
        | fields
        for number in range(count)
    ]


@pytest.mark.parametrize("way", ["hide", "delete", "expire", "run out"])
def test_an_item_that_is_withdrawn_is_in_no_list(site, way, monkeypatch):
    first = site.get(user_id="fan-0", limit=3)
    gone = site.ids(user_id="fan-0", limit=3, cursor=first["next_cursor"])[0]
    if way == "delete":
        Item.objects.filter(external_id=gone).delete()
    elif way == "run out":
        site.post("items", {"item_id": gone, "expires_at": (later := time.time() + 3600)})
        assert gone in site.ids(user_id="fan-0")
        monkeypatch.setattr(time, "time", lambda: later + 1)
    else:
        site.post("items", {"item_id": gone} | ({"hidden": True} if way == "hide" else {"expires_at": "2020-01-01"}))
    paged = site.ids(user_id="fan-0", limit=3, cursor=first["next_cursor"])
    assert len(paged) == 3
    assert gone not in paged
    for order in ("personal", "trending", "newest", "top_rated"):
        assert gone not in site.ids(limit=200, order=order)
    assert gone not in site.ids("similar", item_id="garden-39", limit=200) + site.ids("search", q="garden", limit=200)
    assert site.rank([gone, "space-1"]) == ["space-1"]


def test_paging_with_events_in_between_gives_full_pages_and_no_item_twice(site):
    shown, cursor = [], ""
    for turn in range(10):
        page = site.get(user_id="new", cursor=cursor)
        assert len(page["results"]) == 10
        shown += [result["item_id"] for result in page["results"]]
        cursor = page["next_cursor"]
        site.act("new", "favorite", shown[-1], f"cooking-{turn}")
    assert len(set(shown)) == 100


@pytest.mark.parametrize("order", ["personal", "trending", "newest"])
def test_the_last_page_has_no_cursor(site, order):
    first = site.get(channel="novels", limit=50, order=order)
    last = site.get(channel="novels", limit=50, order=order, cursor=first["next_cursor"])
    assert (len(last["results"]), last["next_cursor"]) == (30, None)


def test_several_categories_filter_and_the_list_still_fills(site):
    themes = site.themes(user_id="fan-0", category=["space", "Cooking"], limit=60)
    assert len(themes) == 60
    assert set(themes) == {"space", "cooking"}
    assert site.ids(category="no such thing") == []


def test_someone_who_has_seen_nearly_everything_gets_the_rest(site):
    everything = site.ids(limit=200)
    site.act("new", "view", *everything[:-4])
    assert len(everything) == 4 * PER_THEME
    assert sorted(site.ids(user_id="new")) == sorted(everything[-4:])


def test_a_new_user_and_a_new_item_take_part_at_once(site):
    site.post("items", *new_items(1))
    site.act("new", "favorite", "fresh-0")
    assert site.themes(user_id="new") == ["sailing"] * 10
    assert "fresh-0" in site.ids(user_id="fan-1")


def test_new_items_get_a_small_share_spread_among_them(site):
    site.post("items", *new_items(30))
    lists = [[item for item in site.ids(user_id=f"fan-{fan}") if theme_of(item) == "fresh"] for fan in range(1, 24, 4)]
    assert all(1 <= len(fresh) <= 2 for fresh in lists)
    assert len({item for fresh in lists for item in fresh}) >= 3


def test_an_item_with_no_events_has_a_labelled_list_from_its_text(site):
    site.post("items", *new_items(1))
    results = site.results("similar", item_id="fresh-0")
    assert [theme_of(result["item_id"]) for result in results] == ["sailing"] * 10
    assert {result["reason"]["text"] for result in results} == {"Described like “Anchor and keel n0”"}


def test_similar_items_share_an_audience(site):
    results = site.results("similar", item_id="space-0")
    assert [theme_of(result["item_id"]) for result in results] == ["space"] * 10
    assert "space-0" not in [result["item_id"] for result in results]
    assert all(result["reason"]["item_ids"] == ["space-0"] for result in results)


def test_changed_text_counts_at_once(site):
    site.post("items", *new_items(1))
    site.post("items", {"item_id": "fresh-0", "title": "Comet orbit", "categories": ["Space"]})
    assert set(site.themes("similar", item_id="fresh-0")) == {"space"}
    assert site.ids("search", q="n0") == []


def test_trends_follow_new_events(site):
    site.post("events", *({"user_id": f"passer-{n}", "item_id": "cooking-39", "kind": "purchase"} for n in range(40)))
    top = site.results(order="trending")[0]
    assert (top["item_id"], top["reason"]["kind"]) == ("cooking-39", "trending")
    assert "cooking-39" in site.ids()


def test_one_person_cannot_make_a_trend(site):
    for _ in range(30):
        site.act("keen", "purchase", "cooking-39")
        site.act("keen", "favorite", "cooking-39")
        assert site.ids(order="trending")[0] != "cooking-39"
        Event.objects.filter(profile__external_id="keen").delete()


def test_news_fades_and_expires_and_other_channels_do_not(site):
    def dated(channel):
        return [
            {"item_id": f"{channel}-{days}", "title": f"Story {channel}{days}", "channel": channel}
            | {"published_at": time.time() - days * 86_400}
            for days in (45, 0, 9)
        ]

    site.post("items", *dated("news"), *dated("websites"))
    site.post("events", *({"user_id": f"reader-{n}", "item_id": "news-9"} for n in range(2)))
    site.post("events", {"user_id": "reader-3", "item_id": "news-0"})
    assert site.ids(channel="news") == ["news-0", "news-9"]
    assert site.ids(channel="websites", order="newest") == ["websites-0", "websites-9", "websites-45"]
    assert [channel["items"] for channel in browse.channels()] == [80, 3, 2, 80]


def test_one_creator_does_not_flood_a_list(site):
    site.post("items", *({"item_id": f"garden-{number}", "creator": "Prolific Press"} for number in range(25)))
    results = site.results(user_id="fan-0")
    assert [result["creator"] for result in results].count("Prolific Press") == 4
    assert {theme_of(result["item_id"]) for result in results} == {"garden"}


def test_near_duplicates_do_not_flood_a_list(site):
    copy = {"title": "Rose spade", "description": "About the rose and the spade."}
    site.post("items", *({"item_id": f"garden-{number}"} | copy for number in range(15)))
    site.act("new", "favorite", "garden-16", "garden-17", "garden-18")
    assert [result["title"] for result in site.results(user_id="new")].count("Rose spade") <= 2


def test_top_rated_needs_more_than_one_enthusiast(site):
    site.post("items", *new_items(2))
    site.act("one", "rating", "fresh-0", value=5)
    site.post("events", *({"user_id": f"critic-{n}", "item_id": "fresh-1", "value": 5 - n % 8 // 7} for n in range(40)))
    top = site.results(order="top_rated")[0]
    assert (top["item_id"], top["reason"]["text"]) == ("fresh-1", "Rated 4.9 on average")


def test_a_stranger_sees_more_than_the_busiest_channel(site):
    rush = [{"user_id": f"passer-{n}", "item_id": f"space-{2 * (n % 10)}", "kind": "cart"} for n in range(80)]
    site.post("events", *rush)
    assert {result["channel"] for result in site.results(limit=7)} == {"novels", "shopping"}
