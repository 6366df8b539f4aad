"""`recsite serve` on SQLite, with its jobs in child processes."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest
import requests

from recommender.services.jobs import MOST_ATTEMPTS
from tests.deployment import Deployment
from tests.processes import Installation, wait_for


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("site") / "home")
    with ExitStack() as running:

        def start():
            return running.enter_context(installation.serve("serve", "--workers", 2))

        site = Deployment(installation, start())
        site.start = start
        site.fill()
        yield site


def views(writer, turn):
    """With no event id and no time, the same view twice would be two views."""
    return [{"user_id": writer, "item_id": f"space-{n}", "event_id": f"{writer}/{turn}/{n}"} for n in range(3)]


def stored(site, writers):
    return sorted(
        row[0] for row in site.sql(f"SELECT event_id FROM recommender_event WHERE event_id LIKE '{writers}%'")
    )


def test_posted_data_is_trained_on_with_no_further_step(site):
    assert site.job(1).cause == "There is no model yet."
    site.assert_serves()


def test_a_killed_server_has_every_acknowledged_event_and_retries_add_none_twice(site):
    acknowledged, unanswered = [], []

    def write(writer):
        for turn in count():
            batch = views(f"killed-{writer}", turn)
            try:
                response = site.call("events/", batch)
            except requests.RequestException:
                unanswered.extend(batch)
                return
            assert response.status_code == 200, response.text
            acknowledged.extend(batch)

    with ThreadPoolExecutor(8) as pool:
        writers = pool.map(write, range(8))
        try:
            wait_for(lambda: len(acknowledged) > 300)
        finally:
            os.killpg(site.server.process.pid, signal.SIGKILL)
        list(writers)
    site.server = site.start()
    assert {event["event_id"] for event in acknowledged} <= set(stored(site, "killed"))
    assert site.call("events/", unanswered + acknowledged[-24:]).ok
    assert stored(site, "killed") == sorted(event["event_id"] for event in acknowledged + unanswered)


def test_a_training_that_is_killed_each_time_is_given_up_and_the_old_model_serves(site):
    before, key = site.active, site.train()
    with site.traffic():
        for attempt in range(1, MOST_ATTEMPTS + 1):
            job = wait_for(lambda attempt=attempt: (job := site.job(key)).attempts == attempt and job)
            os.kill(int(job.process.rpartition(":")[2]), signal.SIGKILL)
        job = site.ended(key)
    assert (job.status, job.attempts, site.active) == ("failed", MOST_ATTEMPTS, before)
    assert "died" in job.error


def test_a_model_damaged_while_the_server_was_down_is_replaced_at_once(site):
    """The last job has only just ended, so the schedule is at rest."""
    os.killpg(site.server.process.pid, signal.SIGKILL)
    damaged, [(last,)] = site.active, site.sql("SELECT MAX(id) FROM recommender_job")
    largest = max((site.installation.home / "models" / damaged).glob("*.npy"), key=lambda path: path.stat().st_size)
    os.truncate(largest, largest.stat().st_size // 2)
    site.server = site.start()
    with site.traffic():
        job = site.ended(last + 1)
    assert (job.status, job.cause) == ("done", "The active model cannot be read.")
    assert site.active != damaged


def test_32_clients_write_during_an_import_and_a_training(site, tmp_path):
    rows = 30_000
    lines = (f"bulk-{n % 300},bulk-{n // 300},view,bulk/{n}\n" for n in range(rows))
    (file := tmp_path / "events.csv").write_text("user_id,item_id,kind,event_id\n" + "".join(lines))
    finished, sent = [], []

    def write(writer):
        for turn in count():
            response = site.call("events/", batch := views(f"busy-{writer}", turn))
            assert response.status_code == 200, response.text
            sent.extend(event["event_id"] for event in batch)
            if finished:
                return

    key = site.train()
    wait_for(lambda: site.job(key).attempts)
    with ThreadPoolExecutor(32) as pool:
        writers = pool.map(write, range(32))
        try:
            imported = site.installation.run("ingest", "events", file)
            job = site.ended(key)
        finally:
            finished.append(True)
        list(writers)
    assert (job.status, job.attempts) == ("done", 1)
    assert stored(site, "busy") == sorted(sent)
    assert len(stored(site, "bulk")) == rows
    assert "locked" not in site.server.log.read_text() + imported.stderr
