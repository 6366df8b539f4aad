"""Staff's journeys, among them the back-office cases of Li (2025), Table 6."""

import re
import uuid
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, axe_findings, button, fill_in, item_path, register, section, settle, visit

MAKE_ADMINISTRATOR = f"""
from accounts.models import Account
Account.objects.create_superuser("console-admin", password={PASSWORD!r})
"""


@pytest.fixture(scope="module")
def administrator(demo):
    """Removed afterwards, as the link that makes the first administrator works only while there is none."""
    demo.run("shell", "-c", MAKE_ADMINISTRATOR)
    yield "console-admin"
    demo.run(
        "shell", "-c", "from accounts.models import Account; Account.objects.get(username='console-admin').delete()"
    )


def sign_in(page, username):
    visit(page, "/console")
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    fill_in(page, "Sign in", username=username, password=PASSWORD)
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    return page


@pytest.fixture
def admin(page, administrator):
    return sign_in(page, administrator)


def go(page, name):
    page.get_by_role("navigation", name="Console").get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · Console · Recsite")
    settle(page)


def add_member(admin, role):
    username = f"staff-{uuid.uuid4().hex[:8]}"
    go(admin, "Users")
    button(admin, "Add user").click()
    admin.get_by_label("Role").select_option(role)
    fill_in(admin, "Save user", username=username, password=PASSWORD)
    expect(admin.get_by_role("heading", name=username)).to_be_visible()
    return username


def test_a_member_gets_neither_the_console_nor_its_code(page):
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    register(page)
    visit(page, "/console/users")
    expect(page.get_by_text("Your account has no staff role.")).to_be_visible()
    assert not [url for url in scripts if re.search("ConsoleShell|ReportPage|/api/v1/console/", url)]


