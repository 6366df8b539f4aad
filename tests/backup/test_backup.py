import json
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from types import SimpleNamespace

import psycopg2
import pytest
from django.conf import settings
from django.db import connection
from django.test import override_settings
from rest_framework.test import APIClient

from accounts import keys, roles
from accounts.models import Account
from admin_panel.models import Change, Picture
from recommender.engine.progress import silent
from recommender.errors import InvalidInput
from recommender.management import schema
from recommender.models import Event, Item, State
from recommender.services import visitors
from recommender.services.learning import training
from recommender.services.records import store
from recommender.services.serving import exposure
from recsite.backup import archive
from recsite.settings.jobs import _model_storage
from tests.backup.sites import back_up, contents, put_back, structure
from tests.jobs.test_bucket import bucket  # noqa: F401
from tests.site.browsers import Browser

AWKWARD = ["007", "a/b", "书 1", 'say "hi", then\nleave', "\\.", "\\N", "NULL", "tab\there 😀"]
BOTH = pytest.mark.parametrize("kind", ["sqlite", "postgres"])


def listed(key, path, **query):
    answer = APIClient(HTTP_AUTHORIZATION=f"Bearer {key}").get(f"/api/v1/{path}/", query).json()
    exposure.discard()
    return [(one["item_id"], one["score"]) for one in answer["results"]]


@pytest.fixture(scope="module")
def lived_in(new_site, tmp_path_factory):
    """A backup of a trained site on SQLite, with what it should bring back."""
    site, file = new_site("sqlite"), tmp_path_factory.mktemp("backups") / "site.zip"
    with site.entered():
        schema.upgrade()
        items = [{"item_id": name, "title": f"Harbour {name}", "channel": "novels"} for name in AWKWARD]
        store("items", [item | {"categories": [item["item_id"]], "price": 0.1 + 0.2} for item in items])
        pairs = [(f"user {user}", AWKWARD[(user + step) % 8]) for user in range(12) for step in range(3)]
        store("events", [{"user_id": user, "item_id": item, "value": 4, "text": item} for user, item in pairs])
        store("events", [{"user_id": "undated", "item_id": "007"}], live=False)
        store("follows", [{"user_id": "user 1", "followee_id": "user 2"}])
        Item.objects.filter(external_id="007").update(client_data={"deep": [1.5, None, "é"]})
        Picture.objects.create(name="a" * 64, data=bytes(range(256)))
        member, key, token = Browser().register("ada"), keys.create(name="shop"), visitors.new_token()
        Browser().sign_in("ada", "a wrong guess")
        roles.assign(Account.objects.get(), roles.Role.EDITOR)
        member.mark("a/b", favorite=True)
        training.train(silent)
        last = Event.objects.latest("pk").pk
        Event.objects.filter(pk=last).delete()
        back_up(file)
        lists = listed(key, "recommendations", user_id="user 3")
        facts = {"rows": contents(), "lists": lists, "member": member, "key": key, "token": token, "last": last}
    return SimpleNamespace(site=site, file=file, **facts)


def test_a_site_moves_to_postgresql_and_back_with_everything_working(lived_in, new_site, tmp_path):
    file = lived_in.file
    for kind in ("postgres", "sqlite"):
        with new_site(kind).entered():
            schema.upgrade()
            fresh = structure()
            put_back(file)
            assert structure() == fresh
            assert contents() == lived_in.rows
            back_up(file := tmp_path / f"{kind}.zip")

            assert listed(lived_in.key, "recommendations", user_id="user 3") == lived_in.lists != []
            assert (settings.MODEL_FOLDER / State.objects.get().model.name / "manifest.json").exists()
            assert [item for item, _ in listed(lived_in.key, "search", q="harb leave")] == [AWKWARD[3]]
            assert lived_in.member.member["name"] == "ada"
            assert Browser().sign_in("ada").status_code == 204
            assert visitors.user_id(lived_in.token)
            assert (settings.HOME / "secret_key").read_text() == (lived_in.site.home / "secret_key").read_text()

            store("events", [{"user_id": "newcomer", "item_id": "new"}])
            assert Event.objects.latest("pk").pk > lived_in.last
            Event.objects.latest("pk").delete()
            assert Change.objects.count() == 1


def test_the_file_and_the_restored_database_are_private(lived_in, new_site):
    with new_site("sqlite").entered() as site:
        put_back(lived_in.file)
    for path in (lived_in.file, site.home / "recsite.sqlite3", site.home / "secret_key"):
        assert path.stat().st_mode & 0o077 == 0, path


