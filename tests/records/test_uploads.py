import pytest

from accounts.roles import Role
from recommender import tasks
from recommender.models import Event, Job, Upload
from recommender.services import jobs, schedule, uploads
from tests.console.staff import Staff, refusal

ORDERS = b"Orders\nKunde;Artikel;Menge\nann;a;1\nbob;b;2\n;c;1\n"
CHOICES = {"table": "events", "map": ["user_id=Kunde", "item_id=#2"], "kind": ["purchase"], "skip_bad_rows": True}


@pytest.fixture
def admin(db):
    return Staff(Role.ADMINISTRATOR)


def send(staff, content=ORDERS):
    return staff.send("post", "uploads/?name=orders.csv", content, content_type="text/csv")


def run(admin, path, **choices):
    admin.change("post", f"{path}start/", **CHOICES | choices)
    [job] = [job for job in schedule.tick() if job.kind == Job.Kind.IMPORT]
    tasks.run(job.pk)
    return admin.read(path)


def test_a_file_is_previewed_mapped_checked_and_imported_while_a_training_runs(admin):
    Job.objects.filter(pk=jobs.request(kind=Job.Kind.TRAIN, cause="").pk).update(status=Job.Status.RUNNING)
    path = f"uploads/{send(admin).json()['id']}/"
    unmapped = admin.change("post", f"{path}preview/", table="events")
    assert "needs a header row" in unmapped["problem"] and unmapped["rows"][0] == ["ann", "a", "1"]
    mapped = admin.change("post", f"{path}preview/", **CHOICES)
    assert ([column["field"] for column in mapped["columns"]], mapped["problem"]) == (["user_id", "item_id", None], "")

    assert run(admin, path, skip_bad_rows=False)["job"]["error"].startswith("orders.csv: Row 5, user_id")
    assert run(admin, path, dry_run=True)["report"]["good"] == 2
    assert not Event.objects.exists()
    done = run(admin, path)
    assert (done["report"]["stored"]["added"], done["report"]["rejected"], done["kept"]) == (2, 1, False)
    assert b"5,user_id: It is required.,,c,1" in admin.get(f"{path}rejects/").getvalue()


def test_imports_take_turns_and_removing_one_cancels_it(admin):
    first, second = (f"uploads/{send(admin).json()['id']}/" for _ in range(2))
    for path in (first, second):
        admin.change("post", f"{path}start/", **CHOICES)
    assert "being read already" in refusal(admin.send("post", f"{first}start/", CHOICES))
    earlier, later = Upload.objects.order_by("pk")
    assert schedule.tick() == [earlier.job]
    admin.change("delete", first)
    assert schedule.tick() == [later.job] and not earlier.path.exists()


def test_an_empty_or_oversized_file_is_refused(admin, monkeypatch):
    assert "empty" in refusal(send(admin, b""))
    monkeypatch.setattr(uploads, "LARGEST", 10)
    assert "can have up to" in refusal(send(admin))
    assert not Upload.objects.exists()


def test_only_administrators_import_and_only_editors_too_manage_feeds(db, api):
    editor, analyst = Staff(Role.EDITOR), Staff(Role.ANALYST)
    feed = {"url": "https://feeds.test/a"}
    assert send(editor).status_code == analyst.send("post", "feeds/", feed).status_code == 403
    assert api.get("/api/v1/console/uploads/").status_code == 403
    assert editor.send("post", "feeds/", feed).status_code == 201
    assert "there already" in refusal(editor.send("post", "feeds/", feed))
