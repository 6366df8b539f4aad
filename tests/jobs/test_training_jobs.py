from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.engine.evaluation import comparison
from recommender.engine.progress import silent
from recommender.models import Job, Lookalike, ModelVersion, State
from recommender.services import asking, jobs, lists, schedule, training, versions
from recommender.services.records import store
from tests import audience

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_heartbeat(monkeypatch):
    """Its thread has a connection of its own, which cannot see inside a test's transaction."""
    monkeypatch.setattr(jobs, "HEARTBEAT", 3600)


def ask():
    return jobs.request(kind=Job.Kind.TRAIN, cause="A test.")


def queued_training():
    schedule.tick()
    return Job.objects.filter(kind=Job.Kind.TRAIN, status=Job.Status.QUEUED).first()


def fill(fans=12):
    store("items", audience.items())
    store("events", audience.events(fans))


def themes(user):
    results = lists.recommend(asking.Request(user_id=user))["results"]
    return {audience.theme_of(result["item_id"]) for result in results}


def test_two_requests_make_one_job_and_a_redelivery_does_not_run_it_again():
    job, runs = ask(), []
    assert ask() == job
    for _ in range(2):
        jobs.run(job.pk, lambda progress: runs.append(1) or "Done.")
    job.refresh_from_db()
    assert (runs, job.status, job.attempts) == ([1], Job.Status.DONE, 1)


def test_a_failed_job_keeps_its_cause():
    job = ask()
    jobs.run(job.pk, lambda progress: 1 / 0)
    job.refresh_from_db()
    assert (job.status, job.error) == (Job.Status.FAILED, "ZeroDivisionError: division by zero")


def test_a_silent_job_is_queued_again_a_bounded_number_of_times():
    job, statuses = ask(), []
    for attempt in range(1, jobs.MOST_ATTEMPTS + 1):
        long_ago = timezone.now() - 2 * jobs.PRESUMED_DEAD
        Job.objects.update(status=Job.Status.RUNNING, attempts=attempt, heartbeat_at=long_ago)
        jobs.reclaim()
        job.refresh_from_db()
        statuses.append(job.status)
    assert statuses == ["queued", "queued", "failed"]


def test_training_is_due_with_first_data_with_enough_new_events_and_on_the_schedule():
    assert queued_training() is None
    fill()
    assert queued_training().cause == "There is no model yet."
    Job.objects.all().delete()
    training.train(silent)
    store("events", [{"user_id": "one more", "item_id": "garden-1"}])
    assert queued_training() is None
    ModelVersion.objects.update(created_at=timezone.now() - timedelta(hours=7))
    assert queued_training().cause == "It is on the schedule."
    Job.objects.all().delete()
    store("events", [{"user_id": f"new-{number}", "item_id": "garden-1"} for number in range(30)])
    assert queued_training().cause == "Enough new events have come."


def test_a_damaged_model_gives_simple_lists_and_is_trained_again():
    fill()
    training.train(silent)
    next(State.objects.get().model.folder.glob("*.npy")).write_bytes(b"")
    assert themes("fan-0") == {"garden"}
    assert queued_training().cause == "The active model cannot be read."


def test_a_model_beaten_by_the_baseline_is_not_served(monkeypatch):
    fill()

    def train(verdict):
        monkeypatch.setattr(comparison, "against_baselines", lambda *_: {"verdict": verdict, "baseline": "popular"})
        return training.train(silent)

    assert "serves that baseline" in train("beaten")
    assert len(themes("fan-0")) > 1
    train("passed")
    good = State.objects.get().model
    assert f"{good.name} stays active" in train("beaten")
    assert State.objects.get().model == good
    assert themes("fan-0") == {"garden"}


def test_old_versions_are_pruned(settings):
    for _ in range(versions.KEPT + 2):
        training.train(silent)
    assert len(list(settings.MODEL_FOLDER.iterdir())) == ModelVersion.objects.count() == versions.KEPT


def test_accounts_with_the_same_long_series_are_listed():
    series = [{"item_id": f"film-{number}", "value": 1 + number * 7 % 5} for number in range(30)]
    store("events", [rating | {"user_id": user} for user in ("one", "copy") for rating in series])
    training.train(silent)
    pair = Lookalike.objects.get()
    assert ({pair.first.external_id, pair.second.external_id}, pair.ratings) == ({"one", "copy"}, 30)
