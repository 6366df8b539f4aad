"""Lists follow what people do and say."""

from collections import Counter

import pytest

from recommender.models import Event, Profile
from recommender.services.serving import taste
from tests.audience import theme_of


def mean_place(ids, theme):
    places = [place for place, item in enumerate(ids) if theme_of(item) == theme]
    return sum(places) / len(places)


def test_three_likes_make_the_next_list(site):
    site.act("new", "favorite", "sailing-3", "sailing-9", "sailing-20")
    assert site.themes(user_id="new") == ["sailing"] * 10


def test_one_click_changes_the_next_list(site):
    site.act("new", "view", "space-2")
    assert site.themes(user_id="new").count("space") >= 8 > site.themes().count("space")


def test_opposite_tastes_share_little(site):
    assert len(set(site.ids(user_id="fan-0")) & set(site.ids(user_id="fan-1"))) < 3


def test_interests_alone_give_a_full_matching_list(site):
    site.post("users", {"user_id": "new", "interests": ["cooking"]})
    results = site.results(user_id="new")
    assert [theme_of(result["item_id"]) for result in results] == ["cooking"] * 10
    assert {result["reason"]["text"] for result in results} == {"Matches your interest in cooking"}


def test_an_interest_may_be_any_word(site):
    site.post("users", {"user_id": "new", "interests": ["Telescope"]})
    assert all("telescope" in (one["title"] + one["description"]).lower() for one in site.results(user_id="new"))


def test_attributes_give_a_first_list(site):
    site.post("users", {"user_id": "new", "occupation": "Skipper"})
    assert Counter(site.themes(user_id="new")).most_common(1)[0][0] == "sailing"


def test_follows_give_a_first_list(site):
    site.post("follows", *({"user_id": "new", "followee_id": f"fan-{fan}"} for fan in (2, 6, 10)))
    results = site.results(user_id="new")
    assert sum(theme_of(result["item_id"]) == "cooking" for result in results) >= 7
    assert "follows" in {result["reason"]["kind"] for result in results}


def test_taste_in_one_channel_informs_another(site):
    site.act("new", "purchase", "garden-1", "garden-3", "garden-5")
    results = site.results(user_id="new", channel="novels")
    assert {(result["channel"], theme_of(result["item_id"])) for result in results} == {("novels", "garden")}


@pytest.mark.parametrize("purchase_first", [True, False])
def test_a_purchase_outweighs_a_view(site, purchase_first):
    for kind, item in [("purchase", "garden-4"), ("view", "space-4")][:: 1 if purchase_first else -1]:
        site.act("new", kind, item)
    ids = site.ids(user_id="new", limit=160)
    assert theme_of(ids[0]) == "garden"
    assert mean_place(ids, "garden") < mean_place(ids, "space") < mean_place(ids, "cooking")


@pytest.mark.parametrize("verdict", [{"kind": "dislike"}, {"kind": "rating", "value": 1}])
@pytest.mark.parametrize("likes", [[], ["garden-2", "space-2"]], ids=["first act", "with a history"])
def test_a_dislike_lowers_similar_items_until_it_is_undone(site, verdict, likes):
    if likes:
        site.act("new", "favorite", *likes)
    before = site.ids(user_id="new", limit=160)
    site.post("events", {"user_id": "new", "item_id": "space-1", **verdict})
    assert mean_place(site.ids(user_id="new", limit=160), "space") > mean_place(before, "space") + 5
    Event.objects.filter(profile__external_id="new", item__external_id="space-1").delete()
    assert site.ids(user_id="new", limit=160) == before


def test_the_latest_rating_stands_and_a_resent_batch_counts_once(site):
    low = {"user_id": "new", "item_id": "space-1", "value": 1, "event_id": "first"}
    site.post("events", low)
    site.post("events", low | {"value": 5, "event_id": "second"})
    after = site.results(user_id="new")
    site.post("events", low, low | {"value": 5, "event_id": "second"})
    assert [theme_of(result["item_id"]) for result in after] == ["space"] * 10
    assert [(one["item_id"], one["score"]) for one in site.results(user_id="new")] == [
        (one["item_id"], one["score"]) for one in after
    ]


def test_items_acted_on_are_left_out_unless_asked_for(site):
    site.act("new", "view", "garden-0")
    assert "garden-0" not in site.ids(user_id="new", limit=160)
    assert "garden-0" in site.ids(user_id="new", limit=160, include_seen="true")


def test_novelty_moves_from_the_popular_to_the_obscure(site):
    audience = Counter(Event.objects.values_list("item__external_id", flat=True))
    safe, usual, bold = (sum(map(audience.get, site.ids(user_id="fan-0", novelty=n), [0] * 10)) for n in (0, 0.3, 1))
    assert safe >= usual > bold


def test_dials_turn_a_category_up_and_down(site):
    site.act("new", "favorite", "garden-2", "space-2")
    Profile.objects.filter(external_id="new").update(dials={"Space": -1})
    assert "space" not in site.themes(user_id="new")
    Profile.objects.filter(external_id="new").update(dials={"Space": 1})
    assert site.themes(user_id="new") == ["space"] * 10


def test_taste_is_told_as_shares_of_categories(site):
    site.act("new", "favorite", "garden-2", "garden-3", "garden-4", "space-2")
    shares = taste.shares("new")
    assert shares["categories"] == [{"name": "Garden", "share": 0.75}, {"name": "Space", "share": 0.25}]
    assert shares["topics"]


def test_results_carry_a_predicted_rating_that_follows_new_ratings(site):
    def predicted():
        return site.results("search", q="ga7", user_id="new")[0]["predicted_rating"]

    before = predicted()
    site.act("new", "rating", *(f"garden-{number}" for number in range(10, 30)), value=1)
    assert 0.5 <= predicted() < before <= 5
