from collections import Counter

import numpy as np
import pytest

from admin_panel.services.analytics import naming
from recommender.models import Event, Item
from recommender.services.records import store
from recommender.services.serving import live
from tests import audience


@pytest.mark.parametrize(("name", "field"), [("segments", "profile"), ("groups", "item")])
def test_sizes_and_activity_equal_a_direct_count(trained, analyst, name, field):
    now = live.current()
    keys, labels = (now.user_keys, now.model.sources.learned["segment"].labels)
    if name == "groups":
        keys, labels = now.stock.keys, now.model.sources.groups
    group_of = {key: label for key, label in zip(keys.tolist(), labels.tolist(), strict=True) if label >= 0}
    acted = list(Event.objects.filter(item__channel="novels").values_list(field, flat=True))
    sizes, active, events = (Counter(map(group_of.get, found)) for found in (group_of, set(acted), acted))
    rows = analyst.figure("segments", name, channel="novels")
    assert sorted(row[1:4] for row in rows) == sorted([sizes[group], active[group], events[group]] for group in sizes)


def test_segments_are_named_apart_and_by_their_theme(trained, analyst):
    segments = analyst.read("analytics/segments/")["figures"]["segments"]
    names = [row[0] for row in segments["rows"]]
    assert len(set(names)) == len(names)
    assert {theme.title() for theme in audience.THEMES} <= set(names)
    places, dots = np.array([row[5:] for row in segments["rows"]]), np.array(segments["dots"])
    assert (np.linalg.norm(dots[:, None, :2] - places, axis=2).argmin(axis=1) == dots[:, 2]).mean() > 0.8


def test_without_categories_a_group_is_named_by_the_words_of_its_titles(db):
    titles = ["Red Lantern", "Red Tin Lantern", "Red Jumbo Bag", "Red Lunch Bag"]
    store("items", [{"item_id": title, "title": title, "channel": "shopping"} for title in titles])
    keys = list(Item.objects.order_by("pk").values_list("pk", flat=True))
    assert [name for name, _ in naming.describe(np.array([[1.0, 1, 0, 0], [0, 0, 1, 1]]), keys)] == ["Lantern", "Bag"]


def test_topics_share_out_the_events(trained, analyst):
    now = live.current()
    match = now.model.sources.background.topics
    items = now.stock.indices(np.array(Event.objects.values_list("item", flat=True)))
    totals = match.topics.items[items].sum(axis=0)
    shares = [row[2] for row in analyst.figure("segments", "topics")]
    assert len(shares) > 1
    assert shares == pytest.approx(sorted(totals / totals.sum(), reverse=True), abs=1e-4)
