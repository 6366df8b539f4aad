"""Files and feeds that come in through the browser: staff's imports, feeds, and a member's own library."""

import re

from playwright.sync_api import expect

from tests.browser.staff import go
from tests.browser.steps import axe_findings, button, fill_in, register, section, settle, stored_events, titles, visit
from tests.feeds.publisher import publishing, rss

JOB = 120_000  # milliseconds: a job waits for the dispatcher, and for a process to start
ORDERS = "who;thing;stars\nimported-1;novel-emma;4\nimported-1;novel-dracula;lots\nimported-2;novel-emma;5\n"
LIBRARY = "Book Id,Title,Author,My Rating,Exclusive Shelf\n1,Emma,Jane Austen,5,read\n2,Unwritten,Nobody,4,read\n"


def choose_file(page, name, text):
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_a_file_is_previewed_mapped_and_imported_without_its_bad_row(admin):
    go(admin, "Import")
    choose_file(admin, "orders.csv", ORDERS)
    preview = admin.get_by_role("group", name="Preview")
    expect(preview).to_contain_text("novel-dracula")
    expect(button(admin, "Import")).to_be_disabled()
    for place, field in enumerate(["user_id", "item_id", "value"]):
        preview.locator("select").nth(place).select_option(field)
    admin.get_by_label("Skip bad rows").check()
    button(admin, "Import").click()
    expect(admin.get_by_text("Imported as events.")).to_be_visible(timeout=JOB)
    expect(admin.locator("dl div", has_text="Added").locator("dd")).to_have_text("2")
    assert axe_findings(admin) == []
    with admin.expect_download() as download:
        section(admin, "Rejected rows").get_by_role("link", name="Save as CSV").click()
    assert "lots" in download.value.path().read_text("utf-8-sig")

    go(admin, "Users")
    admin.get_by_label("Search by id").fill("imported-1")
    admin.get_by_role("link", name="imported-1").click()
    expect(section(admin, "History").locator("tbody tr")).to_have_text([re.compile("Emma.*4 ★")])


def test_a_feed_brings_its_stories_and_a_broken_one_says_why(admin):
    go(admin, "Feeds")
    with publishing() as web:
        web.pages["/harbour"] = rss({"title": "Quayside ferris wheel opens", "link": "https://harbour.test/wheel"})
        outlines = "".join(f'<outline type="rss" xmlUrl="{web.url}/{name}"/>' for name in ("harbour", "gone"))
        choose_file(admin, "feeds.opml", f'<opml version="2.0"><body>{outlines}</body></opml>')
        working, broken = admin.locator("tr", has_text="/harbour"), admin.locator("tr", has_text="/gone")
        expect(working).to_contain_text("Working", timeout=JOB)
        expect(broken).to_contain_text(re.compile("404.*Broken"), timeout=JOB)
        assert axe_findings(admin) == []

        admin.refusals.add("400")
        button(admin, "Add feed").click()
        fill_in(admin, "Add", url=f"{web.url}/harbour")
        expect(admin.get_by_role("dialog")).to_contain_text("This feed is there already.")
        admin.keyboard.press("Escape")
        button(working, "Pause").click()
        expect(working).to_contain_text("Paused")
        for row in (working, broken):
            button(row, "Remove").click()
            button(admin, "Remove feed").click()
            expect(row).to_have_count(0)
    visit(admin, "/search?q=quayside+ferris")
    expect(titles(admin)).to_have_text(["Quayside ferris wheel opens"])


def test_a_member_brings_their_library_and_a_wrong_file_is_refused(page):
    register(page)
    visit(page, "/me/taste")
    panel = section(page, "Bring your library")
    page.refusals.add("400")
    choose_file(page, "notes.csv", "nothing,useful\n1,2\n")
    expect(panel.get_by_role("alert")).to_contain_text("Goodreads")
    choose_file(page, "goodreads_library_export.csv", LIBRARY)
    expect(panel.get_by_role("status")).to_contain_text("Of your 2 books, we have 1.")
    settle(page)
    assert [(event["item_id"], event["kind"]) for event in stored_events(page)] == [("novel-emma", "favorite")]
