"""Checking the feeds that are due, and storing their entries as items."""

import hashlib
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from ...engine.progress import Progress
from ...errors import InvalidInput
from ...ingest import feeds
from ...models import Feed, FeedEntry, Item, Job
from .. import records
from . import fetching

AT_ONCE = 8
LONGEST_REST = timedelta(days=1)
EARLY = timedelta(minutes=1)  # feeds that are nearly due share the job

log = logging.getLogger(__name__)


def poll_due(progress: Progress) -> str:
    Job.objects.filter(kind=Job.Kind.FEEDS).exclude(status__in=Job.OPEN).delete()  # each feed keeps its own outcome
    due = list(Feed.objects.filter(paused=False, due_at__lte=timezone.now() + EARLY).order_by("due_at"))
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for start in range(0, len(due), AT_ONCE):
            progress("Checking feeds", start / len(due))
            group = due[start : start + AT_ONCE]
            # Put off first, so that a feed which kills the process is not tried again at once.
            Feed.objects.filter(pk__in=[feed.pk for feed in group]).update(due_at=timezone.now() + settings.FEED_EVERY)
            fetches = [pool.submit(fetching.fetch, feed.url, etag=feed.etag, modified=feed.modified) for feed in group]
            for feed, fetched in zip(group, fetches, strict=True):
                try:
                    _store(feed, fetched.result())
                except InvalidInput as error:
                    _fail(feed, str(error))
                except Exception:
                    log.exception("Feed %s failed", feed.pk)
                    _fail(feed, "It could not be read. The server's log has the cause.")
    return f"Checked {len(due)} feed{'s' * (len(due) != 1)}."


def _fail(feed: Feed, message: str) -> None:
    now, rest = timezone.now(), min(settings.FEED_EVERY * 2 ** min(feed.failures, 10), LONGEST_REST)
    Feed.objects.filter(pk=feed.pk).update(error=message, failures=feed.failures + 1, checked_at=now, due_at=now + rest)


def _store(feed: Feed, document: fetching.Document | None) -> None:
    stored = Feed.objects.filter(pk=feed.pk)
    well: dict[str, Any] = {"error": "", "failures": 0, "checked_at": timezone.now()}
    if document is None:
        stored.update(**well)
        return
    title, entries = feeds.read(document.content, document.url, document.content_type)
    with records.writing():
        if stored.update(title=feed.title or title, etag=document.etag, modified=document.modified, **well):
            stored.update(items=F("items") + _store_entries(feed, entries, feed.title or title))


def _store_entries(feed: Feed, entries: list[feeds.Entry], source: str) -> int:
    """A story is known by its id in this feed, and by its link in any feed. Only its first feed may change it."""
    by_key = {_digest(entry.key): entry for entry in entries}
    seen = {known.key: known for known in feed.entries.filter(key__in=by_key)}
    ids = {key: seen[key].item_id if key in seen else _item_id(feed, entry) for key, entry in by_key.items()}
    present = set(Item.objects.filter(external_id__in=ids.values()).values_list("external_id", flat=True))
    taken = present | set(FeedEntry.objects.filter(item_id__in=ids.values()).values_list("item_id", flat=True))
    changes = []
    for key, entry in by_key.items():
        digest, known = _digest(repr(entry.fields)), seen.get(key)
        record = {"item_id": ids[key]} | entry.fields
        record["categories"] = [feed.category, *record["categories"]]
        record["creator"] = record["creator"] or source
        if known is None:
            first = ids[key] not in taken
            feed.entries.create(key=key, item_id=ids[key], digest=digest if first else "")
            taken.add(ids[key])
            if first:
                changes.append(record | {"channel": feed.channel, "published_at": entry.published or timezone.now()})
        elif known.digest not in ("", digest) and ids[key] in present:
            feed.entries.filter(pk=known.pk).update(digest=digest)
            changes.append(record)
    return records.store("items", changes).added


def _item_id(feed: Feed, entry: feeds.Entry) -> str:
    return f"feed-{_digest(entry.story or f'{feed.url} {entry.key}')[:20]}"


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
