"""One real `recsite demo` for all of these tests, and a fresh browser profile for each."""

import json
import re
import shutil
import sqlite3
import urllib.request
from contextlib import closing

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.smtp import mailbox
from tests.browser.steps import visit
from tests.processes import Installation

expect.set_options(timeout=20_000)

SIGN_IN = """
from django.test import Client
from accounts.models import Account
client = Client()
client.force_login(Account.objects.create_user("console-admin"), "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    assert (settings.FRONTEND / "index.html").exists(), "Build the pages first: npm run build, in frontend/"
    home = tmp_path_factory.mktemp("browser")
    with mailbox() as smtp:
        variables = {
            "RECSITE_URL": "http://recsite.test",
            "RECSITE_SMTP_URL": "smtp://{}:{}".format(*smtp.server_address),
            "RECSITE_FEED_NETWORKS": "127.0.0.1",
        }
        with Installation(home, variables).serve("demo") as server:
            server.mail = smtp.messages
            server.run = Installation(home / "demo", variables).run
            server.database = home / "demo/recsite.sqlite3"
            yield server


@pytest.fixture(scope="session")
def sql(demo):
    def run(statement, *parameters):
        with closing(sqlite3.connect(demo.database, timeout=60)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    return run


@pytest.fixture(scope="session")
def store(demo):
    """Send records as another server would."""
    headers = {"Authorization": f"Bearer {demo.run('apikey', 'create', 'tests').stdout.strip()}"}

    def send(table, records):
        body, kind = json.dumps(records).encode(), {"Content-Type": "application/json"}
        urllib.request.urlopen(urllib.request.Request(f"{demo.url}/api/v1/{table}/", body, headers | kind)).close()

    return send


# Not for the whole session: Django refuses queries while Playwright's event loop is open in the thread.
@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "These tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_browser(demo, chromium):
    """Any console error or request to another host fails the test, but for the refusals in `page.refusals`."""
    pages, faults = [], []

    def open_page(**options):
        options = {"viewport": {"width": 1280, "height": 800}, "locale": "en-US"} | options
        page = chromium.new_context(base_url=demo.url, reduced_motion="reduce", **options).new_page()
        page.refusals = set()

        def logged(message):
            refusal = re.match(r"Failed to load resource: (?:.*status of |net::)(\w+)", message.text)
            if message.type == "error" and not (refusal and refusal[1] in page.refusals):
                faults.append((message.text, message.location["url"]))

        page.on("console", logged)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(demo.url) or faults.append(request.url))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def page(open_browser):
    return open_browser()


@pytest.fixture(scope="session")
def _staff_cookie(demo):
    cookie = demo.run("shell", "--verbosity", 0, "-c", SIGN_IN).stdout.strip()
    return {"name": "sessionid", "value": cookie, "url": demo.url}


@pytest.fixture
def admin(page, _staff_cookie, sql):
    """For one test at a time, as the link that makes the first administrator works only while there is none."""
    promote = "UPDATE accounts_account SET is_staff = ?1, is_superuser = ?1 WHERE username = 'console-admin'"
    sql(promote, True)
    page.context.add_cookies([_staff_cookie])
    visit(page, "/console/inspector")
    yield page
    page.goto("about:blank")  # or a page that polls would be refused
    sql(promote, False)
