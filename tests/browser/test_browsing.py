import re

from playwright.sync_api import expect

from tests.browser.steps import EMMA, button, item_path, saving, section, settle, stored_events, titles, visit

CHANNELS = ["Shopping", "Websites", "Hot news", "Popular novels"]


def test_a_visitor_sees_five_of_each_channel_and_a_click_opens_one_and_changes_the_lists(page):
    visit(page, "/")
    expect(page.get_by_text("the audience is simulated")).to_be_visible()
    for name in CHANNELS:
        expect(titles(section(page, name))).to_have_count(5)
    novels = titles(section(page, "Popular novels"))
    chosen = novels.first.inner_text()

    with saving(page, "views"):
        novels.first.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(chosen)
    page.go_back()
    expect(novels.get_by_text(chosen, exact=True)).to_have_count(0)
    expect(novels).to_have_count(5)
    expect(page.get_by_text(f"Because you viewed “{chosen}”").first).to_be_visible()


def test_a_view_and_a_like_carry_the_id_of_the_list_that_led_to_them(page):
    with page.expect_response(re.compile("/recommendations/")) as listed:
        visit(page, "/channel/shopping")
    titles(page).first.get_by_role("link").click()
    with saving(page):
        button(page, "Favourite").click()
    source = listed.value.json()["recommendation_id"]
    assert [(one["kind"], one["recommendation_id"]) for one in stored_events(page)] == [
        ("view", source),
        ("favorite", source),
    ]
    assert source not in page.url


def test_a_first_visit_leads_from_interests_to_a_personal_home_page(page):
    visit(page, "/")
    page.get_by_role("link", name="Pick your interests").click()
    button(page, "Cooking").click()
    button(page, "Next").click()
    pick = page.get_by_role("list", name="Things to pick from").get_by_role("button").first
    name = pick.locator("> :last-child").inner_text()
    pick.click()
    with page.expect_response(re.compile("/recommendations/.*channel=websites.*limit=5")) as listed:
        button(page, "Show my home page").click()
    assert sum("Cooking" in item["categories"] for item in listed.value.json()["results"]) >= 3
    expect(titles(section(page, f"Because you liked {name}"))).to_have_count(5)


def test_the_welcome_can_be_skipped_for_good_and_stores_nothing(page):
    visit(page, "/")
    button(page, "Skip").click()
    visit(page, "/")
    expect(page.get_by_role("link", name="Tune your lists")).to_be_visible()
    assert page.request.get("/api/v1/site/download/").json() == {}


def test_a_channel_scrolls_on_without_repeats_and_back_returns_to_the_same_place(page):
    visit(page, "/channel/novels")
    expect(titles(page)).to_have_count(30)
    page.keyboard.press("End")
    expect(titles(page)).to_have_count(60)
    link = titles(page).nth(40).get_by_role("link")
    link.scroll_into_view_if_needed()
    shown, place = titles(page).all_inner_texts(), link.bounding_box()
    assert len(set(shown)) == len(shown)

    with saving(page, "views"):
        link.click()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert (titles(page).all_inner_texts()[:60], link.bounding_box()) == (shown[:60], place)

    page.get_by_role("navigation", name="Main").get_by_role("link", name="News").click()
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Novels").click()
    expect(titles(page)).to_have_count(30)


def test_a_channels_order_and_filters_are_in_its_address(page):
    visit(page, "/channel/news")
    for order in ("Trending", "Top rated", "Newest"):
        page.get_by_role("link", name=order).click()
        expect(titles(section(page, order)).first).to_be_visible()
    button(page, "Travel").click()
    button(page, "History").click()
    expect(page).to_have_url(re.compile("order=newest&category=Travel&category=History"))
    with page.expect_response(re.compile("/recommendations/")) as listed:
        page.reload()
    items = listed.value.json()["results"]
    expect(titles(page)).to_have_text([item["title"] for item in items])
    assert all({"Travel", "History"} & set(item["categories"]) for item in items)
    assert (dates := [item["published_at"] for item in items]) == sorted(dates, reverse=True)


