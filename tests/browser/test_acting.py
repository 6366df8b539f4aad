import re

from playwright.sync_api import expect

from tests.browser.steps import EMMA, button, register, saving, section, stored_events, titles, visit


def kinds(page):
    return sorted(event["kind"] for event in stored_events(page))


def test_a_like_shows_before_the_server_answers_and_can_be_undone(page):
    visit(page, "/channel/shopping")
    held = []
    page.route(
        "**/site/marks/", lambda route: held.append(route) if route.request.method == "POST" else route.continue_()
    )
    heart = page.get_by_role("button", name="Favourite:").first
    with page.expect_request(lambda request: request.method == "POST"):
        heart.click()
    expect(heart).to_have_attribute("aria-pressed", "true")
    assert kinds(page) == []
    with saving(page):
        held[0].continue_()
    assert kinds(page) == ["favorite"]

    with saving(page, "undo"):
        button(page, "Undo").click()
    expect(heart).to_have_attribute("aria-pressed", "false")
    assert kinds(page) == []


def test_a_failed_save_is_shown_taken_back_and_can_be_retried(page):
    visit(page, "/channel/shopping")
    page.refusals.add("ERR_INTERNET_DISCONNECTED")
    basket = page.get_by_role("button", name="Shopping list:").first
    page.context.set_offline(True)
    basket.click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(basket).to_have_attribute("aria-pressed", "false")
    page.context.set_offline(False)
    with saving(page):
        button(page, "Try again").click()
    expect(basket).to_have_attribute("aria-pressed", "true")
    assert kinds(page) == ["cart"]


def test_a_visitors_quick_first_acts_all_land_in_one_history(page):
    visit(page, "/channel/novels")
    page.get_by_role("button", name="Favourite:").evaluate_all(
        "hearts => hearts.slice(0, 4).forEach(one => one.click())"
    )
    page.get_by_role("link", name="My taste").click()
    page.get_by_role("link", name="Favourites").click()
    expect(section(page, "Favourites").get_by_role("listitem")).to_have_count(4)


def test_not_interested_hides_a_card_and_all_of_it_works_by_keyboard(page):
    visit(page, "/channel/websites")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    title = titles(page).first.inner_text()
    titles(page).first.get_by_role("link").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Why this?")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, f"Why this? {title}")).to_be_focused()

    with saving(page):
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    expect(button(page, "Show it again")).to_be_focused()
    assert title not in titles(page).all_inner_texts() and kinds(page) == ["dislike"]
    with saving(page, "undo"):
        page.keyboard.press("Control+z")
    expect(titles(page).first).to_have_text(title)


def test_half_stars_are_set_by_pointer_and_by_keys(page):
    visit(page, EMMA)
    stars = page.get_by_role("slider", name="Your rating")
    stars.click(position={"x": stars.bounding_box()["width"] * 0.65, "y": 10})
    expect(stars).to_have_attribute("aria-valuetext", "3.5 stars")
    with page.expect_response(lambda answer: (answer.request.post_data or "").count('"rating":4')):
        stars.press("ArrowRight")
    page.reload()
    expect(stars).to_have_attribute("aria-valuetext", "4 stars")
    with saving(page):
        button(page, "Remove your rating").click()
    assert kinds(page) == ["view"]


def test_a_review_is_written_edited_followed_and_deleted(page, open_browser):
    author = register(page)
    visit(page, EMMA)
    button(page, "Write a review").click()
    words = page.get_by_role("textbox", name="Your review")
    words.fill("A first draft.")
    button(page, "Save review").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose how many stars")
    page.get_by_role("slider", name="Stars for your review").press("End")
    with saving(page):
        button(page, "Save review").click()
    button(page, "Edit").click()
    words.fill(f"Second thoughts of {author}.")
    with saving(page):
        button(page, "Save review").click()

    reader = open_browser()
    register(reader)
    visit(reader, EMMA)
    with saving(reader, "following"):
        button(reader, f"Follow {author}").click()
    visit(reader, "/people?show=following")
    expect(reader.get_by_text(f"Second thoughts of {author}.")).to_be_visible()
    reader.get_by_role("link", name=author).first.click()
    expect(reader.get_by_text("1 review · 1 rating · 1 follower")).to_be_visible()

    with saving(page):
        button(page, "Delete").click()
    reader.reload()
    expect(reader.get_by_text("No reviews yet")).to_be_visible()


