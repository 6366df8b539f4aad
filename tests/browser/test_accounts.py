import json
import re

from playwright.sync_api import expect

from tests.browser.steps import EMMA, PASSWORD, button, fill_in, register, saving, section, sign_out, titles, visit
from tests.processes import wait_for

NEW = "another quiet harbour"


def signed_in_as(page):
    return page.get_by_role("button", name="Account:")


def test_a_wrong_password_is_shown_and_the_right_one_leads_home_to_recommendations(page):
    username = register(page)
    sign_out(page)
    page.refusals.add("400")
    visit(page, "/sign-in?next=//example.org")
    fill_in(page, "Sign in", username=username, password="not the password")
    expect(page.get_by_role("alert")).to_have_text("The username or the password is wrong.")
    fill_in(page, "Sign in", password=PASSWORD)
    expect(page).to_have_url("/")
    expect(signed_in_as(page)).to_have_accessible_name(f"Account: {username}")
    expect(titles(section(page, "For you"))).to_have_count(7)


def test_the_fifth_wrong_password_asks_for_a_wait(page):
    page.refusals |= {"400", "429"}
    visit(page, "/sign-in")
    for _ in range(5):
        with saving(page, "session"):
            fill_in(page, "Sign in", username="nobody", password="a guess")
        expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Too many wrong passwords")


def test_history_follows_a_visitor_into_their_account_and_leaves_with_them(page):
    visit(page, EMMA)
    heart = button(page, "Favourite")
    with saving(page):
        heart.click()
    username = register(page)
    expect(section(page, "Because you liked Emma")).to_be_visible()
    sign_out(page)
    expect(page.get_by_text("Because you")).to_have_count(0)

    visit(page, EMMA)
    expect(heart).to_have_attribute("aria-pressed", "false")
    section(page, "Reviews").get_by_role("link", name="Sign in", exact=True).click()
    fill_in(page, "Sign in", username=username, password=PASSWORD)
    expect(heart).to_have_attribute("aria-pressed", "true")


def test_a_member_edits_their_profile_changes_their_password_downloads_and_deletes(page):
    username = register(page)
    visit(page, "/settings")
    fill_in(page, "Save profile", name="Tide Reader", age="36")
    expect(signed_in_as(page)).to_have_accessible_name("Account: Tide Reader")

    page.refusals.add("400")
    fill_in(page, "Change password", password=PASSWORD, new_password="123")
    expect(page.get_by_label("New password")).to_be_focused()
    expect(page.get_by_label("New password")).to_have_accessible_description(re.compile("too short"))
    fill_in(page, "Change password", new_password=NEW)
    expect(page.get_by_text("Your password is changed")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    data = json.loads(download.value.path().read_text())
    assert (data["account"]["username"], data["profile"]["age"]) == (username, 36)

    button(page, "Delete my account").click()
    fill_in(page, "Delete for good", password=NEW)
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    page.get_by_role("link", name="Sign in").click()
    fill_in(page, "Sign in", username=username, password=NEW)
    expect(page.get_by_role("alert")).to_contain_text("is wrong")


def test_a_reset_link_is_mailed_once_on_the_sites_own_address(page, open_browser, demo):
    username = register(page, email="tide@example.com")
    other = open_browser()
    visit(other, "/forgotten")
    for name in ("nobody@example.com", "TIDE@example.com", username):
        with saving(other, "password/forgotten") as answered:
            fill_in(other, "Send the link", name_or_email=name)
        assert answered.value.status == 204
        expect(other.get_by_text("a link is on its way")).to_be_visible()

    message = wait_for(lambda: demo.mail, 30)[0]
    assert message["To"] == "tide@example.com"
    visit(other, re.search(r"http://recsite\.test(/reset/\S+)", message.get_content())[1])
    fill_in(other, "Save and sign in", new_password=NEW)
    expect(signed_in_as(other)).to_have_accessible_name(f"Account: {username}")
    assert len(demo.mail) == 1


def test_the_link_printed_at_the_start_creates_the_administrator_once(page, demo):
    path = wait_for(lambda: re.search(r"/setup/\S+", demo.log.read_text()), 30)[0]
    visit(page, path)
    fill_in(page, "Create administrator", username="keeper", password=PASSWORD)
    expect(page.get_by_text("You are the administrator")).to_be_visible()
    page.refusals.add("400")
    visit(page, path)
    fill_in(page, "Create administrator", username="second", password=PASSWORD)
    expect(page.get_by_role("alert")).to_have_text("This link has been used or has expired.")
