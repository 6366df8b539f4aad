import gzip
import json

import pytest

from recommender.models import Event, Item, Profile
from recommender.services.records import store

LIBRARY = '''Book Id,Title,Author,ISBN,My Rating,Bookshelves,Exclusive Shelf,My Review
1,"Dune (Dune, #1)",Frank Herbert,"=""0441013597""",5,,read,A secret opinion
2,Les Miserables: Abridged,Victor Hugo,"=""""",1,,read,
3,Emma,Jane Austen,"=""""",0,to-read,to-read,
4,Emma,Someone Else,"=""""",5,"sea, my-diagnosis",read,
'''
BOOKMARKS = """<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p><DT><H3>Land</H3><DL><p>
<DT><A HREF="https://bank.test/account?token=secret">My bank</A></DL><p>
<DT><A HREF="http://www.atlas.test/maps/1">Maps</A><DT><A HREF="javascript:void(0)">Tool</A></DL>"""
CHROME = {
    "roots": {"bar": {"name": "Land", "children": [{"url": "https://bank.test/"}, {"url": "https://atlas.test"}]}}
}


@pytest.fixture(autouse=True)
def catalogue(shop):
    books = {"Dune": "Herbert, Frank", "Les Misérables": "Victor Hugo", "Emma": "Jane Austen"}
    store(
        "items", [{"item_id": title, "title": title, "creator": by, "channel": "novels"} for title, by in books.items()]
    )
    store("items", [{"item_id": "atlas", "title": "Atlas", "url": "https://atlas.test/", "channel": "websites"}])


def upload(browser, content):
    token = browser.client.cookies["csrftoken"].value
    return browser.client.post("/api/v1/site/taste/seed/", content, content_type="text/csv", HTTP_X_CSRFTOKEN=token)


def test_a_goodreads_export_becomes_private_marks_and_interests(owner, outsider):
    items = Item.objects.count()
    seeded = upload(owner, LIBRARY).json()
    assert seeded == {"source": "goodreads", "entries": 4, "matched": 3, "added": 3, "interests": ["Sea"]}
    assert owner.marks == {"Dune": {"favorite": True}, "Les Misérables": {"dislike": True}}
    assert "Emma" in owner.shelf("history")
    assert Item.objects.count() == items and not Event.objects.exclude(text="", value=None).exists()
    person = Profile.objects.get(account__username="owner").pk
    assert outsider.read(f"people/{person}/")["ratings"] == 0
    assert outsider.marks == {} and outsider.read("reviews/")["results"] == []
    assert upload(owner, LIBRARY).json() == seeded | {"added": 0, "interests": []}


def test_what_a_member_has_said_on_the_site_stands(owner):
    owner.mark("Dune", dislike=True)
    upload(owner, LIBRARY)
    assert owner.marks["Dune"] == {"dislike": True}


@pytest.mark.parametrize("content", [BOOKMARKS, json.dumps(CHROME)], ids=["html", "json"])
def test_bookmarks_match_sites_and_leave_no_address_behind(owner, content):
    assert upload(owner, content).json()["entries"] == 2
    assert (owner.marks, owner.read("taste/")["interests"]) == ({"atlas": {"favorite": True}}, ["Land"])
    assert b"bank" not in owner.get("download/").content


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2\n", b"<html>", b"{", b"\xff\xfe\x00", gzip.compress(LIBRARY.encode())]
)
def test_another_file_is_refused(owner, content):
    assert upload(owner, content).status_code == 400


def test_a_visitor_must_sign_in_first(visitor):
    assert upload(visitor, LIBRARY).status_code in (401, 403)
