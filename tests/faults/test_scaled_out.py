"""The compose file's commands as plain processes: two servers, two workers and beat, on PostgreSQL and Redis."""

import os
import re
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
import redis
import requests
import yaml

from recommender import tasks
from tests.deployment import Deployment, assert_same_model
from tests.processes import Installation, Server, free_port, wait_for
from tests.servers import Postgres, Redis

COMPOSE = (Path(__file__).parents[2] / "docker/compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


class Composition(Deployment):
    def __init__(self, running, folder):
        self.running, self.folder = running, folder
        self.postgres, self.redis = running.enter_context(Postgres()), running.enter_context(Redis())
        variables = {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        assert all(set(SERVICES[name]["environment"]) == set(variables) for name in ("web", "worker", "beat"))
        self.installation = Installation(folder / "home", variables)
        self.ports = [free_port(), free_port()]
        self.servers = [Server(f"http://127.0.0.1:{at}", *self.up("web", "--workers", 1, port=at)) for at in self.ports]
        self.workers = [self.up("worker"), self.up("worker")]
        self.up("beat")
        for server in self.servers:
            wait_for(server.ready)
        super().__init__(self.installation, self.servers[0])

    def here(self, words, port=None):
        """A container's addresses and paths, as this machine's."""
        ours = {"0.0.0.0": "127.0.0.1", "8000": str(port), "/tmp/beat": str(self.folder / "beat"), "$$": "$"}
        return [re.sub("|".join(map(re.escape, ours)), lambda found: ours[found[0]], word) for word in words]

    def up(self, service, *more, port=None):
        program, *arguments = self.here(SERVICES[service]["command"], port)
        assert program == "recsite"
        return self.running.enter_context(self.installation.start(*arguments, *more))

    def is_healthy(self, service):
        form, *words = self.here(SERVICES[service]["healthcheck"]["test"], self.ports[0])
        env = self.installation.env | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        env.pop("DJANGO_SETTINGS_MODULE", None)
        return subprocess.run(words, shell=form == "CMD-SHELL", env=env).returncode == 0

    def stages(self, key):
        """What each worker says that it has done for the job."""
        return [re.findall(rf"Job {key}: (\w+ [\w-]+) took", log.read_text()) for _, log in self.workers]

    def under_way(self):
        """A training that the workers have begun, and of which most is still to come."""
        key = self.train()
        wait_for(lambda: any(self.stages(key)))
        return key

    def leftovers(self):
        return list((self.installation.home / "models").glob("run-*"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as running:
        site = Composition(running, tmp_path_factory.mktemp("scaled"))
        site.fill(fans=60)
        yield site


def test_the_compose_file_has_no_default_secret_and_checks_every_service():
    assert {use[:2] for use in re.findall(r"\$\{\w+_PASSWORD(.*?)\}", COMPOSE)} == {":?"}
    assert all("healthcheck" in service for service in SERVICES.values())
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]


def test_the_health_checks_pass_and_beat_keeps_the_schedule(site):
    for service in ("web", "worker", "beat"):
        wait_for(lambda service=service: site.is_healthy(service))
    wait_for(lambda: redis.Redis.from_url(site.redis.url).exists(tasks.BEAT))


def test_two_requests_make_one_run_which_the_workers_share_and_which_gives_the_embedded_model(site):
    models, shares = site.installation.home / "models", []
    with site.traffic(*site.servers), ThreadPoolExecutor() as pool:
        [key] = set(pool.map(site.train, site.servers))
        wait_for(lambda: shares.append((job := site.job(key)).progress) or job.status not in ("queued", "running"))
    assert (site.job(key).status, site.job(key).attempts) == ("done", 1)
    assert shares == sorted(shares) and any(0 < share < 1 for share in shares)
    one, other = site.stages(key)
    assert one and other
    assert len(one + other) == len({*one, *other})
    assert {"lists sources", "lists window-0", "lists window-9", "ratings fold-0"} <= {*one, *other}
    wait_for(lambda: not site.leftovers())

    spread = site.active
    site.installation.run("train")
    assert site.active != spread
    assert_same_model(models / spread, models / site.active)


def test_a_cancelled_training_stops_and_leaves_nothing(site):
    before, key = site.active, site.under_way()
    site.staff(f"console/training/{key}/cancel/")
    wait_for(lambda: not site.leftovers())
    assert (site.job(key).status, site.active) == ("cancelled", before)
    assert not any("lists ranker" in done for done in site.stages(key))


def test_a_training_whose_workers_are_killed_is_done_again_while_the_old_model_serves(site):
    before, key = site.active, site.under_way()
    with site.traffic(*site.servers):
        for process, _ in site.workers:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        site.let_a_minute_pass(key)
        wait_for(lambda: site.job(key).status == "queued")
        assert site.active == before
        site.workers = [site.up("worker"), site.up("worker")]
        job = site.ended(key)
    assert (job.status, job.attempts) == ("done", 2)
    assert site.active != before
    wait_for(lambda: not site.leftovers())


def test_lists_and_writes_go_on_without_redis_and_training_resumes_with_it(site):
    key = site.under_way()
    with site.traffic(*site.servers):
        with site.redis.stopped():
            for number, server in enumerate(site.servers):
                assert site.call("events/", [{"user_id": f"no-redis-{number}", "item_id": "space-1"}], server).ok
                assert server.ready()
            wait_for(lambda: site.let_a_minute_pass(key) or site.job(key).status == "queued")
        job = site.ended(key)
    assert (job.status, job.attempts) == ("done", 2)
    (site.folder / "beat").unlink()
    wait_for((site.folder / "beat").exists)


def test_without_postgresql_the_answer_is_503_and_all_recovers_with_no_restart(site):
    key, event = site.under_way(), [{"user_id": "patient", "item_id": "space-1"}]
    logs = [(worker, len(worker[1].read_text())) for worker in site.workers]
    with site.postgres.stopped():
        for server in site.servers:
            for response in (site.call("recommendations/", server=server), site.call("events/", event, server)):
                assert (response.status_code, response.json()["error"]["code"]) == (503, "unavailable")
                assert response.headers["Retry-After"]
            assert requests.get(f"{server.url}/healthz", timeout=60).status_code == 503
        wait_for(lambda: any("failed: " in log.read_text()[seen:] for (_, log), seen in logs))
    for server in site.servers * 8:
        site.assert_serves(server)
    assert site.call("events/", event).ok
    wait_for(lambda: (job := site.job(key)).attempts > 1 or job.status != "running" or site.let_a_minute_pass(key))
    assert site.ended(key).status == "done"


def test_a_full_disk_while_saving_leaves_the_active_model_intact(site):
    """No file may grow past the limit, which fails a write as a full disk does."""
    wait_for(lambda: not site.leftovers())
    before, models = site.active, site.installation.home / "models"
    files = {path: path.read_bytes() for path in models.glob("*/*")}
    limit = max(map(len, files.values())) // 2
    with site.traffic(*site.servers):
        failed = site.installation.run(
            "train", check=False, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        )
    assert failed.returncode == 1
    assert "Saving the model" in failed.stderr
    assert "disk may be full" in failed.stderr.splitlines()[-1]
    assert site.active == before
    assert {path: path.read_bytes() for path in models.glob("*/*")} == files
