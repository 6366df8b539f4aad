from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from admin_panel.models import Picture
from recommender.models import Event, Item, Rule
from recommender.services.records import store
from tests.console.staff import listed, refusal
from tests.site.browsers import Browser, fault


def found(api, words):
    return [card["item_id"] for card in api.get("/api/v1/search/", {"q": words}).json()["results"]]


def test_an_added_or_edited_item_is_searchable_at_once(editor, api):
    key = editor.do("items/", item_id="a/b 书", title="Walnut desk", channel="shopping", price=9)["key"]
    assert found(api, "walnut") == ["a/b 书"]
    assert editor.change("patch", f"items/{key}/", title="Oak desk")["price"] == 9
    assert (found(api, "walnut"), found(api, "oak")) == ([], ["a/b 书"])


def test_adding_never_overwrites_and_bad_fields_are_named(site, editor):
    assert fault(editor.post("items/", item_id="space-1", title="Other", channel="news")) == "item_id"
    assert editor.item("space-1")["title"] != "Other"
    assert fault(editor.post("items/", title="Cheap", channel="news", price=-1)) == "price"
    assert fault(editor.post("items/", channel="news")) == "title"


def test_items_are_filtered_and_paged_on_the_server(site, editor):
    store("events", [{"user_id": "u", "item_id": "bare"}])
    store("items", [{"item_id": "space-1", "hidden": True}, {"item_id": "space-2", "expires_at": "2001-01-01"}])
    page = editor.read("items/", category="Space", channel="novels", limit=15, offset=15)
    assert (page["count"], len(page["results"])) == (20, 5)
    states = {state: editor.rows("items/", "item_id", state=state) for state in ("hidden", "expired", "bare")}
    assert states == {"hidden": ["space-1"], "expired": ["space-2"], "bare": ["bare"]}
    assert editor.read("items/", state="listed")["count"] == 158
    assert editor.item("space-0")["events"] == Event.objects.filter(item__external_id="space-0").count()


@pytest.mark.parametrize("action", ["hide", "delete"])
def test_items_hidden_or_deleted_in_bulk_are_in_no_list(site, editor, api, action):
    gone = listed(api)[:3]
    editor.do("items/bulk/", action=action, keys=[editor.item(item_id)["key"] for item_id in gone])
    assert not set(gone) & set(listed(api, limit=100))


def test_bulk_changes_of_channel_and_category(site, editor):
    keys = [editor.item(item_id)["key"] for item_id in ("space-1", "garden-1")]
    for action, value in [("move", "news"), ("tag", "Sale"), ("tag", "sale"), ("untag", "space")]:
        editor.do("items/bulk/", action=action, value=value, keys=keys)
    changed = Item.objects.filter(channel="news").order_by("pk").values_list("categories", flat=True)
    assert list(changed) == [["Garden", "Sale"], ["Sale"]]


def test_deleting_takes_just_what_it_said(site, editor):
    store("events", [{"user_id": "critic", "item_id": "space-0", "value": 4, "text": "Fine."}])
    editor.do("rules/", action="pin", item_id="space-0")
    keys, events = [editor.item("space-0")["key"]], Event.objects.count()
    said = editor.do("items/impact/", keys=keys)
    editor.do("items/bulk/", action="delete", keys=keys)
    assert (said["event"], said["review"], said["rule"]) == (events - Event.objects.count(), 1, 1)
    assert not Rule.objects.exists()


def test_a_channel_is_added_given_a_lifetime_and_deleted_only_when_empty(editor, api):
    editor.do("channels/", name="Films")
    assert fault(editor.post("channels/", name="films")) == "name"
    store(
        "items",
        [
            {"item_id": day, "title": "Film", "channel": "Films", "published_at": day}
            for day in ("2020-01-01", "2020-03-01")
        ],
    )
    assert len(listed(api)) == 2
    editor.change("patch", "channels/", name="Films", lifetime_days=7)
    assert listed(api) == ["2020-03-01"]
    assert "still has items" in refusal(editor.send("delete", "channels/", {"name": "Films"}))
    assert "always exist" in refusal(editor.send("delete", "channels/", {"name": "news"}))
    editor.do("items/bulk/", action="delete", keys=editor.rows("items/", "key"))
    editor.change("delete", "channels/", name="Films")
    assert len(editor.read("channels/")) == 4


def test_categories_merge_and_their_rules_follow(site, editor, api):
    editor.do("rules/", action="block", category="space")
    editor.change("patch", "categories/", name="Space", new_name="Sky")
    assert not any(item_id.startswith("space") for item_id in listed(api, limit=100))
    editor.change("patch", "categories/", name="Garden", new_name="Cooking")
    editor.change("delete", "categories/", name="Sailing")
    assert editor.read("categories/")["results"] == [{"name": "Cooking", "items": 80}, {"name": "Sky", "items": 40}]


def picture(size=(2400, 600), kind="JPEG", mode="RGB", **more):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **more)
    return file.getvalue()


def upload(staff, data):
    return staff.send("post", "pictures/", data, content_type="image/jpeg")


def test_only_a_pictures_pixels_are_served(editor):
    exif = Image.Exif()
    exif.update({0x013B: "private name", 0x0112: 6})
    response = Browser().get(upload(editor, picture(exif=exif) + b"<script>").data["image_url"])
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert Image.open(BytesIO(response.content)).size == (300, 1200)
    assert b"private" not in response.content and b"script" not in response.content


def test_what_is_no_picture_or_too_large_is_refused(editor):
    for data in (b"", b'<svg xmlns="http://www.w3.org/2000/svg"/>', picture(kind="PNG")[:200], picture(kind="TIFF")):
        assert "not a whole" in refusal(upload(editor, data))
    assert "million pixels" in refusal(upload(editor, picture((8000, 8000), "PNG", "1")))
    assert "10 MB" in refusal(upload(editor, bytes(10 * 2**20 + 1)))


def test_pictures_that_no_item_uses_are_dropped_after_a_day(editor):
    used, unused = (upload(editor, picture((side, side))).data["image_url"] for side in (10, 20))
    editor.do("items/", title="Lamp", channel="shopping", image_url=used)
    Picture.objects.update(uploaded_at=timezone.now() - timedelta(days=2))
    upload(editor, picture((30, 30)))
    assert [editor.get(address).status_code for address in (used, unused)] == [200, 404]


def test_reviews_are_approved_stripped_or_deleted(site, editor):
    texts = [("ann", "Lovely."), ("bob", "Rude, first try."), ("bob", "Rude words."), ("cy", "Spam.")]
    reviews = [
        {"user_id": user, "item_id": "space-39", "value": 2, "text": text, "timestamp": f"2020-01-0{day}"}
        for day, (user, text) in enumerate(texts, 1)
    ]
    store("events", reviews)
    assert editor.rows("reviews/", "text", q="RUDE") == ["Rude words."]
    for key, action in zip(editor.rows("reviews/", "key"), ["delete", "remove_text", "approve"], strict=True):
        editor.do("reviews/", action=action, keys=[key])
    store("events", reviews[:3])  # the same file again brings no words back
    assert editor.rows("reviews/", "text", waiting=True) == []
    assert [row["text"] for row in Browser().read("reviews/", item_id="space-39")["results"]] == ["Lovely."]
    left = Event.objects.filter(profile__external_id__in=["bob", "cy"], superseded=False)
    assert list(left.values_list("profile__external_id", "value", "text")) == [("bob", 2, "")]
