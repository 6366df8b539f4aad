import pytest
from rest_framework.test import APIClient

from accounts.roles import Role
from admin_panel.models import AuditEntry
from recommender.models import Event, Impression, Lookalike, Profile
from recommender.services.serving import exposure
from tests.console.staff import Staff, listed, refusal
from tests.site.browsers import PASSWORD, Browser, fault


def key_of(user_id):
    return Profile.objects.get(external_id=user_id).pk


def test_an_added_member_signs_in_until_deactivated(admin):
    key = admin.do("users/", username="Robin", password=PASSWORD, role="editor", age=30)["key"]
    robin = Browser()
    robin.sign_in("robin")
    assert robin.read("/api/v1/console/role/") == {"role": "editor"}
    admin.change("patch", f"users/{key}/", active=False)
    assert robin.member is None
    assert robin.sign_in("robin").status_code == 400
    assert admin.rows("users/", "key", kind="deactivated") == [key]
    again = admin.change("patch", f"users/{key}/", active=True)
    assert (again["account"]["role"], again["age"]) == ("editor", 30)


def test_a_change_of_role_holds_from_the_next_request(admin, editor):
    admin.change("patch", f"users/{editor.key}/", role="analyst")
    assert [editor.get(path).status_code for path in ("items/", "models/")] == [403, 200]
    admin.change("patch", f"users/{editor.key}/", role=None)
    assert editor.get("role/").status_code == 403


def test_bad_users_are_refused_whole(site, admin):
    count = Profile.objects.count()
    assert fault(admin.post("users/", username="new", password="123")) == "password"
    assert fault(admin.post("users/", username="Administrator", password=PASSWORD)) == "username"
    assert fault(admin.post("users/", username="new", password=PASSWORD, age=900)) == "age"
    assert fault(admin.post("users/", user_id="fan-1")) == "user_id"
    assert "no account" in refusal(admin.post("users/", user_id="new", role="editor"))
    assert Profile.objects.count() == count


@pytest.mark.parametrize(
    ("method", "body"), [("patch", {"role": "editor"}), ("patch", {"active": False}), ("delete", None)]
)
def test_the_last_administrator_cannot_be_removed(admin, method, body):
    assert "only administrator" in refusal(admin.send(method, f"users/{admin.key}/", body))
    assert not AuditEntry.objects.exists()
    second = Staff(Role.ADMINISTRATOR, "second")
    assert admin.send(method, f"users/{admin.key}/", body).status_code < 300
    assert "only administrator" in refusal(second.send(method, f"users/{second.key}/", body))


def test_a_new_password_ends_the_users_sessions_but_not_the_one_that_set_it(admin, editor):
    for staff in (editor, admin):
        admin.change("patch", f"users/{staff.key}/", password="another mossy lantern")
    assert (editor.get("role/").status_code, admin.get("role/").status_code) == (401, 200)


def test_a_users_page_shows_history_segment_topics_and_the_list_that_they_get(trained, admin, api):
    key = key_of("fan-3")
    assert admin.rows("users/", "user_id", q="FAN-11", limit=2) == ["fan-119", "fan-118"]
    times = admin.rows(f"users/{key}/history/", "time")
    assert len(times) == 12 and times == sorted(times, reverse=True)
    taste = admin.read(f"users/{key}/taste/")
    assert taste["categories"][0]["name"] == "Space" and taste["topics"]
    assert all(" sp" in title for title in taste["segment"]["examples"])
    shown = [card["item_id"] for card in admin.read(f"users/{key}/list/")]
    exposure.flush()
    assert not Impression.objects.exists()
    assert shown == listed(api, user_id="fan-3")


def test_deleting_a_user_takes_what_it_said_and_leaves_no_name_in_the_log(site, admin):
    key, events = key_of("fan-3"), Event.objects.count()
    admin.change("patch", f"users/{key}/", occupation="spy")
    said = admin.read(f"users/{key}/")["impact"]["event"]
    admin.change("delete", f"users/{key}/")
    assert said == events - Event.objects.count() == 12
    log = admin.get("audit/").content.decode()
    assert admin.rows("audit/", "action") == ["Deleted a user", "Edited a user"]
    assert "fan-3" not in log and "spy" not in log


def test_a_cleared_pair_stays_cleared_when_training_lists_it_again(site, admin):
    one, two, three = map(key_of, ["fan-1", "fan-2", "fan-3"])
    Lookalike.objects.bulk_create(Lookalike(first_id=one, second_id=other, ratings=30) for other in (two, three))
    admin.do("lookalikes/", first=one, second=two)
    Lookalike.objects.create(first_id=two, second_id=one, ratings=31)
    assert [user["user_id"] for user in admin.rows("lookalikes/", "second")] == ["fan-3"]


def test_a_key_is_shown_once_and_works_in_its_scope_until_revoked(admin):
    secret = admin.do("keys/", name="App", scope="read")["secret"]
    client = APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert client.get("/api/v1/recommendations/").status_code == 200
    assert client.post("/api/v1/events/", [], format="json").status_code == 403
    assert secret not in (admin.get("keys/").content + admin.get("audit/").content).decode()
    admin.change("delete", f"keys/{admin.rows('keys/', 'id')[0]}/")
    assert client.get("/api/v1/recommendations/").status_code == 401


def test_every_kind_of_change_is_logged_with_its_author(trained, admin):
    item, rule = admin.item("space-1")["key"], {"action": "pin", "item_id": "space-2"}
    changes = [
        ("post", "items/", {"title": "New", "channel": "news"}),
        ("patch", f"items/{item}/", {"title": "Other"}),
        ("post", "items/bulk/", {"action": "delete", "keys": [item]}),
        ("post", "channels/", {"name": "films"}),
        ("patch", "categories/", {"name": "Space", "new_name": "Sky"}),
        ("post", "users/", {"user_id": "new"}),
        ("post", "keys/", {"name": "App", "scope": "write"}),
        ("post", "rules/", rule),
        ("patch", "models/", {"train_every_hours": 3}),
        ("post", f"models/{trained.pk}/activate/", {}),
        ("post", "training/", {}),
        ("post", "experiments/", {"name": "Same", "arms": [{}, {}], "planned_users": 30}),
    ]
    for count, (method, path, body) in enumerate(changes, 1):
        admin.change(method, path, **body)
        assert admin.rows("audit/", "actor_name") == ["administrator"] * count
    assert admin.rows("audit/", "subject", q="rule") == ["pin item space-2"]
