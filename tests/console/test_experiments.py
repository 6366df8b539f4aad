import time

import numpy as np
import pytest
from scipy import stats

from admin_panel.services import intervals
from recommender.models import Enrolment, Experiment, Profile
from recommender.services.records import store
from recommender.services.serving import exposure, steering
from tests.console.staff import listed, refusal

HOUR = 3600


def start(admin, arms=({}, {}), **more):
    key = admin.do("experiments/", name="Trial", arms=list(arms), **{"planned_users": 30} | more)["key"]
    return Experiment.objects.get(pk=key)


def enrol(experiment, arm, count, *, clicks, hours_ago=48, after=1):
    """The first `clicks` of these users act on a list, `after` hours into their own time."""
    began, names = time.time() - hours_ago * HOUR, [f"{arm}-{hours_ago}-{number}" for number in range(count)]
    store("users", [{"user_id": name} for name in names])
    profiles = Profile.objects.filter(external_id__in=names)
    Enrolment.objects.bulk_create(
        Enrolment(experiment=experiment, profile=one, arm=arm, micros=began * 1e6) for one in profiles
    )
    event = {"recommendation_id": "list", "timestamp": int(began + after * HOUR)}
    store("events", [event | {"user_id": name, "item_id": item} for name in names[:clicks] for item in "ab"])


def result(staff):
    return staff.read("experiments/")["results"][0]


def test_each_user_keeps_one_arm_and_gets_its_lists(trained, admin, api):
    fans = [f"fan-{number}" for number in range(24)]
    usual = {fan: listed(api, user_id=fan) for fan in fans}
    experiment = start(admin, [{}, {"baseline": True}])
    for fan in fans * 2:
        assert (listed(api, user_id=fan) == usual[fan]) == (steering.assign(experiment.salt, fan) == 0)
    exposure.flush()
    assert sum(result(admin)["enrolled"]) == len(fans)
    admin.do(f"experiments/{experiment.pk}/stop/")
    assert {fan: listed(api, user_id=fan) for fan in fans} == usual


def test_no_winner_is_named_until_the_whole_sample_has_been_watched(admin):
    experiment = start(admin)
    enrol(experiment, 0, 30, clicks=0)
    enrol(experiment, 1, 29, clicks=29)
    assert result(admin)["verdict"] is None
    enrol(experiment, 1, 1, clicks=1, hours_ago=5)
    assert result(admin)["verdict"] is None and result(admin)["closes_at"]
    admin.do(f"experiments/{experiment.pk}/stop/")
    assert result(admin)["verdict"] is None


def test_results_are_per_user_within_their_own_time_and_later_users_change_nothing(admin, analyst):
    experiment = start(admin)
    enrol(experiment, 0, 20, clicks=3)
    enrol(experiment, 0, 5, clicks=5, hours_ago=47, after=-1)
    enrol(experiment, 0, 5, clicks=5, hours_ago=46, after=25)
    enrol(experiment, 1, 30, clicks=21)
    found = result(analyst)
    means = {goal: [arm["mean"] for arm in measure["arms"]] for goal, measure in found["measures"].items()}
    assert means == {"clicked": [0.1, 0.7], "wanted": [0, 0], "bought": [0, 0], "events": [0.2, 1.4]}
    assert found["verdict"] == "B"
    enrol(experiment, 0, 200, clicks=200, hours_ago=30)
    assert result(analyst) == found | {"enrolled": [230, 30]}


@pytest.mark.parametrize("outcome", ["common", "rare", "skewed counts"])
def test_equal_arms_give_about_five_false_winners_in_a_hundred(outcome):
    random, users, runs, winners = np.random.default_rng(0), [f"user-{number}" for number in range(1000)], 1000, 0
    for run in range(runs):
        sides = np.array([steering.assign(f"salt-{run}", user) for user in users])
        if outcome == "skewed counts":
            values, compare = random.poisson(random.lognormal(0, 1, len(users))), intervals.of_means
        else:
            values, compare = random.random(len(users)) < (0.3 if outcome == "common" else 0.03), intervals.of_shares
        lead = compare(values[sides == 0][:400], values[sides == 1][:400])[2]
        winners += not lead.low <= 0 <= lead.high
    assert 0.025 <= winners / runs <= 0.07


def test_intervals_match_scipys():
    first, second = np.random.default_rng(0).poisson([[2], [3]], (2, 60)).astype(float)
    lead, share = intervals.of_means(first, second)[2], intervals.of_shares(first > 2, second > 2)[0]
    assert (lead.low, lead.high) == pytest.approx(stats.ttest_ind(second, first, equal_var=False).confidence_interval())
    assert (share.low, share.high) == pytest.approx(
        stats.binomtest(int((first > 2).sum()), 60).proportion_ci(method="wilson")
    )


def test_bad_settings_and_a_second_experiment_are_refused(admin):
    def attempt(*arms):
        return refusal(admin.post("experiments/", name="Bad", arms=arms, planned_users=30))

    assert "no longer kept" in attempt({}, {"model": 999})
    assert "less than or equal to 1" in attempt({}, {"novelty": 2})
    assert "at least 2" in attempt({})
    experiment = start(admin)
    assert "Another experiment" in attempt({}, {})
    assert "Stop the experiment" in refusal(admin.send("delete", f"experiments/{experiment.pk}/"))
