"""Things that staff do in the console, for tests to put together."""

import uuid

from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, button, fill_in, settle, visit


def sign_in(page, username):
    visit(page, "/console")
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    fill_in(page, "Sign in", username=username, password=PASSWORD)
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    return page


def go(page, name):
    page.get_by_role("navigation", name="Console").get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · Console · Recsite")
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    settle(page)


def add_member(admin, role):
    username = f"staff-{uuid.uuid4().hex[:8]}"
    go(admin, "Users")
    button(admin, "Add user").click()
    admin.get_by_label("Role").select_option(role)
    fill_in(admin, "Save user", username=username, password=PASSWORD)
    expect(admin.get_by_role("heading", name=username)).to_be_visible()
    return username
