"""Seeding a member's taste from their own file. It is read once and dropped, and adds nothing that others can see."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from django.conf import settings
from django.db.models import QuerySet

from ..engine.tokens import fold
from ..ingest import personal
from ..ingest.links import page_of
from ..ingest.personal import Book, Bookmark
from ..models import Event, Item, Profile
from . import records
from .records.merging import MOST_INTERESTS

LARGEST = 16 * 2**20  # bytes
MOST_NEW_INTERESTS = 8
_SERIES = re.compile(r"\([^()]*#[^()]*\)")


@dataclass(frozen=True)
class Seeded:
    source: str  # goodreads or bookmarks
    entries: int
    matched: int  # items of the catalogue
    added: int  # of those, the ones that are new to the member's history
    interests: list[str]  # the new ones


def seed(profile: Profile, content: bytes) -> Seeded:
    with tempfile.NamedTemporaryFile(dir=settings.HOME) as file:
        file.write(content)
        file.flush()
        entries: Sequence[Book | Bookmark] = personal.read(Path(file.name))
    bookmarks = bool(entries) and isinstance(entries[0], Bookmark)
    matches = _pages(cast(list[Bookmark], entries)) if bookmarks else _books(cast(list[Book], entries))
    kinds = {item: _kind(entry) for entry, item in zip(entries, matches, strict=True) if item is not None}
    themes = _themes(one for one, item in zip(entries, matches, strict=True) if not item and _kind(one) != "dislike")
    with records.writing():
        # What the member has said on the site is newer than their file, and stands.
        own = Event.objects.filter(profile=profile).values_list("item__external_id", "kind")
        decided = {item for item, kind in own if kind != Event.Kind.VIEW or kinds.get(item) == "view"}
        events = [
            {"user_id": profile.external_id, "item_id": item, "kind": kind}
            for item, kind in kinds.items()
            if item not in decided
        ]
        records.store_all("events", events, live=False)  # with no time: an old library is not what is trending today
        profile.refresh_from_db(fields=["interests"])
        new = [name for name in themes if name not in profile.interests][
            : max(MOST_INTERESTS - len(profile.interests), 0)
        ]
        Profile.objects.filter(pk=profile.pk).update(interests=profile.interests + new)
    return Seeded("bookmarks" if bookmarks else "goodreads", len(entries), len(kinds), len(events), new)


def _kind(entry: Book | Bookmark) -> str:
    """Never a rating, since ratings are public on the site."""
    if isinstance(entry, Bookmark) or entry.stars >= 4:
        return "favorite"
    return "dislike" if 0 < entry.stars <= 2 else "view"


def _books(books: Sequence[Book]) -> list[str | None]:
    """By title, with or without its subtitle, and the author's surname. Two different subtitles are two books."""
    wanted = {_titles(book.title)[1] for book in books}
    known = defaultdict(list)
    for item_id, title, creator in (
        _offered().exclude(creator="").values_list("external_id", "title", "creator").iterator()
    ):
        whole, short = _titles(title)
        if short in wanted:
            known[short].append((whole, set(_words(creator).split()), item_id))

    def match(book: Book) -> str | None:
        whole, short = _titles(book.title)
        names = [name for name in _words(book.author).split() if name not in ("jr", "sr", "ii", "iii")]
        fitting = [
            (title != whole, item_id)
            for title, creator, item_id in known.get(short, ())
            if names and names[-1] in creator and (title == whole or short in (title, whole))
        ]
        return min(fitting)[1] if fitting else None

    return list(map(match, books))


def _pages(bookmarks: Sequence[Bookmark]) -> list[str | None]:
    """The very page or, failing that, the site that it is on."""
    wanted = {page for one in bookmarks for page in (one.page, _site(one.page))}
    rows = _offered().exclude(url="").values_list("external_id", "url").iterator()
    known = {page: item_id for item_id, url in rows if (page := page_of(url)) in wanted}
    return [known.get(one.page) or known.get(_site(one.page)) for one in bookmarks]


def _themes(entries: Iterable[Book | Bookmark]) -> list[str]:
    """The catalogue's categories that shelves, folders and titles name most. A member's own words are not kept."""
    categories = {
        _words(name): name for names in _offered().values_list("categories", flat=True).iterator() for name in names
    }
    votes: Counter[str] = Counter()
    for entry in entries:
        votes.update(dict.fromkeys(sorted(set(map(_words, entry.labels)) & categories.keys()), 3))
        votes.update(sorted(set(_words(entry.title).split()) & categories.keys()))
    return [categories[name] for name, count in votes.most_common() if name and count >= 3][:MOST_NEW_INTERESTS]


def _offered() -> QuerySet[Item]:
    return Item.objects.filter(hidden=False).exclude(title="")


def _titles(title: str) -> tuple[str, str]:
    title = _SERIES.sub("", title[:1000])
    whole, short = (re.sub("^(the|an?) ", "", _words(part)) for part in (title, re.split("[:;(]", title)[0]))
    return whole, short or whole


def _site(page: str) -> str:
    return re.split("[/?]", page)[0]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text[:1000])).replace("&", " and ")))