@BOTH
def test_data_is_replaced_only_when_asked_and_never_by_half(lived_in, new_site, kind):
    def fail_late(stage, done):
        if done >= 0.9:
            raise KeyboardInterrupt

    with new_site(kind).entered() as site:
        schema.upgrade()
        store("users", [{"user_id": "already here"}])
        before = contents(), structure()
        with pytest.raises(InvalidInput, match="--replace"):
            put_back(lived_in.file)
        with pytest.raises(KeyboardInterrupt):
            put_back(lived_in.file, replace=True, progress=fail_late)
        with closing(psycopg2.connect(site.url, application_name="recsite") if site.url else other(site)) as server:
            server.cursor().execute("SELECT * FROM recommender_state")
            server.commit()
            with pytest.raises(InvalidInput, match="is running"):
                put_back(lived_in.file, replace=True)
        assert (contents(), structure()) == before
        put_back(lived_in.file, replace=True)
        assert contents() == lived_in.rows
    if kind == "sqlite":
        with closing(sqlite3.connect(site.home / "copies" / "before-restore.sqlite3")) as copy:
            assert copy.execute("SELECT external_id FROM recommender_profile").fetchall() == [("already here",)]


def other(site):
    return sqlite3.connect(site.home / "recsite.sqlite3", timeout=0)


def test_a_backup_replaces_a_database_that_is_past_reading(lived_in, new_site):
    with new_site("sqlite").entered() as site:
        (site.home / "recsite.sqlite3").write_bytes(b"rubbish" * 1000)
        with pytest.raises(InvalidInput, match="--replace"):
            put_back(lived_in.file)
        put_back(lived_in.file, replace=True)
        assert contents() == lived_in.rows


def test_damage_anywhere_is_found_before_anything_is_touched(lived_in, tmp_path):
    whole, file, chance = lived_in.file.read_bytes(), tmp_path / "damaged.zip", random.Random(0)
    with zipfile.ZipFile(lived_in.file) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    damaged = [b"", b"user_id,item_id\n", whole[:-1], whole[: len(whole) // 2]]
    for place in chance.sample(range(len(whole)), 60):
        damaged.append(whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :])
    refused = 0
    for content in damaged:
        file.write_bytes(content)
        try:
            with archive.opened(file) as (zipped, _):  # then it hit nothing that is read, such as a file's date
                assert {name: zipped.read(name) for name in members} == members
        except InvalidInput as error:
            refused += "damaged" in str(error)
    assert refused > 40


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"format": archive.FORMAT + 1, "more": 1}, "newer Recsite"),
        ({"migrations": [["recommender", "9999_later"]]}, "newer Recsite"),
        ({"rows": {"recommender_item": 9}}, "8 rows in place of 9"),
    ],
)
def test_a_backup_that_cannot_be_trusted_changes_nothing(lived_in, tmp_path, change, refusal):
    with zipfile.ZipFile(lived_in.file) as source, zipfile.ZipFile(tmp_path / "odd.zip", "w") as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, json.dumps(json.loads(data) | change) if name == archive.MANIFEST else data)
    with lived_in.site.entered():
        with pytest.raises(InvalidInput, match=refusal):
            put_back(tmp_path / "odd.zip", replace=True)
        assert contents() == lived_in.rows


@BOTH
def test_a_backup_is_of_one_moment_and_holds_up_no_writer(lived_in, new_site, tmp_path, kind):
    with new_site(kind).entered() as site:
        put_back(lived_in.file)
        with closing(psycopg2.connect(site.url) if site.url else other(site)) as writer:

            def write_meanwhile(stage, done):
                writer.cursor().execute("DELETE FROM recommender_event")
                writer.commit()

            manifest = back_up(tmp_path / "site.zip", write_meanwhile)
        assert manifest.rows["recommender_event"] == len(lived_in.rows["recommender_event"]) > 0
        assert not Event.objects.exists()


def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(lived_in, tmp_path):
    def disk_full(stage, done):
        raise OSError("No space left on device")

    (file := tmp_path / "site.zip").write_text("yesterday's")
    with lived_in.site.entered():
        with pytest.raises(OSError, match="No space"):
            back_up(file, disk_full)
        assert not connection.connection.in_transaction
        for path in (settings.HOME / "recsite.sqlite3", tmp_path, tmp_path / "nowhere" / "site.zip"):
            with pytest.raises(InvalidInput):
                back_up(path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["yesterday's"]


def test_the_model_goes_into_a_bucket_and_out_again(lived_in, new_site, tmp_path, bucket):  # noqa: F811
    with new_site("sqlite").entered():
        with override_settings(STORAGES=settings.STORAGES | {"models": _model_storage(bucket.address)}):
            put_back(lived_in.file)
            assert bucket.entries() == {State.objects.get().model.name}
            shutil.rmtree(settings.MODEL_FOLDER)
            assert back_up(tmp_path / "site.zip").files
        shutil.rmtree(settings.MODEL_FOLDER)
        assert back_up(tmp_path / "without.zip").files == []  # a lost model stops no backup
        put_back(tmp_path / "site.zip", replace=True)
        assert listed(lived_in.key, "recommendations", user_id="user 3") == lived_in.lists


def test_the_commands(lived_in, new_site, tmp_path):
    file, target = tmp_path / "site.zip", new_site("postgres").installation
    assert "8 items, 14 users and 37 events" in lived_in.site.installation.run("backup", file).stdout
    assert "8 items, 14 users and 37 events" in target.run("restore", file).stdout
    again = target.run("restore", file, check=False)
    assert again.returncode == 1 and "--replace" in again.stderr.splitlines()[-1]
