"""Real processes and real connections, writing at once."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from recommender.models import Event, Item, Profile
from recommender.services.records import Counts, store
from tests.processes import Installation


@pytest.mark.django_db(transaction=True, serialized_rollback=True)
def test_concurrent_writers_lose_nothing_and_count_nothing_twice():
    fields = ["creator", "description", "url", "image_url"]

    def write(writer):
        counts = Counts()
        try:
            for turn in range(10):
                store("items", [{"item_id": turn, "title": "T", "channel": f"c{turn}", fields[writer]: "set"}])
                shared = [
                    {"user_id": f"{turn}-{n}", "item_id": f"bare{n}", "event_id": f"{turn}-{n}"} for n in range(5)
                ]
                rating = {"user_id": "ann", "item_id": turn, "value": writer + 1, "timestamp": 1000 + writer}
                counts += store("events", [*shared[:: 1 if writer % 2 else -1], rating])
        finally:
            connection.close()
        return counts

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(write, range(4)), Counts()) == Counts(added=60, updated=30, skipped=150)
    assert list(Event.objects.filter(value__isnull=False, superseded=False).values_list("value")) == [(4,)] * 10
    assert Item.objects.filter(**dict.fromkeys(fields, "set")).count() == 10
    assert (Profile.objects.count(), Item.objects.count()) == (51, 15)


def test_the_commands_carry_a_table_through_a_pipe_and_fail_in_one_line(tmp_path):
    site = Installation(tmp_path / "home")
    path = tmp_path / "items.csv"
    path.write_text("item_id,title,colour\n书 1,=Emma,red\n", encoding="utf-8")
    done = site.run("ingest", "items", path, "--channel", "novels")
    assert done.stdout == "items: 1 added, 0 updated, 0 skipped\n"
    assert "Columns ignored: 'colour'" in done.stderr

    exported = site.run("export", "items").stdout
    assert exported.splitlines()[1] == "书 1,'=Emma,novels,,,,,,,,,,false,"
    command = [sys.executable, "-m", "recsite", "ingest", "items", "/dev/stdin"]
    again = subprocess.run(command, input=exported, env=site.env, capture_output=True, encoding="utf-8")
    assert again.stdout == "items: 0 added, 0 updated, 1 skipped (1 repeated, 0 rejected)\n"

    failed = site.run("ingest", "users", tmp_path / "absent.csv", check=False)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "absent.csv: No such file" in failed.stderr
