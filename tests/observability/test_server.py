"""What only a real server shows. It has two web processes, and stands as it would behind a TLS proxy."""

import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests

from tests.observability.scraping import total
from tests.processes import Installation, wait_for

EVENTS = "/api/v1/events/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    variables = {"RECSITE_URL": "https://recs.example.com", "RECSITE_LOG_LEVEL": "info"}
    installation = Installation(tmp_path_factory.mktemp("home"), variables)
    (installation.home / "run" / "metrics-of-a-killed-server").mkdir(parents=True)
    key = installation.run("apikey", "create", "test").stdout.strip()
    with installation.serve("serve", "--workers", 2) as server:

        def call(method, path, headers=None, **more):
            headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"} | (headers or {})
            return requests.request(method, server.url + path, headers=headers, allow_redirects=False, **more)

        def logged():
            return [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith('{"')]

        wait_for(lambda: call("GET", "/livez") and len({line["pid"] for line in logged() if "route" in line}) == 2)
        yield SimpleNamespace(call=call, logged=logged, key=key, log=server.log, home=installation.home)


def test_a_rate_limit_and_the_metrics_hold_across_processes(site):
    def ask(turn):
        cookie = {"Cookie": f"csrftoken={'x' * 32}", "X-CSRFToken": "x" * 32, "Origin": "https://recs.example.com"}
        headers = cookie | {"Authorization": "", "X-Forwarded-For": f"203.0.113.{turn}"}
        return site.call("POST", route, headers, json={"name_or_email": "ada"}).status_code

    route = "/api/v1/site/password/forgotten/"
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(ask, range(100)))
    assert (statuses.count(400), statuses.count(429)) == (60, 40)  # the site sends no mail
    assert len({line["pid"] for line in site.logged() if line.get("route") == route}) == 2
    for _ in range(4):
        text = site.call("GET", "/metrics").text
        assert total(text, "recsite_requests_total", route=route, status="429") == 40
        assert total(text, "recsite_request_seconds_count", route=route) == 100
    assert len(list(site.home.glob("run/metrics-*"))) == 1


def test_a_body_in_chunks_is_read_whole_up_to_the_limit(site):
    pieces = [b'[{"user_id": "ann",', *[b" " * 2**16] * 20, b'"item_id": "a"}]']
    assert site.call("POST", EVENTS, data=iter(pieces)).json()["added"] == 1
    refused = site.call("POST", EVENTS, data=iter([b" " * 2**20] * 16 + [b"[]"]))
    assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")
    assert site.call("POST", "/api/v1/rank/", data=iter(pieces)).status_code == 413


def test_a_client_that_sends_far_too_much_still_reads_why_it_was_refused(site):
    assert site.call("POST", EVENTS, data=b" " * 2**26).json()["error"]["code"] == "too_large"


def test_plain_http_is_sent_to_the_sites_own_address_and_nothing_loops(site):
    plain = {"X-Forwarded-Proto": "http", "Host": "localhost"}
    assert site.call("GET", "/item?id=1", plain).headers["Location"] == "https://recs.example.com/item?id=1"
    assert site.call("GET", "/healthz", plain).status_code == 200
    for headers in ({}, {"X-Forwarded-Proto": "https"}):
        page = site.call("GET", "/", headers)
        assert "max-age=15552000" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]


def test_the_log_holds_no_key_and_no_reset_link(site):
    site.call("GET", f"/reset/1.sesame?key={site.key}")
    site.call("POST", "/reset/1.sesame")
    assert any(line.get("route") == "page" for line in site.logged())
    assert "sesame" not in site.log.read_text() and site.key not in site.log.read_text()
