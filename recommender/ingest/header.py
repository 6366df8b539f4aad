"""Finding a file's separator and header row, and the field that each column holds."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ..errors import InvalidInput
from .tables import Field
from .values import shown

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 1000

# Other names for a field, with no case, spaces or punctuation. The field's own name comes before them.
ALIASES = {
    "user_id": "user uid customer customerid memberid visitorid follower followerid",
    "item_id": "item productid movieid bookid articleid sku",
    "followee_id": "followee followedid followingid",
    "title": "name itemname productname",
    "creator": "author authors",
    "categories": "category genre genres",
    "url": "link",
    "image_url": "image",
    "published_at": "published",
    "expires_at": "expires",
    "gender": "sex",
    "kind": "event eventtype action",
    "value": "rating stars",
    "timestamp": "time date datetime ts eventtime createdat",
    "text": "review reviewtext",
}


@dataclass(frozen=True)
class Header:
    row: int
    separator: str
    cells: list[str]
    places: dict[str, int]  # a field to its column
    key: int  # the column of an id that every row must have

    def name(self, place: int) -> str:
        return shown(self.cells[place].strip()) if self.cells[place].strip() else f"column {place + 1}"


def find(lines: Sequence[str], fields: Mapping[str, Field]) -> Header:
    """Of the first rows, under each separator, the one that names the most fields."""
    rows = [(row, separator, cells) for separator in SEPARATORS for row, cells in _rows(lines, separator)]
    if not rows:
        raise InvalidInput("It is empty.")
    required = [name for name, field in fields.items() if field.required]

    def merit(candidate: tuple[int, str, list[str]]) -> tuple[int, int, int, int]:
        row, _, cells = candidate
        named = _matches(cells, fields)
        return sum(name in named for name in required), len(named), -row, len(cells)

    row, separator, cells = max(rows, key=merit)
    if len(cells) > MOST_COLUMNS:
        raise InvalidInput(f"Row {row} has {len(cells):,} columns, and the limit is {MOST_COLUMNS:,}.")
    matches = _matches(cells, fields)
    if missing := [name for name in required if name not in matches]:
        seen = ", ".join(map(shown, cells[:12]))
        raise InvalidInput(f"It needs a header row with {' and '.join(missing)}. Row {row} has {seen}.")
    for name, places in matches.items():
        if len(places) > 1:
            rivals = " and ".join(shown(cells[place]) for place in places[:2])
            raise InvalidInput(f"Row {row}: {rivals} could both be {name}. Give that name to one column only.")
    while not cells[-1].strip():
        cells.pop()
    columns = {name: places[0] for name, places in matches.items()}
    return Header(row, separator, cells, columns, columns[required[0]])


def _rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # The wrong separator can make nonsense of the quotes.
    with suppress(csv.Error):
        for row, cells in enumerate(islice(csv.reader(lines, delimiter=separator), MOST_TITLE_ROWS + 1), 1):
            if "".join(cells).strip():
                yield row, cells


def _matches(cells: Sequence[str], fields: Mapping[str, Field]) -> dict[str, list[int]]:
    plain = [_plain(cell) for cell in cells[: MOST_COLUMNS + 1]]
    ids = [name for name, field in fields.items() if field.required]
    matches = {}
    for name in fields:
        for spellings in ([_plain(name)], ALIASES.get(name, "").split(), ["id"] if ids == [name] else []):
            if places := [place for place, cell in enumerate(plain) if cell in spellings]:
                matches[name] = places
                break
    return matches


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