def test_an_administrator_adds_modifies_and_deletes_content(admin, open_browser):
    go(admin, "Items")
    admin.get_by_role("link", name="Add item").click()
    picture = BytesIO()
    Image.new("RGB", (300, 200), "teal").save(picture, "PNG")
    admin.locator("[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(admin.get_by_label("Picture address")).to_have_value(re.compile("^/pictures/"))
    admin.get_by_label("Channel").select_option("shopping")
    fill_in(admin, "Save item", title="Brass <b>sextant</b>", item_id="console/1", price="12.5")
    expect(admin.get_by_role("heading", name="Brass <b>sextant</b>")).to_be_visible()
    fill_in(admin, "Save item", title="Pewter sextant")
    expect(admin.get_by_role("heading", name="Pewter sextant")).to_be_visible()

    visitor = open_browser()
    with visitor.expect_response("**/site/views/"):
        visit(visitor, item_path("console/1"))
    expect(visitor.get_by_role("heading", name="Pewter sextant")).to_be_visible()
    expect(visitor.locator("main img[src^='/pictures/']").first).to_have_js_property("naturalWidth", 300)

    go(admin, "Items")
    admin.get_by_label("Search items").fill("pewter sextant")
    expect(admin.locator("tbody tr")).to_have_count(1)
    admin.get_by_label("Select this page").check()
    button(admin, "Hide").click()
    expect(admin.locator("tbody")).to_contain_text("Hidden")
    button(admin, "Undo").click()
    expect(admin.locator("tbody")).to_contain_text("Listed")
    admin.get_by_role("link", name="Pewter sextant").click()
    button(admin, "Delete").click()
    expect(admin.get_by_role("dialog")).to_contain_text("This also deletes 1 event.")
    button(admin, "Delete for good").click()
    expect(admin.get_by_text("1 item deleted.")).to_be_visible()
    assert visitor.request.get("/api/v1/site/item/?item_id=console/1").status == 404


def test_an_administrator_adds_modifies_and_deletes_a_user(admin):
    username = add_member(admin, "")
    button(admin, "Edit").click()
    fill_in(admin, "Save user", name="Sample Person", occupation="cartographer")
    expect(admin.get_by_role("heading", name="Sample Person")).to_be_visible()
    button(admin, "Deactivate").click()
    expect(admin.get_by_text(re.compile("Deactivated · .*cartographer"))).to_be_visible()
    button(admin, "Delete").click()
    expect(admin.get_by_role("dialog")).to_contain_text("1 account")
    button(admin, "Delete for good").click()
    admin.get_by_label("Search by id").fill(username)
    expect(admin.get_by_text("No users match.")).to_be_visible()
    go(admin, "Audit log")
    expect(admin.locator("tbody tr").first).to_contain_text("Deleted a user")


def test_an_administrator_analyses_behaviour_down_to_one_users_list(admin):
    events = admin.locator("dd").first
    settle(admin)
    everything = events.inner_text()
    admin.get_by_label("Channel").select_option("novels")
    button(admin, "30 days").click()
    expect(admin).to_have_url(re.compile("start="))
    expect(events).not_to_have_text(everything)
    settle(admin)
    with admin.expect_download() as download:
        admin.get_by_role("link", name="Download Activity as CSV").click()
    rows = [line.split(",") for line in download.value.path().read_text("utf-8-sig").splitlines()[1:]]
    assert len(rows) == 30
    expect(events).to_have_text(f"{sum(int(cell) for row in rows for cell in row[2:]):,}")

    go(admin, "Segments")
    names = section(admin, "Audience segments").locator("li .strong").all_inner_texts()
    go(admin, "Users")
    admin.get_by_label("Search by id").fill("simulated-123")
    admin.get_by_role("link", name="simulated-123").click()
    assert section(admin, "Taste").locator(".notice .strong").inner_text() in names
    section(admin, "Current list").get_by_role("link").first.click()
    expect(admin.get_by_role("heading", name="Shown at place 1")).to_be_visible()
    expect(section(admin, "Sources")).to_contain_text("Found it")


def test_an_editor_previews_and_saves_a_rule_and_moderates_a_review(admin, open_browser, store):
    editor = sign_in(open_browser(), add_member(admin, "editor"))
    go(editor, "Rules")
    button(editor, "Add rule").click()
    editor.get_by_label("Action").select_option("pin")
    editor.get_by_label("Item", exact=True).fill("novel-candide")
    expect(editor.get_by_role("list", name="after").locator("li").first).to_contain_text("Candide")
    button(editor, "Save rule").click()
    expect(editor.locator("tbody")).to_contain_text("In force")
    assert editor.request.get("/api/v1/recommendations/").json()["results"][0]["title"] == "Candide"
    button(editor, "Delete").click()
    button(editor, "Delete rule").click()
    expect(editor.get_by_text("There are no rules.")).to_be_visible()

    store("events", [{"user_id": "spammer", "item_id": "novel-candide", "value": 1, "text": "Buy <i>followers</i>"}])
    go(editor, "Reviews")
    button(editor.locator("li", has_text="Buy <i>followers</i>"), "Remove").click()
    button(editor, "Remove for good").click()
    expect(editor.get_by_text("Buy <i>followers</i>")).to_have_count(0)


def test_an_analyst_is_offered_figures_and_nothing_to_change(admin, open_browser):
    analyst = sign_in(open_browser(), add_member(admin, "analyst"))
    links = analyst.get_by_role("navigation", name="Console").get_by_role("link")
    expect(links).to_have_text(["Overview", "Engagement", "Segments", "List results", "Models", "Experiments"])
    go(analyst, "Models")
    expect(analyst.get_by_text("This model").first).to_be_visible()
    expect(button(analyst, "Train now")).to_have_count(0)
    visit(analyst, "/console/users")
    expect(analyst.get_by_role("heading", name="There is no such page")).to_be_visible()


def test_training_shows_its_progress_and_is_cancelled(admin):
    go(admin, "Models")
    button(admin, "Train now").click()
    admin.wait_for_function("() => document.querySelector('progress')?.value > 0", timeout=120_000)
    button(admin, "Cancel training").click()
    expect(section(admin, "Training runs").locator("tbody tr").first).to_contain_text("Cancelled")


def test_an_experiment_names_no_winner_before_its_sample_is_in(admin):
    go(admin, "Experiments")
    button(admin, "New experiment").click()
    admin.get_by_role("group", name="Arm B").get_by_label("Lists from").select_option("popular")
    fill_in(admin, "Start experiment", name="Against popular")
    trial = section(admin, "Against popular")
    expect(trial).to_contain_text("B: Most popular items")
    expect(trial).to_contain_text("No winner yet.")
    button(trial, "Stop").click()
    button(admin, "Stop experiment").click()
    expect(trial).to_contain_text("stopped before the planned sample was in")


def test_a_key_is_created_and_revoked(admin, open_browser):
    go(admin, "API keys")
    button(admin, "Create key").click()
    fill_in(admin, "Create", name="Phone app")
    headers, program = (
        {"Authorization": f"Bearer {admin.get_by_label('New key').input_value()}"},
        open_browser().request,
    )
    assert program.get("/api/v1/recommendations/", headers=headers).ok
    button(admin.locator("tr", has_text="Phone app"), "Revoke").click()
    button(admin, "Revoke key").click()
    expect(admin.locator("tr", has_text="Phone app")).to_have_count(0)
    assert program.get("/api/v1/recommendations/", headers=headers).status == 401


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_is_accessible_and_fits_the_screen(open_browser, administrator, width, scheme):
    page = sign_in(open_browser(viewport={"width": width, "height": 800}, color_scheme=scheme), administrator)
    links = page.get_by_role("navigation", name="Console").get_by_role("link").all()
    paths = [link.get_attribute("href") for link in links]
    paths += ["/console/users?id=1", "/console/items?id=1", "/console/inspector?user=simulated-123&item_id=novel-emma"]
    faults = {}
    for path in paths:
        visit(page, path)
        too_wide = ["too wide"] * (page.evaluate("document.documentElement.scrollWidth") > width)
        if found := axe_findings(page) + too_wide:
            faults[path] = found
    assert not faults
