import json
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db.models import F

from accounts import setup
from accounts.models import Account
from recommender.models import Event, Follow, Profile
from recommender.services.records import store
from recommender.services.serving import exposure
from tests.site.browsers import PASSWORD, Browser, fault

NEW = "another quiet harbour"
DETAILS = {"name": "Ada L.", "bio": "Reads at sea.", "email": "owner@example.com", "age": 36, "gender": "f"}


def reset_token(name):
    output = StringIO()
    call_command("resetlink", name, stdout=output, stderr=StringIO())
    return output.getvalue().strip().rpartition("/")[2]


def test_a_username_is_the_same_in_any_letter_case(shop):
    assert Browser().register("Ada").member["name"] == "Ada"
    assert Browser().sign_in(" ADA ").status_code == 204
    assert fault(Browser().post("register/", username="aDa", password=PASSWORD)) == "username"


@pytest.mark.parametrize(
    ("field", "value"),
    [("password", "short"), ("password", "password123"), ("username", "a@example.com"), ("email", "no")],
)
def test_a_bad_registration_names_its_field_and_stores_nothing(visitor, field, value):
    assert fault(visitor.post("register/", **{"username": "ada", "password": PASSWORD, field: value})) == field
    assert not Account.objects.exists()


def test_registering_does_not_tell_whether_an_email_is_known(owner):
    assert Browser().register("ada", email="owner@example.com").member


def test_a_wrong_password_and_an_unknown_name_get_the_same_answers(owner):
    known, unknown = ([Browser().sign_in(name, "wrong") for _ in range(6)] for name in ("owner", "nobody"))
    assert [one.content for one in known] == [one.content for one in unknown]
    assert [one.status_code for one in known] == [400] * 4 + [429] * 2


def test_guessing_is_stopped_for_a_while_whatever_the_headers_and_letter_case(owner):
    stranger = Browser("203.0.113.9")
    for guess, name in enumerate(["owner", "Owner", "OWNER", "oWner", "owNer"]):
        stranger.send("post", "session/", {"username": name, "password": "x"}, HTTP_X_FORWARDED_FOR=f"192.0.2.{guess}")
    assert stranger.sign_in("owner").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=6))
    assert stranger.sign_in("owner").status_code == 204


def test_one_ipv6_network_shares_a_count(owner):
    for host in range(1, 6):
        Browser(f"2001:db8::{host}").sign_in("owner", "wrong")
    assert Browser("2001:db8::99").sign_in("owner").status_code == 429
    assert Browser("2001:db8:1::1").sign_in("owner").status_code == 204


def test_a_stranger_cannot_lock_the_owner_out_even_from_the_same_address(owner):
    owner.send("delete", "session/")
    for _ in range(6):
        Browser().sign_in("owner", "wrong")
    assert Browser("203.0.113.9").sign_in("owner").status_code == 204
    assert owner.sign_in("owner").status_code == 204
    assert Browser().sign_in("owner").status_code == 429


def test_signing_out_leaves_nothing_of_the_member_in_the_browser(owner):
    owner.mark("a", favorite=True)
    owner.send("delete", "session/")
    assert (owner.member, owner.marks) == (None, {})


def test_a_visitor_keeps_their_history_on_registering(visitor):
    visitor.mark("a", rating=4.5)
    visitor.do("taste/", interests=["Sea"])
    visitor.register("ada")
    elsewhere = Browser()
    elsewhere.sign_in("ada")
    assert elsewhere.marks == {"a": {"rating": 4.5}}
    assert elsewhere.read("taste/")["interests"] == ["Sea"]


def test_a_visitors_history_merges_into_the_account_on_signing_in(owner, visitor):
    owner.mark("a", rating=2, review="Too long.", favorite=True)
    owner.do("taste/", interests=["Sea"], dials={"Sea": 1}, novelty=0.9)
    visitor.mark("a", rating=3, favorite=True)
    visitor.mark("b", rating=1)
    visitor.do("views/", item_id="c", recommendation_id="r1")
    visitor.do("taste/", interests=["Land", "Sea"], dials={"Land": -1})
    owner.mark("b", rating=5)

    visitor.sign_in("owner")
    assert owner.marks == {"a": {"rating": 3, "review": "Too long.", "favorite": True}, "b": {"rating": 5}}
    profile = Profile.objects.get()
    assert profile.events.get(kind=Event.Kind.VIEW).recommendation_id == "r1"
    assert (profile.interests, profile.dials, profile.novelty) == (["Sea", "Land"], {"Sea": 1, "Land": -1}, 0.9)


