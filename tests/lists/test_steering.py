"""Rules and experiments, as the lists obey them."""

from datetime import timedelta

from django.utils import timezone

from recommender.models import Enrolment, Event, Experiment, Impression, Item, ModelVersion, Profile, Rule
from recommender.services.serving import exposure, steering


def rule(action, item_id=None, **fields):
    Rule.objects.create(action=action, item=item_id and Item.objects.get(external_id=item_id), **fields)
    steering.publish()


def experiment(*arms):
    Experiment.objects.create(name="Trial", arms=arms, planned_users=10, salt="pepper")
    steering.publish()
    fans = [f"fan-{number}" for number in range(0, 24, 2)]
    return [[fan for fan in fans if steering.assign("pepper", fan) == side] for side in (0, 1)]


def test_a_pin_leads_the_first_page_alone_and_says_so(site):
    rule("pin", "space-39")
    rule("pin", category="Cooking")
    first = site.get(user_id="fan-0")
    assert [result["item_id"].split("-")[0] for result in first["results"]] == ["space", "cooking"] + ["garden"] * 8
    assert first["results"][0]["reason"]["kind"] == "promoted"
    assert site.themes(user_id="fan-0", cursor=first["next_cursor"], limit=3) == ["garden"] * 3
    assert site.ids(user_id="fan-0", limit=1) == ["space-39"]


def test_a_block_holds_in_every_list(site):
    rule("block", category="garden")
    assert "garden" not in site.themes(user_id="fan-0", limit=200) + site.themes(order="newest", limit=200)
    assert site.ids("search", q="garden") == site.rank(["garden-1"]) == []


def test_a_boost_raises_and_a_burial_lowers(site):
    before = site.ids(user_id="fan-0", limit=200)
    rule("boost", before[15])
    rule("bury", before[0])
    after = site.ids(user_id="fan-0", limit=200)
    assert after.index(before[15]) < 5
    assert after.index(before[0]) > 15


def test_a_rule_holds_between_its_dates_alone(site):
    rule("block", channel="novels", starts_at=timezone.now() + timedelta(days=1))
    rule("block", channel="shopping", ends_at=timezone.now() - timedelta(days=1))
    assert len(site.ids(limit=200)) == 160


def test_each_arm_gets_its_own_setting_and_its_users_are_enrolled(site):
    personal, baseline = experiment({}, {"baseline": True})
    assert len(set(site.themes(user_id=personal[0]))) == 1
    assert len(set(site.themes(user_id=baseline[0]))) > 1
    site.ids(user_id=baseline[0])
    exposure.flush()
    assert set(Enrolment.objects.values_list("profile__external_id", "arm")) == {(personal[0], 0), (baseline[0], 1)}


def test_an_arm_can_serve_an_earlier_model(site):
    earlier = ModelVersion.objects.get()
    old, new = experiment({"model": earlier.pk}, {})
    Event.objects.filter(kind=Event.Kind.RATING).delete()
    site.train()
    assert [site.results(user_id=side[0])[0]["predicted_rating"] is None for side in (old, new)] == [False, True]


def test_served_lists_and_failed_searches_are_logged_but_not_for_the_erased(site):
    served = site.get(user_id="fan-0", placement="basket", limit=3)
    site.get("search", q="zeppelin")
    site.get(user_id="fan-1")
    Profile.objects.filter(external_id="fan-1").delete()
    exposure.flush()
    first, second = Impression.objects.order_by("pk")
    assert (first.recommendation_id, first.placement, len(first.items)) == (served["recommendation_id"], "basket", 3)
    assert (second.placement, second.missed_search) == ("search", "zeppelin")
