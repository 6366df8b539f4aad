from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta, timezone
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.sample import catalogue
from recommender.sample.audience import simulate
from recommender.sample.reviews import Reviewer

NOW = datetime(2026, 3, 14, 15, 9, 26, tzinfo=UTC)
ITEMS = catalogue.items(NOW)
BY_ID = {item["item_id"]: item for item in ITEMS}
parse = datetime.fromisoformat


@pytest.fixture(scope="module")
def audience():
    return simulate(ITEMS, NOW)


@pytest.fixture(scope="module")
def interests(audience):
    return {user["user_id"]: set(user["interests"]) for user in audience.users if "interests" in user}


def test_ids_are_unique(audience):
    assert len(BY_ID) == len(ITEMS)
    assert len({user["user_id"] for user in audience.users}) == len(audience.users)
    assert len({event["event_id"] for event in audience.events}) == len(audience.events)


@pytest.mark.parametrize(
    ("channel", "fields"),
    [
        ("shopping", {"creator", "price"}),
        ("websites", {"url"}),
        ("news", {"creator", "published_at"}),
        ("novels", {"creator", "url"}),
    ],
)
def test_each_channel_has_what_its_cards_show(channel, fields):
    items = [item for item in ITEMS if item["channel"] == channel]
    assert len(items) >= 120
    for item in items:
        assert item.keys() - {"year"} == {"item_id", "title", "channel", "description", "categories"} | fields
        assert 1 <= len(item["categories"]) <= 3


def test_the_seed_decides_the_audience(audience):
    assert simulate(ITEMS, NOW) == audience
    assert simulate(ITEMS, NOW, seed=1).events != audience.events


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)), st.integers(-12, 12), st.integers(0, 1000))
def test_nothing_happens_before_publication_or_after_now(clock, offset, seed):
    now = clock.replace(tzinfo=timezone(timedelta(hours=offset)))
    items = catalogue.items(now)
    published = {item["item_id"]: parse(item["published_at"]) for item in items if "published_at" in item}
    assert all(now - timedelta(days=12) <= time < now for time in published.values())
    for event in simulate(items, now, seed).events:
        assert published.get(event["item_id"], now - timedelta(days=90)) <= parse(event["timestamp"]) <= now


def test_news_is_mostly_read_while_fresh(audience):
    ages = [
        parse(event["timestamp"]) - parse(BY_ID[event["item_id"]]["published_at"])
        for event in audience.events
        if BY_ID[event["item_id"]]["channel"] == "news"
    ]
    assert median(ages) < timedelta(days=1.5)


def test_evenings_are_busier_than_nights(audience):
    hours = Counter(parse(event["timestamp"]).hour for event in audience.events)
    assert hours[20] > 5 * hours[3]


def test_actions_follow_the_funnel(audience):
    done = defaultdict(set)
    for event in audience.events:
        kind, before = event["kind"], done[event["user_id"], event["item_id"]]
        assert kind == "view" or "view" in before
        if BY_ID[event["item_id"]]["channel"] == "shopping":
            assert kind != "purchase" or "cart" in before
            assert kind != "rating" or "purchase" in before
        else:
            assert kind not in {"cart", "purchase"}
        before.add(kind)


def test_people_view_and_rate_up_what_interests_them(audience, interests):
    def suits(user_id, item):
        return not interests[user_id].isdisjoint(item["categories"])

    # Interests name the categories that the other three channels share; novels have genres instead.
    items = {item["item_id"]: item for item in ITEMS if item["channel"] != "novels"}
    events = [event for event in audience.events if event["user_id"] in interests and event["item_id"] in items]
    by_chance = mean(suits(user_id, item) for user_id in interests for item in items.values())
    assert mean(suits(event["user_id"], BY_ID[event["item_id"]]) for event in events) > 2 * by_chance

    stars = defaultdict(list)
    for event in events:
        if event["kind"] == "rating":
            stars[suits(event["user_id"], BY_ID[event["item_id"]])].append(event["value"])
    assert mean(stars[True]) > mean(stars[False]) + 0.2


def test_people_mostly_follow_others_who_share_an_interest(audience, interests):
    pairs = [(follow["user_id"], follow["followee_id"]) for follow in audience.follows]
    assert len(set(pairs)) == len(pairs)
    assert all(user != followee for user, followee in pairs)
    assert mean(bool(interests[a] & interests[b]) for a, b in pairs if a in interests and b in interests) > 0.6


def test_every_item_can_be_reviewed_and_praise_never_reads_like_blame():
    reviewer = Reviewer(seed=0)

    def sentences(stars):
        return {part for item in ITEMS for part in reviewer.review(item, stars).rstrip(".").split(". ")}

    assert (sentences(5) | sentences(4)).isdisjoint(sentences(3) | sentences(0.5))


def test_reviews_are_many_and_varied(audience):
    reviews = [event["text"] for event in audience.events if "text" in event]
    assert len(reviews) > 1000
    assert len(set(reviews)) > 0.8 * len(reviews)