def test_a_review_that_fails_to_save_keeps_its_words(page):
    register(page)
    visit(page, EMMA)
    page.refusals.add("500")
    page.route("**/site/marks/", lambda route: route.fulfill(status=500, body="<h1>Server Error</h1>"))
    button(page, "Write a review").click()
    page.get_by_role("textbox", name="Your review").fill("An hour's work.")
    page.get_by_role("slider", name="Stars for your review").press("End")
    button(page, "Save review").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.get_by_role("textbox", name="Your review")).to_have_value("An hour's work.")


def test_why_this_names_the_cause_which_can_be_forgotten(page):
    visit(page, EMMA)
    with saving(page):
        button(page, "Favourite").click()
    visit(page, "/channel/novels")
    because = page.locator("article", has_text="Because you saved “Emma”")
    because.first.get_by_role("button", name="Why this?").click()
    button(page.get_by_role("dialog"), "Forget Emma").click()
    expect(because).to_have_count(0)
    assert kinds(page) == []
    button(page, "Undo").click()
    expect(because.first).to_be_visible()
    assert kinds(page) == ["favorite", "view"]


def test_less_like_this_turns_a_category_down_and_my_taste_turns_it_back(page):
    visit(page, "/channel/shopping")
    before = titles(page).all_inner_texts()
    page.get_by_role("button", name="Why this?").first.click()
    less = page.get_by_role("dialog").get_by_role("button", name="Less ").first
    category = less.inner_text().strip().removeprefix("Less ")
    less.click()
    expect(titles(page).first).not_to_have_text(before[0])

    visit(page, "/me/taste")
    row = section(page, "Categories").get_by_role("listitem").filter(has_text=category)
    expect(row).to_contain_text("Less")
    with saving(page, "taste"):
        button(row, f"More {category}").click()
    expect(row).to_contain_text("Normal")
    assert page.request.get("/api/v1/site/taste/").json()["dials"] == {}


def test_my_taste_charts_likes_and_keeps_novelty_and_interests(page):
    visit(page, EMMA)
    with saving(page):
        button(page, "Favourite").click()
    visit(page, "/me/taste")
    expect(section(page, "Categories")).to_contain_text(re.compile(r"Romance\s*\d+%"))
    expect(section(page, "Topics").get_by_role("listitem").first).to_be_visible()
    with saving(page, "taste"):
        page.get_by_role("slider", name="Novelty").press("End")
    page.get_by_label("New interest").fill("tide pools")
    with saving(page, "taste"):
        button(page, "Add").click()
    page.reload()
    expect(page.get_by_role("slider", name="Novelty")).to_have_value("1")
    expect(button(page, "Remove tide pools")).to_be_visible()


def test_every_shelf_lets_an_item_be_removed(page):
    visit(page, EMMA)
    for name in ("Favourite", "Shopping list"):
        button(page, name).click()
    page.get_by_role("slider", name="Your rating").press("End")
    page.get_by_role("link", name="My taste").click()
    left = ["cart", "favorite", "rating", "view"]
    for shelf, kind in {
        "Shopping list": "cart",
        "Favourites": "favorite",
        "Ratings": "rating",
        "History": "view",
    }.items():
        page.get_by_role("link", name=shelf).click()
        remove = button(section(page, shelf), "Remove Emma")
        expect(remove).to_be_visible()
        with saving(page, "forget" if shelf == "History" else "marks"):
            remove.click()
        expect(page.get_by_text("Nothing here yet")).to_be_visible()
        left.remove(kind)
        assert kinds(page) == left
