"""Adding feeds, singly or from an OPML file. Nothing is fetched here: the next job does that."""

from django.utils import timezone

from ...errors import Fault, InvalidInput
from ...ingest import feeds
from ...models import Feed
from . import fetching

MOST_FEEDS = 1000
LONGEST_URL = 600


def add(*, url: str, channel: str = "news", category: str = "", title: str = "") -> tuple[Feed, bool]:
    """The feed, and whether it is new."""
    try:
        url = fetching.split(url.strip())._replace(fragment="").geturl()
        if len(url) > LONGEST_URL:
            raise InvalidInput(f"A feed's address can have up to {LONGEST_URL} characters.")
    except InvalidInput as error:
        raise InvalidInput(str(error), [Fault(str(error), "url")]) from error
    if Feed.objects.exclude(url=url).count() >= MOST_FEEDS:
        raise InvalidInput(f"There can be up to {MOST_FEEDS:,} feeds.")
    details = {"channel": channel, "category": category, "title": title, "due_at": timezone.now()}
    return Feed.objects.get_or_create(url=url, defaults=details)


def add_all(opml: bytes, *, channel: str = "news") -> tuple[int, int, list[str]]:
    """How many were new and how many known, and why each of the others was left out. Folders become categories."""
    listed = feeds.read_opml(opml)
    if len(listed) > MOST_FEEDS:
        raise InvalidInput(f"It lists {len(listed):,} feeds, and the limit is {MOST_FEEDS:,}.")
    outcomes, refused = [], []
    for url, title, folder in listed:
        try:
            outcomes.append(add(url=url, channel=channel, category=folder, title=title)[1])
        except InvalidInput as error:
            refused.append(f"{title or url[:100]}: {error}")
    return sum(outcomes), outcomes.count(False), refused


def check_soon(feed: Feed) -> None:
    Feed.objects.filter(pk=feed.pk).update(due_at=timezone.now())
