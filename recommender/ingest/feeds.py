"""RSS and Atom entries as plain text, and the feeds that an OPML file lists."""

import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urlsplit

from ..errors import InvalidInput
from .links import page_of

MOST_ENTRIES = 500
MOST_TAGS = 10
LONGEST_DESCRIPTION = 2000
_INLINE = {"a", "abbr", "b", "code", "em", "i", "mark", "s", "small", "span", "strong", "sub", "sup", "u"}
_UNSEEN = {"script", "style", "template", "noscript"}
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Entry:
    key: str  # tells it from the feed's other entries
    story: str  # tells it from other feeds' entries; empty if nothing does
    published: datetime | None
    fields: dict[str, Any]  # of an item


def read(content: bytes, url: str, content_type: str) -> tuple[str, list[Entry]]:
    """The feed's title and entries. One with neither a title nor any text is passed over."""
    import feedparser

    # A stream, since feedparser would take bytes for a file's name. Only text is kept, so nothing needs sanitising.
    headers = {"content-location": url, "content-type": content_type}
    parsed = feedparser.parse(
        io.BytesIO(content), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    if not parsed.get("version"):
        raise InvalidInput("It is not an RSS or Atom feed.")
    if not parsed.entries and "SAX" in type(parsed.get("bozo_exception")).__name__:
        raise InvalidInput("Its XML is broken.")
    given = parsed.entries[:MOST_ENTRIES]
    # Some feeds give every entry the same link, or the same id.
    pages = Counter(page for page, _ in {(page_of(one.get("link", "")), one.get("title")) for one in given})
    ids = Counter(key for key, _ in {(one.get("id"), page_of(one.get("link", ""))) for one in given})
    entries = [_entry(one, pages, ids) for one in given]
    return _text(parsed.feed.get("title_detail"), 200), [entry for entry in entries if entry.fields["title"]]


def read_opml(content: bytes) -> list[tuple[str, str, str]]:
    """Each feed's address, title and folder."""
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(content.lstrip())
    except (SyntaxError, ValueError, LookupError) as error:
        raise InvalidInput(f"It is not an OPML file: {error}.") from error
    found, waiting = [], [(root, "")]
    while waiting:
        element, folder = waiting.pop()
        named = {name.lower(): value for name, value in element.attrib.items()}
        title = _tidy(named.get("title") or named.get("text", ""), 200)
        if named.get("xmlurl"):
            found.append((named["xmlurl"], title, folder))
        waiting += [(child, title or folder) for child in reversed(element)]
    if not found:
        raise InvalidInput("It lists no feeds.")
    return found


def _entry(given: Any, pages: Counter[str], ids: Counter[str | None]) -> Entry:
    link = _link(given.get("link", ""))
    page = page_of(link)
    story = page if pages[page] == 1 else ""
    description = _text(given.get("summary_detail") or next(iter(given.get("content", [])), None), LONGEST_DESCRIPTION)
    title = _text(given.get("title_detail"), 1000) or _tidy(description, 120)
    pictures = [
        *(one.get("url", "") for one in given.get("media_thumbnail", [])),
        *(
            one.get("url") or one.get("href", "")
            for one in [*given.get("media_content", []), *given.get("enclosures", [])]
            if (one.get("medium") or one.get("type") or "").startswith("image")
        ),
    ]
    fields = {
        "title": title,
        "description": description,
        "creator": _text({"value": given.get("author", ""), "type": "text/html"}, 200),
        "categories": [_tidy(tag.get("term") or "", 100) for tag in given.get("tags", [])[:MOST_TAGS]],
        "url": link,
        "image_url": next(filter(None, map(_link, pictures)), ""),
    }
    own_id = given.get("id") if ids[given.get("id")] == 1 else None
    return Entry(own_id or story or f"{link} {title}", story, _published(given), fields)


def _published(given: Any) -> datetime | None:
    """Never in the future, which would keep a story fresh for good."""
    with suppress(TypeError, ValueError):
        moment: Any = given.get("published_parsed") or dict(given).get("updated_parsed")
        year, month, day, hour, minute, second = moment[:6]
        if year > 1970:
            return min(datetime(year, month, day, hour, minute, second, tzinfo=UTC), datetime.now(UTC))
    return None


def _link(url: str) -> str:
    url = url.strip()
    return url if len(url) <= 4000 and url.isprintable() and page_of(url) and not urlsplit(url).username else ""


def _text(detail: Any, longest: int) -> str:
    if not detail:
        return ""
    if detail["type"] == "text/plain":
        return _tidy(detail["value"], longest)
    reader = _Words()
    with suppress(AssertionError):  # how the parser refuses a declaration that it does not know
        # A last tag brings out the last words. So would `close`, in quadratic time where tags are left open.
        reader.feed(detail["value"][: 50 * LONGEST_DESCRIPTION] + " <br>")
    return _tidy("".join(reader.parts), longest)


def _tidy(text: str, longest: int) -> str:
    # Normalised here, as that can lengthen it.
    text = " ".join(unicodedata.normalize("NFC", _CONTROLS.sub("", text)).split())
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen |= tag in _UNSEEN
        self.parts.append("" if tag in _INLINE else " ")

    def handle_endtag(self, tag: str) -> None:
        self._unseen &= tag not in _UNSEEN
        self.parts.append("" if tag in _INLINE else " ")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(data)
