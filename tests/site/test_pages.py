import pytest

from recsite import pages
from tests.processes import Installation


@pytest.fixture
def frontend(settings, tmp_path):
    settings.FRONTEND = tmp_path
    pages._page.cache_clear()
    yield tmp_path
    pages._page.cache_clear()


@pytest.mark.parametrize("path", ["/", "/item?id=a/b", "/channel/%E4%B9%A6%2F1", "/reset/1.abc"])
def test_every_address_gives_the_app_with_its_cookie_and_policy(client, frontend, path):
    (frontend / "index.html").write_text("the app")
    response = client.get(path)
    assert response.content == b"the app" and response.cookies["csrftoken"].value
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-cache" in response["Cache-Control"]


@pytest.mark.parametrize("path", ["/api/v1/nothing/", "/static/assets/gone.js"])
def test_a_missing_endpoint_or_file_is_not_answered_with_the_app(client, path):
    response = client.get(path)
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")


def test_an_unbuilt_frontend_says_how_to_build_it(client, frontend):
    response = client.get("/")
    assert response.status_code == 503 and b"npm run build" in response.content


@pytest.mark.parametrize(
    ("variables", "named"),
    [({"RECSITE_SMTP_URL": "smtp://127.0.0.1:1"}, "RECSITE_URL"), ({"RECSITE_CURRENCY": "€"}, "RECSITE_CURRENCY")],
)
def test_a_setting_that_cannot_work_stops_the_start_with_one_line(tmp_path, variables, named):
    done = Installation(tmp_path, variables).run("resetlink", "ada", check=False)
    assert done.returncode and named in done.stderr and len(done.stderr.splitlines()) == 1
