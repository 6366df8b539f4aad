"""What members bring of their own: a Goodreads library export, or a browser's bookmarks."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InvalidInput
from .links import page_of
from .options import Options
from .reader import open_table
from .source import Source
from .tables import TABLES, Field
from .values import text

MOST_ENTRIES = 20_000
NEITHER = "This is neither a Goodreads export nor a bookmarks file."
_TEXT = Field("text", lambda value: text(value, 50_000), {}, "")
_GOODREADS = {
    "title": Field("text", _TEXT.check, {}, "", required=True),
    "creator": _TEXT,
    "my_rating": TABLES["events"]["value"],
    "bookshelves": _TEXT,
    "exclusive_shelf": _TEXT,
}


@dataclass(frozen=True)
class Book:
    title: str
    author: str
    stars: float  # 0 for none
    labels: tuple[str, ...]  # its shelves


@dataclass(frozen=True)
class Bookmark:
    page: str  # as `page_of` gives it
    title: str
    labels: tuple[str, ...]  # its folders and tags


def read(path: Path) -> list[Book] | list[Bookmark]:
    """Reviews and notes are never read."""
    with path.open("rb") as file:
        if file.read(2) in (b"\x1f\x8b", b"PK", b"PA"):  # a small archive can unzip to any size
            raise InvalidInput(f"{NEITHER} Send the CSV or HTML file as it was exported.")
    source = Source(path, None)
    with source.read() as reading:
        content = reading.text.read().lstrip()
    if not content.startswith(("<", "{")):
        return _limited(_books(path))
    found = _limited(one for one in (_html if content[0] == "<" else _json)(content) if one.page)
    if not found:
        raise InvalidInput(NEITHER)
    return found


def _limited(entries: Iterator[Any]) -> list[Any]:
    if len(found := list(islice(entries, MOST_ENTRIES + 1))) > MOST_ENTRIES:
        raise InvalidInput(f"The file has more than {MOST_ENTRIES:,} entries.")
    return found


def _books(path: Path) -> Iterator[Book]:
    with open_table(path, _GOODREADS, Options(), name="The file") as reader:
        if not {"title", "creator", "my_rating"} <= reader.header.places.keys():
            raise InvalidInput("It is not a Goodreads export, which has the columns Title, Author and My Rating.")
        for batch in reader.batches(1000):
            for row in batch.records():
                shelves = [*row.get("bookshelves", "").split(","), row.get("exclusive_shelf", "")]
                yield Book(row["title"], row["creator"], row["my_rating"] or 0, tuple(map(str.strip, shelves[:50])))


def _html(content: str) -> Iterator[Bookmark]:
    parser = _Netscape()
    with suppress(AssertionError):  # how the parser refuses a declaration that it does not know
        parser.feed(content if re.search("<dl", content, re.IGNORECASE) else "")
    return iter(parser.found)


def _json(content: str) -> Iterator[Bookmark]:
    """Chrome's own Bookmarks file, or Firefox's backup."""
    try:
        waiting: list[tuple[Any, tuple[str, ...]]] = [(json.loads(content), ())]
    except (ValueError, RecursionError):
        return
    while waiting:
        node, folders = waiting.pop()
        if isinstance(node, dict):
            name, url = str(node.get("name") or node.get("title") or ""), node.get("url") or node.get("uri")
            if isinstance(url, str):
                yield Bookmark(page_of(url), name, folders)
            waiting += [(inner, (*folders[-4:], name)) for inner in node.values() if isinstance(inner, dict | list)]
        elif isinstance(node, list):
            waiting += [(inner, folders) for inner in node]


class _Netscape(HTMLParser):
    """The form in which every browser exports bookmarks: a heading names the folder of the list after it."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Bookmark] = []
        self._folders: list[str] = []
        self._heading, self._words = "", list[str]()
        self._link: dict[str, str | None] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "h3"):
            self._link, self._words = dict(attrs), []
        elif tag == "dl":
            self._folders.append(self._heading)
            self._heading = ""

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == "dl":
            del self._folders[-1:]
        elif tag == "h3":
            self._heading, self._words = "".join(self._words), []
        elif tag == "a":
            labels = (*self._folders[-5:], *(self._link.get("tags") or "").split(",")[:20])
            self.found.append(Bookmark(page_of(self._link.get("href") or ""), "".join(self._words), labels))
            self._link, self._words = {}, []
