import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recommender.models import Event, Profile
from recommender.services.records import store
from tests.site.browsers import fault

CHANGES = st.one_of(
    st.fixed_dictionaries({}, optional=dict.fromkeys(["favorite", "cart", "dislike"], st.booleans())),
    st.fixed_dictionaries({"rating": st.sampled_from([None, 0.5, 3, 5])}),
    st.fixed_dictionaries({"rating": st.just(4), "review": st.sampled_from(["", "Good.", "好 <b>"])}),
)


def stored():
    return sorted(Event.objects.values_list("kind", "micros", "value", "text", "recommendation_id"))


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(CHANGES | st.just("forget"), max_size=6))
def test_undoing_any_changes_in_turn_restores_the_very_same_events(owner, changes):
    with transaction.atomic():
        owner.do("views/", item_id="a", recommendation_id="r1")
        past = []
        for change in changes:
            before = stored()
            token = owner.do("forget/", item_id="a")["undo"] if change == "forget" else owner.mark("a", **change)
            past.append((token, before))
        for token, before in reversed(past):
            owner.do("undo/", undo=token)
            owner.do("undo/", undo=token)
            assert stored() == before
        transaction.set_rollback(True)


def test_an_undo_is_for_its_own_viewer_alone(owner, outsider):
    owner.mark("a", rating=4, review="Mine.")
    assert outsider.post("undo/", undo=owner.do("forget/", item_id="a")["undo"]).status_code == 400
    assert not Event.objects.exists()


def test_a_mark_is_one_event_that_names_the_list_which_led_to_it(visitor):
    for _ in range(2):
        visitor.mark("a", cart=True, recommendation_id="r1")
    assert list(Event.objects.values_list("kind", "recommendation_id")) == [(Event.Kind.CART, "r1")]
    visitor.mark("a", cart=False)
    assert not Event.objects.exists()


def test_new_stars_keep_the_review_and_a_deleted_review_is_really_gone(owner):
    owner.mark("a", rating=4, review="First thoughts.")
    owner.mark("a", rating=2.5)
    assert owner.marks == {"a": {"rating": 2.5, "review": "First thoughts."}}
    owner.mark("a", review="")
    assert list(Event.objects.values_list("value", "text")) == [(2.5, "")]


def test_removing_a_rating_removes_those_it_superseded(owner):
    user_id = Profile.objects.get().external_id
    store("events", [{"user_id": user_id, "item_id": "a", "value": value} for value in (1, 2, 3)])
    assert owner.marks == {"a": {"rating": 3}}
    owner.mark("a", rating=None)
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"rating": 3.2}, "rating"),
        ({"rating": 0}, "rating"),
        ({"rating": "NaN"}, "rating"),
        ({"rating": None, "review": "No stars."}, "rating"),
        ({"review": "x" * 5001}, "review"),
        ({"review": "a\0b"}, "review"),
        ({"favorite": "perhaps"}, "favorite"),
    ],
)
def test_a_bad_mark_names_its_field_and_changes_nothing(owner, change, field):
    owner.mark("a", rating=4, review="Kept.")
    assert fault(owner.post("marks/", item_id="a", cart=True, **change)) == field
    assert owner.marks == {"a": {"rating": 4, "review": "Kept."}}


def test_a_visitor_may_rate_but_not_review(visitor):
    assert visitor.post("marks/", item_id="a", rating=4, review="Anonymous.").status_code == 401
    visitor.mark("a", rating=4)
    assert visitor.marks == {"a": {"rating": 4}}


def test_reloading_is_not_another_view_but_arriving_from_another_list_is(visitor):
    for source in ("r1", "r1", "", "r2"):
        visitor.do("views/", item_id="a", recommendation_id=source)
    assert [event[-1] for event in stored()] == ["r1", "r2"]
    Event.objects.update(micros=1)
    visitor.do("views/", item_id="a")
    assert Event.objects.count() == 3


@pytest.mark.parametrize("item_id", ["007", "a/b", "a+b&c", "书 1", " padded ", "https://example.com/?a=1#b", ".."])
def test_any_id_comes_back_unchanged(visitor, item_id):
    store("items", [{"item_id": item_id, "title": "Odd", "channel": "news"}])
    visitor.mark(item_id, favorite=True)
    assert visitor.read("item/", item_id=item_id)["item"]["item_id"] == item_id
    assert visitor.shelf("favorites", item_id=item_id) == list(visitor.marks) == [item_id]


def test_hidden_and_untitled_items_are_nowhere_on_the_site(owner):
    owner.mark("a", rating=4, review="Hidden soon.")
    store("items", [{"item_id": "a", "title": "Title a", "channel": "novels", "hidden": True}])
    store("events", [{"user_id": Profile.objects.get().external_id, "item_id": "bare", "value": 5, "text": "Bare."}])
    for item_id in ("a", "bare"):
        assert owner.get("item/", item_id=item_id).status_code == 404
        assert owner.get("reviews/", item_id=item_id).status_code == 404
        assert owner.post("views/", item_id=item_id).status_code == 404
    assert (owner.marks, owner.shelf("history"), owner.read("reviews/")["results"]) == ({}, [], [])


def test_shelves_hold_each_item_once_latest_first_and_page(visitor):
    visitor.mark("a", favorite=True, rating=5)
    visitor.mark("b", rating=2, cart=True)
    visitor.mark("c", dislike=True)
    visitor.mark("d", rating=4)
    visitor.do("views/", item_id="a")
    shelves = {"history": "adcb", "ratings": "dba", "favorites": "a", "cart": "b", "dislikes": "c", "liked": "da"}
    assert {name: "".join(visitor.shelf(name)) for name in shelves} == shelves
    assert visitor.read("shelf/", shelf="history", limit=3)["next_offset"] == 3
    assert visitor.read("shelf/", shelf="history", limit=2, offset=2)["next_offset"] is None
    assert visitor.shelf("history", offset=3) == ["b"]


def test_taste_follows_likes_and_its_dials_steer_the_next_list(visitor):
    visitor.mark("a", favorite=True)
    assert visitor.read("taste/")["categories"] == [{"name": "Sea", "share": 1}]
    visitor.do("taste/", dials={"Sea": -1})
    visitor.do("taste/", dials={"Land": 1}, novelty=0)
    assert visitor.read("/api/v1/recommendations/")["results"][0]["categories"] == ["Land"]
    visitor.do("taste/", dials={"Sea": 0})
    taste = visitor.read("taste/")
    assert (taste["dials"], taste["novelty"]) == ({"Land": 1}, 0)


@pytest.mark.parametrize(
    "change",
    [
        {"novelty": 2},
        {"novelty": "NaN"},
        {"dials": {"Sea": "NaN"}},
        {"dials": {"x" * 201: 1}},
        {"dials": {f"d{n}": 1 for n in range(201)}},
        {"interests": ["x"] * 101},
    ],
)
def test_tuning_past_a_limit_is_refused(owner, change):
    before = owner.read("taste/")
    assert owner.post("taste/", **change).status_code == 400
    assert owner.read("taste/") == before
