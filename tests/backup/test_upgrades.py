import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import ApiKey
from recommender.errors import InvalidInput
from recommender.management import schema
from recommender.models import Profile
from tests.backup.sites import Site, back_up, put_back, structure


def set_up_an_early_version():
    """From before keys had a scope, the console had tables, or PostgreSQL had triggers."""
    call_command("migrate", "accounts", "0002", verbosity=0)
    call_command("migrate", "recommender", "0003", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO accounts_apikey VALUES (7, 'shop', 'digest', 'hint', '2026-01-02 03:04:05')")
        cursor.execute("INSERT INTO recommender_profile (external_id) VALUES ('ann')")


def holds_the_early_data():
    return (ApiKey.objects.get(pk=7).scope, Profile.objects.get().external_id) == ("server", "ann")


def test_an_upgrade_on_sqlite_starts_with_a_copy_and_an_older_backup_still_restores(new_site, tmp_path):
    with new_site("sqlite").entered() as site:
        set_up_an_early_version()
        back_up(tmp_path / "early.zip")
        schema.upgrade()
        schema.upgrade()
        assert holds_the_early_data()
        upgraded = {name for name, *_ in structure()}
    [copy] = (site.home / "copies").iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT * FROM accounts_apikey").fetchall() == [
            (7, "shop", "digest", "hint", "2026-01-02 03:04:05")
        ]
    for kind in ("postgres", "sqlite"):
        with new_site(kind).entered():
            put_back(tmp_path / "early.zip")
            assert holds_the_early_data()
            assert ApiKey.objects.create(name="next").pk == 8
            assert kind == "postgres" or {name for name, *_ in structure()} == upgraded


def test_a_new_home_makes_no_copy_and_refuses_a_newer_database(new_site):
    with new_site("sqlite").entered() as site:
        schema.upgrade()
        MigrationRecorder(connection).record_applied("recommender", "9999_later")
        with pytest.raises(InvalidInput, match=r"newer version.*recommender\.9999_later"):
            schema.upgrade()
    assert not (site.home / "copies").exists()


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_processes_that_start_at_once_upgrade_in_turn_and_agree_on_the_secret_key(new_site, kind):
    """On PostgreSQL they are on different hosts, with no home in common."""
    first = new_site(kind)
    sites = [first, Site(first.home.with_suffix(".other"), first.url) if first.url else first]
    with first.entered():
        set_up_an_early_version()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda site: site.installation.run("apikey", "create", "new"), sites))
    with first.entered():
        assert holds_the_early_data() and ApiKey.objects.count() == 3
    assert len({(site.home / "secret_key").read_text() for site in sites}) == 1
