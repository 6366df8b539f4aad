import json
import os
import shutil
from datetime import timedelta
from functools import partial

import pytest
from django.db import OperationalError
from django.utils import timezone

from recommender.engine.evaluation import comparison
from recommender.engine.progress import silent
from recommender.models import Job, Lookalike, ModelVersion, State
from recommender.services import jobs, schedule
from recommender.services.learning import spread, training, versions
from recommender.services.records import store
from recommender.services.serving import asking, lists, live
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


def older_format(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"format": manifest["format"] - 1}))


DAMAGE = {
    "older format": older_format,
    "no folder": shutil.rmtree,
    "missing file": lambda folder: (folder / "model.1.npy").unlink(),
    "empty file": lambda folder: (folder / "model.1.npy").write_bytes(b""),
    "truncated file": lambda folder: os.truncate(folder / "model.1.npy", 200),
    "garbled header": lambda folder: (folder / "model.1.npy").write_bytes(b"\x93NUMPY\1\0\4\0{'(\n"),
    "truncated manifest": lambda folder: os.truncate(folder / "manifest.json", 200),
}


def test_a_damaged_model_gives_simple_lists_and_is_trained_again_without_a_rest(tmp_path):
    fill()
    jobs.run(ask().pk, training.train)
    folder = State.objects.get().model.folder
    shutil.copytree(folder, tmp_path / "sound")
    for name, damage in DAMAGE.items():
        assert queued_training() is None
        damage(folder)
        live.forget()
        assert themes("fan-0") == {"garden"}, name
        [job] = schedule.tick(planning=False)
        assert job.cause == "The active model cannot be read.", name
        job.delete()
        shutil.copytree(tmp_path / "sound", folder, dirs_exist_ok=True)


def test_a_repair_that_did_not_help_is_not_repeated_without_a_rest():
    jobs.run(ask().pk, training.train)
    shutil.rmtree(State.objects.get().model.folder)
    jobs.run(queued_training().pk, training.train)
    shutil.rmtree(State.objects.get().model.folder)
    assert queued_training() is None
    Job.objects.update(started_at=timezone.now() - timedelta(hours=1), finished_at=timezone.now() - timedelta(hours=1))
    assert queued_training()


def test_a_server_leaves_the_schedule_to_beat():
    fill()
    assert schedule.tick(planning=False) == []
    assert schedule.tick() == schedule.tick(planning=False) != []


def test_the_steps_of_an_attempt_that_was_given_up_do_nothing():
    job = ask()
    first = jobs.claim(job.pk)
    Job.objects.update(heartbeat_at=timezone.now() - 2 * jobs.PRESUMED_DEAD)
    jobs.reclaim()
    second = jobs.claim(job.pk)
    jobs.step(first, lambda progress: "Late.")
    jobs.step(second, lambda progress: None)
    assert Job.objects.get().status == Job.Status.RUNNING
    jobs.step(second, lambda progress: "Done.")
    assert Job.objects.values_list("status", "stage").get() == ("done", "Done.")


def test_a_stage_reports_its_progress_and_one_that_lacks_an_earlier_result_has_the_job_queued_again():
    fill()
    attempt = jobs.claim(ask().pk)
    first, _, third, *_ = spread.begin(attempt, silent)
    jobs.step(attempt, partial(spread.take, attempt, first[0]))
    assert Job.objects.values_list("stage", "progress").get() == ("Reading the catalogue's text", first[0].end)
    jobs.step(attempt, partial(spread.take, attempt, third[0]))
    assert Job.objects.get().status == Job.Status.QUEUED
    spread.clear(attempt)


def test_a_job_that_the_database_interrupts_is_tried_again_a_bounded_number_of_times():
    def interrupted(progress):
        raise OperationalError("the connection is closed")

    job, statuses = ask(), []
    for _ in range(jobs.MOST_ATTEMPTS):
        jobs.run(job.pk, interrupted)
        job.refresh_from_db()
        statuses.append(job.status)
    assert (statuses, job.error) == (
        ["queued", "queued", "failed"],
        "It was interrupted 3 times: the connection is closed",
    )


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


def test_old_versions_and_what_killed_runs_left_are_pruned_and_nothing_else(settings):
    for name in ("20200101-000000-abcdef.draft", "run-1-1-lists-sources", "lost+found"):
        (settings.MODEL_FOLDER / name).mkdir(parents=True)
    for _ in range(versions.KEPT + 2):
        training.train(silent)
    kept = set(ModelVersion.objects.values_list("name", flat=True))
    assert len(kept) == versions.KEPT
    assert {path.name for path in settings.MODEL_FOLDER.iterdir()} == kept | {"lost+found"}
    (settings.MODEL_FOLDER / "lost+found").rmdir()


def test_accounts_with_the_same_long_series_are_listed():
    series = [{"item_id": f"film-{number}", "value": 1 + number * 7 % 5} for number in range(30)]
    store("events", [rating | {"user_id": user} for user in ("one", "copy") for rating in series])
    training.train(silent)
    pair = Lookalike.objects.get()
    assert ({pair.first.external_id, pair.second.external_id}, pair.ratings) == ({"one", "copy"}, 30)
