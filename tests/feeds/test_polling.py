from datetime import UTC, datetime

import pytest
from django.utils import timezone

from recommender import tasks
from recommender.errors import InvalidInput
from recommender.models import Feed, Item, Job
from recommender.services import jobs, schedule
from recommender.services.feeds import subscriptions
from recommender.services.records import delete_items, store
from tests.feeds.publisher import rss

pytestmark = pytest.mark.django_db
TIDE = {"title": "Spring tide", "link": "https://example.org/tide", "guid": "1"}
ATOM = """<?xml version="1.0" encoding="ISO-8859-1"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Quay</title>
<entry><id>a</id><title>Café: 1 &lt; 2</title><link href="/cafe"/><updated>2021-01-29T08:01:00+01:00</updated>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>Two</p></div></content></entry></feed>"""


def poll():
    Feed.objects.update(due_at=timezone.now())
    [job] = [job for job in schedule.tick() if job.kind == Job.Kind.FEEDS]
    tasks.run(job.pk)


def titles():
    return sorted(Item.objects.values_list("title", flat=True))


@pytest.fixture
def feed(web):
    return subscriptions.add(url=f"{web.url}/feed", category="Sea")[0]


def test_entries_become_news_with_their_markup_reduced_to_text(web, feed):
    markup = "<p>High <b>wa</b>ter &amp; wind</p><script>alert(1)</script><p>Take care</p>"
    future = {"title": "Later", "link": "javascript:alert(1)", "pubDate": "Fri, 01 Jan 2100 00:00:00 GMT"}
    web.pages["/feed"] = rss(TIDE | {"description": markup, "category": "Tides"}, future)
    poll()
    first, second = Item.objects.order_by("pk")
    assert (first.description, first.categories) == ("High water & wind Take care", ["Sea", "Tides"])
    assert (first.channel_id, first.creator, first.url) == ("news", "Harbour Post", TIDE["link"])
    assert second.url == "" and second.published_at <= timezone.now()
    assert Feed.objects.values_list("title", "items", "error").get() == ("Harbour Post", 2, "")


def test_atom_is_read_in_its_own_encoding(web, feed):
    web.pages["/feed"] = ATOM.encode("latin-1")
    poll()
    stored = Item.objects.values_list("title", "description", "url", "published_at").get()
    assert stored == ("Café: 1 < 2", "One Two", f"{web.url}/cafe", datetime(2021, 1, 29, 7, 1, tzinfo=UTC))


def test_an_unchanged_feed_is_not_sent_again(web, feed):
    web.pages["/feed"] = (200, {"ETag": '"v1"', "Last-Modified": "Fri, 29 Jan 2021 07:01:00 GMT"}, rss(TIDE))
    poll()
    poll()
    assert (web.requests[1]["If-None-Match"], web.requests[1]["If-Modified-Since"][:3]) == ('"v1"', "Fri")
    assert (titles(), Feed.objects.get().error) == (["Spring tide"], "")


def test_a_story_is_one_item_through_edits_and_across_feeds(web, feed):
    subscriptions.add(url=f"{web.url}/other")
    copy = {"title": "Copy", "link": "http://www.example.org/tide/?utm_source=other"}
    web.pages |= {"/feed": rss(TIDE, TIDE), "/other": rss()}
    poll()
    web.pages |= {"/feed": rss(TIDE | {"title": "Neap tide", "link": "https://example.org/neap"}), "/other": rss(copy)}
    poll()
    assert titles() == ["Neap tide"]


def test_stories_that_share_a_link_stay_apart(web, feed):
    web.pages["/feed"] = rss(*({"title": name, "link": "https://example.org/"} for name in "AB"))
    poll()
    poll()
    assert titles() == ["A", "B"]


def test_what_staff_edit_or_delete_stays_so(web, feed):
    web.pages["/feed"] = rss(TIDE, {"title": "Spam", "guid": "2"})
    poll()
    kept, spam = Item.objects.order_by("pk").values_list("external_id", flat=True)
    store("items", [{"item_id": kept, "title": "Edited"}])
    delete_items([spam])
    web.pages["/feed"] = rss(TIDE, {"title": "More spam", "guid": "2"})
    poll()
    assert titles() == ["Edited"]


def test_a_broken_feed_shows_why_rests_longer_and_holds_up_no_other(web, feed):
    subscriptions.add(url=f"{web.url}/other")
    web.pages |= {"/feed": b"<html>Moved</html>", "/other": rss(TIDE)}
    poll()
    poll()
    broken, well = Feed.objects.order_by("pk")
    assert (broken.error, broken.failures, titles()) == ("It is not an RSS or Atom feed.", 2, ["Spring tide"])
    assert broken.due_at - well.due_at > (well.due_at - timezone.now()) / 2
    web.pages["/feed"] = rss()
    poll()
    assert not Feed.objects.exclude(error="", failures=0).exists()


def test_a_feed_is_checked_when_due_even_during_a_training(feed):
    Job.objects.filter(pk=jobs.request(kind=Job.Kind.TRAIN, cause="").pk).update(status=Job.Status.RUNNING)
    Feed.objects.update(paused=True)
    assert schedule.tick() == []
    Feed.objects.update(paused=False)
    assert [job.kind for job in schedule.tick()] == [Job.Kind.FEEDS]


def test_opml_adds_each_feed_once_with_its_folder_as_category():
    outlines = "".join(f'<outline text="{name}" xmlUrl="{name}://feeds.test/a"/>' for name in ("http", "http", "ftp"))
    opml = f'<opml><body><outline text="Sea">{outlines}</outline></body></opml>'.encode()
    added, known, [refused] = subscriptions.add_all(opml)
    assert (added, known, Feed.objects.get().category) == (1, 1, "Sea")
    assert refused.startswith("ftp: A feed's address must start with http")
    with pytest.raises(InvalidInput, match="not an OPML file"):
        subscriptions.add_all(b'<!DOCTYPE opml [<!ENTITY a "b">]><opml>&a;</opml>')