def test_signing_in_as_someone_else_merges_nothing(owner, outsider):
    owner.mark("a", favorite=True)
    owner.sign_in("outsider")
    assert owner.marks == {}
    assert Event.objects.get().profile.account.username == "owner"


def test_details_are_saved_and_a_new_email_needs_the_password(owner):
    details = DETAILS | {"occupation": "Navigator"}
    assert owner.send("put", "account/", details).json() == details | {"username": "owner"}
    assert Profile.objects.get().age == 36
    moved = details | {"email": "ada@example.com"}
    assert fault(owner.send("put", "account/", moved)) == "password"
    assert (
        owner.send("put", "account/", moved | {"password": PASSWORD, "is_staff": True}).json()["email"]
        == moved["email"]
    )
    assert not owner.member["staff"]


def test_changing_the_password_needs_the_old_one_and_signs_other_browsers_out(owner):
    other = Browser()
    other.sign_in("owner")
    assert fault(owner.post("password/", password="wrong", new_password=NEW)) == "password"
    assert fault(owner.post("password/", password=PASSWORD, new_password="123")) == "new_password"
    owner.do("password/", password=PASSWORD, new_password=NEW)
    assert owner.member and not other.member
    assert other.sign_in("owner", NEW).status_code == 204


def test_a_reset_link_works_once_and_for_its_own_account(owner, outsider):
    token, browser = reset_token("Owner"), Browser()
    for wrong in (f"{Account.objects.get(username='outsider').pk}.{token.partition('.')[2]}", "x", "9" * 99 + ".x"):
        assert browser.post("password/reset/", token=wrong, new_password=NEW).status_code == 400
    browser.do("password/reset/", token=token, new_password=NEW)
    assert browser.member["name"] == "owner" and not owner.member
    assert Browser().post("password/reset/", token=token, new_password=PASSWORD).status_code == 400


def test_a_reset_link_expires(owner, settings):
    token, settings.PASSWORD_RESET_TIMEOUT = reset_token("owner"), -1
    assert Browser().post("password/reset/", token=token, new_password=NEW).status_code == 400


def test_without_mail_the_site_points_to_the_administrator(visitor):
    assert "administrator" in visitor.post("password/forgotten/", name_or_email="x").json()["error"]["message"]
    with pytest.raises(CommandError, match="No active account"):
        reset_token("x")


def test_the_first_administrators_link_works_once(owner):
    token = setup.first_admin_path().rpartition("/")[2]
    assert Browser().post("register/", username="eve", password=PASSWORD, setup_token=token + "x").status_code == 400
    admin = Browser().register("root", setup_token=token)
    assert admin.member["staff"] and not owner.member["staff"]
    assert setup.first_admin_path() is None
    assert Browser().post("register/", username="eve", password=PASSWORD, setup_token=token).status_code == 400
    assert "only administrator" in admin.post("erase/", password=PASSWORD).json()["error"]["message"]


def test_the_download_holds_all_of_ones_own_data_and_nobody_elses(owner, outsider):
    owner.mark("a", rating=4, review="Salty.")
    owner.do("views/", item_id="b")
    owner.send("put", f"following/{outsider.member['id']}/")
    outsider.mark("c", favorite=True)
    owner.read("/api/v1/search/", q="kraken")
    outsider.read("/api/v1/search/", q="leviathan")
    exposure.flush()
    store("items", [{"item_id": "b", "title": "Title b", "channel": "novels", "hidden": True}])

    response = owner.get("download/")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert [(one["title"], one["kind"], one["text"]) for one in data["events"]] == [
        ("Title a", "rating", "Salty."),
        ("Title b", "view", ""),
    ]
    assert (data["account"]["email"], data["following"][0]["name"]) == ("owner@example.com", "outsider")
    assert [one["missed_search"] for one in data["lists_shown"]] == ["kraken"]
    assert "password" not in json.dumps(data)


def test_deleting_an_account_needs_the_password_and_removes_all_that_it_did(owner, outsider):
    owner.mark("a", rating=4, review="Salty.")
    owner.send("put", f"following/{outsider.member['id']}/")
    outsider.send("put", f"following/{owner.member['id']}/")
    outsider.mark("b", favorite=True)
    assert fault(owner.post("erase/", password="wrong")) == "password"
    owner.do("erase/", password=PASSWORD)
    assert owner.member is None and not Follow.objects.exists()
    assert Event.objects.get().profile == Profile.objects.get() == Account.objects.get().profile


def test_a_visitor_can_erase_their_history(visitor):
    visitor.mark("a", favorite=True)
    visitor.do("erase/")
    assert not Profile.objects.exists() and not Event.objects.exists()
