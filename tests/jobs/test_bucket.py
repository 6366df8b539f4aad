"""Models in S3, with moto's server on loopback standing in for it."""

import os
import shutil
import uuid
from contextlib import contextmanager

import boto3
import numpy as np
import pytest
from moto.server import ThreadedMotoServer

from recommender.models import ModelVersion
from recommender.services.learning import training, vault, versions
from recsite.settings.jobs import _model_storage
from tests.deployment import Deployment
from tests.processes import Installation, free_port, wait_for
from tests.servers import Redis


class Bucket:
    def __init__(self):
        self.port, self.name = free_port(), uuid.uuid4().hex
        self.endpoint, self.address = f"http://127.0.0.1:{self.port}", f"s3://{self.name}/site/models"

    def start(self):
        self.server = ThreadedMotoServer("127.0.0.1", self.port, verbose=False)
        self.server.start()
        self.s3 = boto3.Session().resource("s3", endpoint_url=self.endpoint).Bucket(self.name)

    @contextmanager
    def stopped(self):
        self.server.stop()
        try:
            yield
        finally:
            self.start()

    def entries(self):
        return {found.key.split("/")[2].removesuffix(".zip") for found in self.s3.objects.filter(Prefix="site/models/")}


@pytest.fixture
def bucket(monkeypatch):
    """With all of this given, boto looks nowhere else for an address or for credentials."""
    bucket = Bucket()
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in {
        "AWS_ENDPOINT_URL": bucket.endpoint,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_MAX_ATTEMPTS": "1",
        "no_proxy": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    bucket.start()
    bucket.s3.create()
    yield bucket
    bucket.server.stop()


def publish():
    version = versions.save(model=np.arange(10_000), snapshot=training.read(), report={})
    versions.activate(version)
    versions.prune()
    return version


@pytest.fixture
def version(db, bucket, settings, tmp_path):
    """An active model in the bucket, of which this host has no copy yet."""
    settings.MODEL_FOLDER = tmp_path / "copies"
    settings.STORAGES = settings.STORAGES | {"models": _model_storage(bucket.address)}
    return publish()


def test_a_server_and_a_worker_that_share_only_a_bucket_train_without_beat(bucket, tmp_path):
    with Redis() as redis:
        shared = {"REDIS_URL": redis.url, "RECSITE_MODEL_BUCKET": bucket.address}
        web, worker = (
            Installation(tmp_path / "home", shared | {"RECSITE_MODEL_FOLDER": str(tmp_path / host)})
            for host in ("web", "worker")
        )
        with worker.start("worker") as (_, log), web.serve("serve", "--workers", 2) as server:
            site = Deployment(web, server)
            site.fill()
            wait_for((tmp_path / "web" / site.active).exists)
            site.assert_serves()
            wait_for(lambda: bucket.entries() == {site.active})
            assert "lists window-0 took" in log.read_text()
            assert "simple lists" not in server.log.read_text()
            assert not list((tmp_path / "worker").glob("run-*"))
            assert not (web.home / "models").exists()


def test_a_damaged_copy_is_fetched_again_and_a_damaged_original_is_known(bucket, version):
    assert versions.is_readable(version)
    (version.folder / "manifest.json").write_text("{")
    assert versions.is_readable(version)
    [stored] = bucket.s3.objects.all()
    sound = stored.get()["Body"].read()
    for damaged in (sound[:-100], sound[:40_000] + b"????" + sound[40_004:], None):
        stored.put(Body=damaged) if damaged else stored.delete()
        shutil.rmtree(version.folder)
        assert versions.is_damaged(version)


def test_an_outage_is_no_damage_and_a_copy_serves_through_it(bucket, version):
    with bucket.stopped():
        assert not versions.is_readable(version)
        assert not versions.is_damaged(version)
    assert versions.is_readable(version)
    with bucket.stopped():
        assert versions.is_readable(version)


def test_pruning_reaches_the_bucket_and_other_hosts_copies_and_nothing_else(bucket, version, settings, monkeypatch):
    monkeypatch.setattr(versions, "KEPT", 1)
    bucket.s3.put_object(Key="site/models/notes.zip", Body=b"Keep me.")
    new = publish()
    assert ModelVersion.objects.get() == new
    assert bucket.entries() == {new.name, "notes"}
    for name in ("20200101-000000-abcdef", "2020 notes"):
        (settings.MODEL_FOLDER / name).mkdir()
    versions.load(new)
    assert {path.stem for path in settings.MODEL_FOLDER.iterdir()} == {new.name, "2020 notes"}


@pytest.mark.django_db(transaction=True, serialized_rollback=True)
def test_a_process_keeps_its_model_until_the_next_has_arrived(bucket, version, monkeypatch):
    monkeypatch.setattr(versions, "FETCH_AGAIN_AFTER", 0)
    arrivals = versions.Arrivals()
    assert arrivals.servable(version.pk) == version.pk
    new = publish()
    with bucket.stopped():
        assert {arrivals.servable(new.pk) for _ in range(50)} == {version.pk}
    wait_for(lambda: arrivals.servable(new.pk) == new.pk)
    assert vault.is_here(new.name)
