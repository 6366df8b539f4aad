from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.utils import timezone

from accounts import passwords
from accounts.models import Account
from recsite import home, housekeeping
from tests.processes import Installation, wait_for
from tests.site.browsers import Browser


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    variables = {"RECSITE_URL": "https://recs.example.com", "DEBUG": "1", "DJANGO_DEBUG": "1"}
    done = Installation(tmp_path, variables).run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in done.stdout


def test_each_home_makes_its_own_key_for_its_owner_alone(tmp_path):
    for folder in (tmp_path / "a", tmp_path / "b"):
        home.prepare(folder)
        assert len(home.secret_key(folder)) >= 50
        assert [path.stat().st_mode & 0o077 for path in (folder, folder / "secret_key")] == [0, 0]
    assert home.secret_key(tmp_path / "a") == home.secret_key(tmp_path / "a") != home.secret_key(tmp_path / "b")


def test_a_key_from_the_environment_is_written_nowhere(tmp_path):
    secret = "$0123456789abcdef" * 4
    Installation(tmp_path, {"RECSITE_SECRET_KEY": secret}).run("backup", tmp_path / "site.zip")
    assert not (tmp_path / "secret_key").exists()
    assert not any(secret.encode() in path.read_bytes() for path in tmp_path.iterdir() if path.is_file())


@pytest.mark.parametrize(
    ("name", "value"),
    [("RECSITE_SECRET_KEY", "short"), ("RECSITE_URL", "recs.example.com"), ("RECSITE_PROXIES", "yes")],
)
def test_a_setting_that_would_be_unsafe_stops_the_start(tmp_path, name, value):
    done = Installation(tmp_path, {name: value}).run("resetlink", "ada", check=False)
    assert done.returncode and name in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "path",
    ["/", "/console", "/api/docs/", "/api/v1/items/", "/api/nothing", "/livez", "/static/rest_framework/js/csrf.js"],
)
def test_every_answer_has_a_strict_policy(client, path):
    response = client.get(path)
    policy = response["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert response["X-Content-Type-Options"] == "nosniff"


def test_the_api_reference_needs_nothing_that_the_policy_forbids(client):
    page = client.get("/api/docs/").content.decode()
    assert "swagger-ui-bundle.js" in page
    assert "<style" not in page and "<script>" not in page and "//" not in page


def test_a_form_from_elsewhere_is_refused_in_the_one_format(visitor):
    answer = visitor.client.post("/", {"field": "value"})
    assert answer.status_code == 403 and "CSRF" in answer.json()["error"]["message"]


def test_a_reset_tells_nobody_who_has_an_account_and_its_link_ignores_the_host_header(transactional_db, settings):
    settings.SENDS_MAIL, settings.SITE_URL, settings.ALLOWED_HOSTS = True, "https://recs.example.com", ["*"]
    Account.objects.create(username="owner", email="owner@example.com")
    forged = {"HTTP_HOST": "forged.example", "HTTP_X_FORWARDED_HOST": "forged.example"}
    answers = [
        Browser().send("post", "password/forgotten/", {"name_or_email": name}, **forged) for name in ("nobody", "owner")
    ]
    assert [(one.status_code, one.content) for one in answers] == [(204, b"")] * 2
    [message] = wait_for(lambda: mail.outbox)
    link = next(word for word in message.body.split() if "://" in word)
    assert link.startswith("https://recs.example.com/reset/") and "forged" not in message.body
    assert passwords.holder(link.rpartition("/")[2]).username == "owner"


def test_an_unknown_name_costs_a_password_hash_like_a_known_one(owner, monkeypatch):
    from django.contrib.auth.hashers import MD5PasswordHasher

    hashed, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *given: hashed.append(given[1]) or encode(*given))
    known, unknown = Browser().sign_in("owner", "first guess"), Browser().sign_in("nobody", "second guess")
    assert (known.status_code, known.content) == (unknown.status_code, unknown.content)
    assert hashed == ["first guess", "second guess"]


def test_no_id_in_any_request_reaches_another_members_data(owner, outsider):
    owner.mark("a", favorite=True, cart=True)
    owner.do("taste/", interests=["Sea"])
    owner.send("put", f"following/{outsider.member['id']}/")
    before = owner.read("download/")
    key, user_id = owner.member["id"], before["profile"]["user_id"]
    ids = {"id": key, "pk": key, "person": key, "profile": user_id, "user_id": user_id, "username": "owner"}
    for path in ("account/", "download/", "marks/", "taste/", "following/", "session/", "shelf/", f"people/{key}/"):
        seen = outsider.get(path, shelf="history", **ids).content.decode()
        assert not any(private in seen for private in ("owner@example.com", user_id, "Sea", '"a"')), path
    details = outsider.read("account/") | {"name": "Changed"}
    assert outsider.send("put", "account/", details | ids).status_code == 200
    outsider.do("marks/", item_id="a", favorite=False, **ids)
    outsider.do("taste/", interests=[], **ids)
    outsider.send("delete", f"following/{outsider.member['id']}/", ids)
    outsider.do("erase/", password="plain mossy lantern", **ids)
    assert owner.read("download/") == before | {"following": []}


def test_expired_sessions_are_cleared_and_the_others_stay(owner, monkeypatch):
    monkeypatch.setattr(housekeeping, "STEP", 2)
    past = timezone.now() - timedelta(seconds=1)
    Session.objects.bulk_create(Session(session_key=str(key), expire_date=past) for key in range(5))
    housekeeping.sweep()
    assert Session.objects.count() == 1 and owner.member
