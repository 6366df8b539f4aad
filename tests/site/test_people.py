from accounts.models import Account
from recommender.models import Profile, State
from recommender.services.records import store


def texts(browser, **query):
    return [review["text"] for review in browser.read("reviews/", **query)["results"]]


def rating(user_id, item_id, value, **more):
    return {"user_id": user_id, "item_id": item_id, "value": value} | more


def test_an_items_spread_counts_each_persons_latest_rating(visitor):
    store("events", [rating("u1", "a", 1), rating("u1", "a", 5), rating("u2", "a", 3.6), rating("u3", "a", 0.5)])
    ratings = visitor.read("item/", item_id="a")["ratings"]
    assert ratings["halves"] == [1, 0, 0, 0, 0, 0, 1, 0, 0, 1]
    assert (ratings["count"], round(ratings["average"], 3)) == (3, 3.033)
    assert visitor.read("item/", item_id="b")["ratings"]["average"] is None


def test_reviews_come_newest_first_with_undated_ones_last(visitor):
    events = [
        rating("u1", "a", 4, text="undated"),
        rating("u2", "a", 4, text="new", timestamp="2021-01-01"),
        rating("u2", "a", 1, text="replaced", timestamp="2019-01-01"),
        rating("u3", "a", 4, text="old", timestamp="2020-01-01"),
        rating("u4", "a", 4),
    ]
    store("events", events, live=False)
    assert texts(visitor, item_id="a") == texts(visitor) == ["new", "old", "undated"]
    assert texts(visitor, item_id="a", limit=1, offset=1) == ["old"]


def test_a_page_of_reviews_takes_a_fixed_number_of_queries(visitor, django_assert_max_num_queries):
    store("events", [rating(f"u{n}", "abc"[n % 3], 4, text="Fine.") for n in range(30)])
    with django_assert_max_num_queries(4):
        assert len(texts(visitor, limit=30)) == 30


def test_others_see_ratings_and_reviews_and_nothing_private(owner, outsider):
    details = {"name": "Ada", "bio": "", "email": "owner@example.com", "age": 36, "gender": "f", "occupation": "Pilot"}
    owner.send("put", "account/", details)
    owner.mark("a", rating=4, review="Salty.")
    owner.mark("b", rating=2)
    owner.mark("c", favorite=True, cart=True)
    owner.do("views/", item_id="d")
    key = owner.member["id"]

    page = {"id": key, "name": "Ada", "bio": "", "ratings": 2, "reviews": 1, "followers": 0}
    assert outsider.read(f"people/{key}/") == page
    assert texts(outsider, person=key) == ["Salty."]
    rated = outsider.read("reviews/", person=key, bare_ratings=True)["results"]
    assert [(row["item"]["item_id"], row["person"]) for row in rated] == [
        (one, {"id": key, "name": "Ada"}) for one in "ba"
    ]


def test_an_imported_users_id_is_never_shown(owner):
    store("events", [rating("someone@example.com", "a", 4, text="Imported.")])
    person = owner.read("reviews/")["results"][0]["person"]
    owner.send("put", f"following/{person['id']}/")
    assert person["name"] == f"Reviewer {person['id']}"
    for path in ("reviews/", f"people/{person['id']}/", "following/", "download/"):
        shown = owner.get(path).content.decode()
        assert person["name"] in shown and "someone@" not in shown
    State.objects.update(sample=True)
    assert owner.read("following/")[0]["name"].startswith("Simulated user")


def test_visitors_and_imported_users_with_no_review_have_no_page(owner, visitor):
    visitor.mark("a", rating=4)
    store("events", [rating("quiet", "a", 4)])
    for key in [*Profile.objects.filter(account=None).values_list("pk", flat=True), 10**30]:
        assert owner.get(f"people/{key}/").status_code == 404
        assert owner.get("reviews/", person=key, bare_ratings=True).status_code == 404
        assert owner.send("put", f"following/{key}/").status_code == 404


def test_following_brings_a_persons_reviews_until_it_stops(owner, outsider, visitor):
    outsider.mark("a", rating=5, review="Followed.")
    store("events", [rating("u1", "a", 4, text="Not followed.")])
    key = outsider.member["id"]
    for _ in range(2):
        assert owner.send("put", f"following/{key}/").status_code == 204
    assert texts(owner, followed=True) == ["Followed."]
    assert texts(outsider, followed=True) == texts(visitor, followed=True) == []
    assert owner.read(f"people/{key}/")["followers"] == 1
    owner.send("delete", f"following/{key}/")
    assert texts(owner, followed=True) == owner.read("following/") == []


def test_nobody_follows_themselves(owner):
    assert owner.send("put", f"following/{owner.member['id']}/").status_code == 400


def test_a_deactivated_members_page_and_reviews_are_withdrawn(owner, visitor):
    owner.mark("a", rating=1, review="Spam.")
    key = owner.member["id"]
    Account.objects.update(is_active=False)
    assert texts(visitor, item_id="a") == []
    assert visitor.get(f"people/{key}/").status_code == 404
