"""Staff's journeys, among them the back-office cases of Li (2025), Table 6."""

import re
import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.staff import add_member, go, sign_in
from tests.browser.steps import axe_findings, button, fill_in, item_path, register, section, settle, visit
from tests.processes import wait_for


@pytest.fixture(scope="module", autouse=True)
def _old_list(sql):
    """Logged now, so that the server's turn to archive it comes while other tests run."""
    columns = "recommendation_id, micros, placement, channel, items, sources, missed_search"
    values = """'old', ?, 'newsletter', '', '[1, 2]', '["popular", "popular"]', ''"""
    sql(f"INSERT INTO recommender_impression ({columns}) VALUES ({values})", int(time.time() - 91 * 86_400) * 10**6)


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
    assert axe_findings(admin) == []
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
    go(admin, "Overview")
    events = admin.locator("dd").first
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
    assert axe_findings(editor) == []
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
    button(admin, "Schedule").click()
    fill_in(admin, "Save", train_every_hours="48")
    expect(admin.get_by_text("trained every 48 hours")).to_be_visible()
    button(admin, "Train now").click()
    admin.wait_for_function("() => document.querySelector('progress')?.value > 0", timeout=120_000)
    button(admin, "Cancel training").click()
    expect(section(admin, "Training runs").locator("tbody tr").first).to_contain_text("Cancelled")


def test_an_experiment_names_no_winner_before_its_sample_is_in(admin):
    go(admin, "Experiments")
    button(admin, "New experiment").click()
    admin.get_by_role("group", name="Arm B").get_by_label("Lists from").select_option("popular")
    assert axe_findings(admin) == []
    fill_in(admin, "Start experiment", name="Against popular")
    trial = section(admin, "Against popular")
    expect(trial).to_contain_text("B: Most popular items")
    expect(trial).to_contain_text("No winner yet.")
    button(trial, "Stop").click()
    button(admin, "Stop experiment").click()
    expect(trial).to_contain_text("stopped before the planned sample was in")


def test_a_category_is_renamed_and_a_channel_comes_and_goes(admin, store):
    store("items", [{"item_id": "console/2", "title": "Tin whistle", "channel": "shopping", "categories": ["Musik"]}])
    go(admin, "Channels")
    admin.get_by_label("Search categories").fill("musik")
    button(admin.locator("tr", has_text="Musik"), "Rename").click()
    fill_in(admin, "Rename category", new_name="Musikalia")
    expect(section(admin, "Categories").get_by_role("link")).to_have_text(["Musikalia"])
    button(admin, "Add channel").click()
    fill_in(admin, "Save", name="podcasts", lifetime_days="7")
    row = admin.locator("tr", has_text="podcasts")
    expect(row).to_contain_text("7 days")
    button(row, "Delete").click()
    button(admin, "Delete channel").click()
    expect(row).to_have_count(0)


def test_only_a_submitted_search_counts_as_missed_and_the_server_archives_old_lists(admin, sql):
    box = admin.get_by_role("combobox", name="Search")
    for typed in ("xylo", "xylozither"):
        with admin.expect_response(re.compile(f"q={typed}&")):
            box.fill(typed)
    box.press("Enter")
    logged = "SELECT 1 FROM recommender_impression WHERE missed_search = 'xylozither' AND placement = 'search'"
    wait_for(lambda: sql(logged))
    wait_for(lambda: not sql("SELECT 1 FROM recommender_impression WHERE recommendation_id = 'old'"))

    visit(admin, "/console/results")
    expect(section(admin, "Searches that found nothing").locator("li", has_text="xylo")).to_have_text(["xylozither1"])
    button(admin, "By placement as a table").click()
    expect(admin.locator("tr", has_text="newsletter").locator("td").nth(1)).to_have_text("2")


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
def test_every_page_is_accessible_and_fits_the_screen(admin, width, scheme):
    def check():
        too_wide = ["too wide"] * (admin.evaluate("document.documentElement.scrollWidth") > width)
        return {admin.url: found} if (found := axe_findings(admin) + too_wide) else {}

    admin.set_viewport_size({"width": width, "height": 800})
    admin.emulate_media(color_scheme=scheme)
    faults = {}
    for name in admin.get_by_role("navigation", name="Console").get_by_role("link").all_inner_texts():
        go(admin, name.strip())
        faults |= check()
    for path in ("users?id=1", "items?id=1", "inspector?user=simulated-123&item_id=novel-emma"):
        visit(admin, f"/console/{path}")
        faults |= check()
    assert not faults
