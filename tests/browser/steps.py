"""Things that a person does on the site, for tests to put together."""

import uuid
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
PASSWORD = "plain mossy lantern"
EMMA = "/item?id=novel-emma"


def settle(page):
    """Wait until the page has its heading and nothing on it is loading."""
    page.wait_for_function("() => document.querySelector('h1') && !document.querySelector('[aria-busy=true]')")


def visit(page, path):
    page.goto(path)
    settle(page)


def item_path(item_id):
    return f"/item?{urlencode({'id': item_id})}"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def titles(within):
    return within.locator("article h3")


def saving(page, path="marks"):
    """A block that ends once the server has answered the write made in it."""
    return page.expect_response(lambda answer: f"/site/{path}/" in answer.url and answer.request.method != "GET")


def fill_in(page, action, **fields):
    form = page.locator("form", has=button(page, action))
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    button(form, action).click()


def register(page, **more):
    username = f"reader-{uuid.uuid4().hex[:8]}"
    visit(page, "/register")
    fill_in(page, "Create account", username=username, password=PASSWORD, **more)
    expect(page.get_by_role("heading", name="For you")).to_be_visible()
    return username


def sign_out(page):
    page.get_by_role("button", name="Account:").click()
    button(page, "Sign out").click()
    expect(page.get_by_text("You are signed out.")).to_be_visible()


def stored_events(page):
    return page.request.get("/api/v1/site/download/").json().get("events", [])


def axe_findings(page):
    """Findings of any severity."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(one["id"], node["html"], node["failureSummary"]) for one in found for node in one["nodes"][:2]]
