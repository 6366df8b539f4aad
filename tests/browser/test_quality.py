import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.steps import EMMA, axe_findings, button, register, saving, settle, visit

FOR_ANYONE = [
    *("/", "/welcome", "/welcome?step=items", "/sign-in", "/register", "/setup/x", "/forgotten", "/reset/x"),
    *("/me/taste", "/me/dislikes", "/search", "/nowhere"),
]
FOR_A_MEMBER = [
    *("/channel/shopping?category=Sport", "/channel/websites?category=Sport", "/channel/news?category=Sport"),
    *("/channel/novels?category=Fantasy", "/search?q=garden", "/item?id=news-001"),
    *("/me/taste", "/me/history", "/me/ratings", "/me/favorites", "/me/cart", "/people", "/people?show=following"),
    "/settings",
]


def check(page):
    settle(page)
    assert axe_findings(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_passes_axe_and_fits_the_screen(open_browser, scheme, width):
    page = open_browser(color_scheme=scheme, viewport={"width": width, "height": 800})
    for path in FOR_ANYONE:
        page.goto(path)
        check(page)

    register(page)
    visit(page, EMMA)
    page.get_by_role("slider", name="Your rating").press("End")
    for name in ("Favourite", "Shopping list", "Write a review"):
        button(page, name).click()
    with saving(page, "following"):
        page.get_by_role("button", name="Follow ").first.click()
    check(page)
    page.get_by_role("link", name="Simulated user").first.click()
    expect(page.get_by_role("link", name="All ratings")).to_be_visible()
    check(page)
    for path in FOR_A_MEMBER:
        page.goto(path)
        check(page)

    page.get_by_role("combobox", name="Search").fill("pe")
    expect(page.get_by_role("option").first).to_be_visible()
    check(page)
    page.get_by_role("button", name="Account:").click()
    check(page)
    visit(page, "/channel/novels?category=Romance")
    page.locator("article", has_text="“Emma”").first.get_by_role("button", name="Why this?").click()
    expect(button(page, "Forget Emma")).to_be_visible()
    check(page)


def test_the_chosen_colours_outlast_a_reload(page):
    visit(page, "/sign-in")
    button(page, "Dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_first_page_needs_under_200_kb_of_javascript_sent_compressed_and_cached(page):
    scripts = []
    page.on("response", lambda answer: answer.request.resource_type == "script" and scripts.append(answer))
    visit(page, "/")
    assert 0 < sum(len(gzip.compress(script.body())) for script in scripts) < 200_000
    for script in scripts:
        assert script.headers["content-encoding"] in ("br", "gzip")
        assert "immutable" in script.headers["cache-control"]
