"""A real server trains by itself, in a child process or on a Celery worker."""

import json
import sqlite3
import subprocess
import urllib.request
from contextlib import ExitStack, closing

import pytest

from tests import audience
from tests.processes import Installation, free_port, wait_for


@pytest.mark.parametrize("celery", [False, True], ids=["child process", "celery worker"])
def test_posted_data_is_trained_on_with_no_further_step(tmp_path, celery):
    site = Installation(tmp_path / "home")
    headers = {"Authorization": f"Bearer {site.run('apikey', 'create', 'shop').stdout.strip()}"}

    def call(path, records=None):
        body = records and json.dumps(records).encode()
        request = urllib.request.Request(
            f"{server.url}/api/v1/{path}", body, headers | {"Content-Type": "application/json"}
        )
        return json.load(urllib.request.urlopen(request))

    def finished():
        with closing(sqlite3.connect(site.home / "recsite.sqlite3")) as database:
            return database.execute(
                "SELECT status, error FROM recommender_job WHERE finished_at IS NOT NULL"
            ).fetchall()

    with ExitStack() as running:
        if celery:
            port = free_port()
            command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
            redis = running.enter_context(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL))
            running.callback(redis.kill)
            site.variables["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
            _, worker_log = running.enter_context(site.start("worker"))
        server = running.enter_context(site.serve("serve", "--workers", 1))
        call("events/", audience.events(24))
        assert wait_for(finished) == [("done", "")]
        results = call("recommendations/?user_id=fan-2&limit=5")["results"]
        assert {audience.theme_of(result["item_id"]) for result in results} == {"cooking"}
        if celery:
            assert "received" in worker_log.read_text()