def test_search_suggests_while_typing_and_filters_its_results(page):
    visit(page, "/")
    box = page.get_by_role("combobox", name="Search")
    box.press_sequentially("wuther")
    expect(page.get_by_role("option").first).to_contain_text("Wuthering Heights")
    box.press("ArrowDown")
    box.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Wuthering Heights")

    box.fill("garden")
    box.press("Enter")
    expect(titles(page).get_by_text("Windowsill Herb Garden")).to_be_visible()
    page.get_by_role("navigation", name="Channel").get_by_role("link", name="Novels").click()
    expect(titles(page).get_by_text("The Secret Garden")).to_be_visible()
    expect(titles(page).get_by_text("Windowsill Herb Garden")).to_have_count(0)
    button(page, "Science Fiction").click()
    expect(titles(page).get_by_text("The Secret Garden")).to_have_count(0)
    box.fill("zzzzqqq")
    box.press("Enter")
    expect(page.get_by_text("Nothing found")).to_be_visible()


def test_an_item_page_has_its_link_ratings_reviews_and_neighbours(page):
    visit(page, "/channel/novels?order=top_rated")
    with saving(page, "views"):
        titles(page).first.get_by_role("link").click()
    page.reload()
    expect(page.get_by_role("link", name="Find it at")).to_have_attribute("href", re.compile("^https://"))
    expect(page.get_by_role("img", name="Spread of ratings")).to_be_visible()
    expect(page.get_by_text(re.compile(r"We predict \d\.\d for you"))).to_be_visible()
    expect(section(page, "Reviews").get_by_role("link", name="Simulated user").first).to_be_visible()
    expect(titles(section(page, "More like this"))).to_have_count(5)
    expect(section(page, "In other channels").locator(".eyebrow")).to_have_text(
        ["Shopping", "Websites", "News", "Shopping", "Websites"]
    )


def test_imported_text_stays_text_and_only_web_links_are_live(page, store):
    markup = '<img src=x onerror="document.title=1"> {{ 1 + 1 }}'
    item = {"item_id": "../a/b 书 1&x=#", "title": markup, "channel": "odd/one", "categories": ["constructor"]}
    script = "javascript:document.title=1"
    store("items", [item | {"description": markup, "url": script, "image_url": script}])
    store("events", [{"user_id": "private@example.com", "item_id": item["item_id"], "value": 4, "text": markup}])
    try:
        visit(page, "/")
        page.get_by_role("link", name="Odd/one", exact=True).click()
        page.reload()
        titles(page).get_by_role("link", name=markup).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(markup)
        expect(section(page, "Reviews").get_by_text(markup)).to_be_visible()
        expect(page.locator("main img, a[href^=javascript]")).to_have_count(0)
        assert "private@" not in page.content()
    finally:
        store("items", [item | {"hidden": True}])
    page.refusals.add("404")
    page.goto(item_path(item["item_id"]))
    expect(page.get_by_role("heading", name="There is nothing at this address")).to_be_visible()


def test_a_picture_is_shown_and_a_broken_one_gives_way_to_a_designed_cover(page, store, demo):
    visit(page, "/")
    page.refusals.add("404")
    emma = {"item_id": "novel-emma", "title": "Emma", "channel": "novels"}
    cover = page.locator(".item > .cover")
    try:
        store("items", [emma | {"image_url": demo.url + page.locator("header img").get_attribute("src")}])
        visit(page, EMMA)
        expect(cover.locator("img")).to_have_js_property("complete", True)
        store("items", [emma | {"image_url": f"{demo.url}/static/gone.png"}])
        visit(page, EMMA)
        expect(cover).to_contain_text("Jane Austen")
    finally:
        store("items", [emma | {"image_url": ""}])


def test_a_list_that_fails_to_load_says_so_and_can_be_retried(page):
    page.refusals.add("503")
    page.route("**/recommendations/**", lambda route: route.fulfill(status=503, body="down"))
    page.goto("/channel/websites")
    expect(page.get_by_role("alert")).to_contain_text("This did not load")
    page.unroute("**/recommendations/**")
    button(page, "Try again").click()
    settle(page)
    expect(titles(page)).to_have_count(30)
