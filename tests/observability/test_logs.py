import json
import logging
import sys

import pytest
from django.db import OperationalError, connection
from hypothesis import given
from hypothesis import strategies as st

from accounts import keys, passwords, setup
from accounts.models import Account
from recommender.services import visitors
from recsite import logs


@pytest.mark.parametrize("formatter", [logs.Text, logs.Json])
def test_no_secret_survives_in_a_message_a_field_or_a_traceback(db, formatter):
    account = Account.objects.create(username="ada")
    made = [keys.create(name="shop"), passwords.reset_path(account), setup.first_admin_path(), visitors.new_token()]
    secrets = {text: text[-20:] for text in made} | {
        "postgres://recsite:p@ss-word@db/recsite": "ss-word",
        "redis://:sesame@redis:6379/0": "sesame",
        "https://example.com/feed?api_key=sesame&page=2": "sesame",
        "Bearer opensesame": "sesame",
    }
    for text, secret in secrets.items():
        try:
            raise ValueError(text)
        except ValueError:
            record = logging.makeLogRecord({"msg": "At %s", "args": (text,), "exc_info": sys.exc_info(), "a": [text]})
        line = formatter().format(record)
        assert secret not in line and "[hidden]" in line and "ValueError" in line


@given(st.text())
def test_any_message_is_one_line_of_json(message):
    line = logs.Json().format(logging.makeLogRecord({"msg": message, "levelname": "ERROR", "name": "ours"}))
    assert len(line.splitlines()) == 1
    assert json.loads(line).items() >= {"message": logs.redact(message), "level": "ERROR", "logger": "ours"}.items()


def test_a_request_is_logged_by_its_route_and_only_when_asked_for(client, db, caplog):
    client.get("/livez")
    assert not [record for record in caplog.records if record.levelno == logging.INFO]
    caplog.clear()
    with caplog.at_level(logging.INFO):
        client.get("/pictures/private.webp?user_id=private")
    [line] = [logs.Json().format(record) for record in caplog.records]
    assert json.loads(line).items() >= {"method": "GET", "route": "/pictures/<slug:name>.webp", "status": 404}.items()
    assert "private" not in line


def failing(error):
    def fail(execute, *query):
        raise error

    return connection.execute_wrapper(fail)


def test_without_the_database_every_kind_of_endpoint_says_when_to_come_back(api, caplog):
    api.cookies.load({"csrftoken": "x" * 32, "sessionid": "x" * 32})
    with failing(OperationalError("the server\nwent away")):
        assert api.get("/livez").status_code == 200
        for path in ("healthz", "metrics", "api/v1/recommendations/", "gorse/api/popular", "pictures/a.webp"):
            answer = api.get(f"/{path}")
            assert (answer.status_code, answer["Retry-After"]) == (503, "5"), path
            assert answer.json()["error"]["code"] == "unavailable"
        for path in ("site/session/", "console/role/"):
            assert api.get(f"/api/v1/{path}", HTTP_AUTHORIZATION="").status_code == 503
    assert "the server went away" in caplog.text and "Traceback" not in caplog.text
    assert api.get("/healthz").status_code == 200


def test_a_crash_shows_its_cause_in_the_log_and_not_to_the_caller(api, caplog):
    api.raise_request_exception = False
    with failing(ValueError("an inner detail")):
        answer = api.get("/api/v1/recommendations/")
    assert (answer.status_code, answer.json()["error"]["code"]) == (500, "server_error")
    assert b"inner detail" not in answer.content and "inner detail" in caplog.text
