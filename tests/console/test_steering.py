"""Models, rules and the inspector."""

import shutil

import numpy as np
import pytest

from admin_panel.services import inspector
from recommender.models import Event, Job, Rule, State
from recommender.services import jobs, schedule
from recommender.services.records import store
from recommender.services.serving import live
from tests.console.staff import listed, refusal
from tests.site.browsers import fault


def ids(cards):
    return [card["item_id"] for card in cards]


def test_a_version_is_rolled_back_unless_its_files_are_gone(new_version, admin):
    old, new = new_version(), new_version()
    admin.do(f"models/{old.pk}/activate/")
    assert admin.read("models/")["active"] == live.current().version == old.pk
    shutil.rmtree(new.folder)
    assert "cannot be read" in refusal(admin.post(f"models/{new.pk}/activate/"))


def test_training_is_queued_once_and_a_cancelled_job_never_runs(admin):
    key = admin.do("training/")["id"]
    assert admin.do("training/")["id"] == key
    admin.do(f"training/{key}/cancel/")
    jobs.run(key, lambda progress: pytest.fail("It ran."))
    assert admin.rows("training/", "status") == ["cancelled"]
    assert "already ended" in refusal(admin.post(f"training/{key}/cancel/"))


def test_a_failed_job_shows_its_cause_to_administrators(admin, analyst):
    jobs.run(admin.do("training/")["id"], lambda progress: 1 / 0)
    assert admin.rows("training/", "error") == ["ZeroDivisionError: division by zero"]
    assert "error" not in analyst.read("training/")["results"][0]


def test_with_the_schedule_off_new_events_start_no_training(trained, admin):
    store("events", [{"user_id": f"new-{number}", "item_id": "space-1"} for number in range(200)])
    assert fault(admin.send("patch", "models/", {"train_every_hours": "nan"})) == "train_every_hours"
    admin.change("patch", "models/", train_every_hours=None)
    schedule.tick()
    assert State.objects.get().train_every_hours is None and not Job.objects.filter(kind="train").exists()


@pytest.mark.parametrize(
    "rule",
    [
        {"action": "pin", "item_id": "space-30"},
        {"action": "boost", "category": "Garden", "channel": "novels"},
        {"action": "bury", "category": "garden"},
        {"action": "block", "channel": "novels"},
    ],
)
def test_the_preview_is_what_the_user_gets_before_and_after_the_rule_is_saved(trained, editor, api, rule):
    preview = editor.do("rules/preview/", user="fan-0", rule=rule)
    assert ids(preview["before"]) == listed(api, user_id="fan-0") != ids(preview["after"])
    assert "reason" not in preview["after"][0] and not Rule.objects.exists()
    key = editor.do("rules/", **rule)["key"]
    assert listed(api, user_id="fan-0") == ids(preview["after"])
    assert editor.do("rules/preview/", user="fan-0", rule=rule, replaces=key) == preview
    editor.change("delete", f"rules/{key}/")
    assert listed(api, user_id="fan-0") == ids(preview["before"])


def test_a_rule_holds_only_between_its_dates(site, editor, api):
    rule = {"action": "pin", "item_id": "space-39"}
    key = editor.do("rules/", **rule)["key"]
    for dates, state in [
        ({"starts_at": "2999-01-01T00:00Z"}, "scheduled"),
        ({"ends_at": "2001-01-01T00:00Z"}, "ended"),
        ({}, "in force"),
    ]:
        assert editor.change("put", f"rules/{key}/", **rule, **dates)["state"] == state
        assert (listed(api)[0] == "space-39") == (state == "in force")


def test_a_rule_about_nothing_or_about_what_is_not_there_is_refused(site, editor):
    assert "about one item" in refusal(editor.post("rules/", action="block"))
    assert fault(editor.post("rules/", action="pin", item_id="none")) == "item_id"
    assert fault(editor.post("rules/", action="pin", channel="none")) == "channel"
    dates = {"starts_at": "2020-02-01T00:00Z", "ends_at": "2020-01-01T00:00Z"}
    assert fault(editor.post("rules/", action="pin", channel="news", **dates)) == "ends_at"


def test_the_inspector_agrees_with_the_served_list_and_its_parts_add_up(trained, admin, api):
    served = listed(api, user_id="fan-0", limit=inspector.LENGTH)
    for item_id in (served[0], served[7], "space-39"):
        found = admin.read("inspector/", user="fan-0", item_id=item_id)
        assert found["place"] == (served.index(item_id) + 1 if item_id in served else None)
        assert found["candidate"] == any(source["found"] for source in found["sources"])
        parts = found["usual_score"] + sum(feature["contribution"] for feature in found["features"])
        assert parts == pytest.approx(found["terms"]["ranker"], abs=1e-3)
        assert not found["filters"]


def test_the_inspector_names_each_filter_and_rule_that_removes_an_item(trained, admin):
    seen = Event.objects.filter(profile__external_id="fan-0").first().item.external_id
    store("items", [{"item_id": "space-1", "hidden": True}, {"item_id": "space-2", "expires_at": "2001-01-01"}])
    admin.do("rules/", action="block", category="Sailing")
    causes = {seen: "already acted", "space-1": "hidden", "space-2": "expired", "sailing-1": "block category Sailing"}
    for item_id, cause in causes.items():
        [text] = admin.read("inspector/", user="fan-0", item_id=item_id)["filters"]
        assert cause in text
    assert admin.read("inspector/", item_id="space-3", channel="novels")["filters"] == [
        "It is not in the channel novels."
    ]
    assert fault(admin.get("inspector/", user="nobody", item_id="space-3")) == "user"


def test_the_inspector_works_before_any_training(site, admin, api):
    assert admin.read("inspector/", item_id=listed(api, limit=20)[0])["place"] == 1


def test_contributions_to_a_sum_are_its_terms():
    class Sum:
        def scores(self, features):
            return np.array([2, -1, 0]) @ features

    others = np.random.default_rng(0).normal(size=(3, 50))
    _, shares = inspector.contributions(Sum(), np.ones(3), others)
    assert shares == pytest.approx([2, -1, 0] * (1 - others.mean(axis=1)))
