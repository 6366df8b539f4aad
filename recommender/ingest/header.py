"""Finding a file's separator and header row, and the field that each column holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InvalidInput
from .layouts import Form
from .options import Options
from .tables import Field
from .values import shown

MOST_TITLE_ROWS = 30
MOST_COLUMNS = 1000

# Other names for a field, with no case, spaces or punctuation. The field's own name comes before them, and those
# after a slash count only where none before it is there.
ALIASES = {
    "user_id": "user uid customer customerid memberid visitorid reviewerid follower followerid / clientid readerid",
    "item_id": "item productid movieid bookid articleid sku stockcode / product iid asin isbn",
    "followee_id": "followee followedid followingid / friendid",
    "title": "name itemname productname booktitle movietitle / headline",
    "creator": "author authors bookauthor / brand artist",
    "categories": "category genre genres / tags",
    "url": "link",
    "image_url": "image",
    "price": "unitprice",
    "year": "publicationyear yearofpublication releaseyear / originalpublicationyear",
    "published_at": "published publishedon publisheddate",
    "expires_at": "expires",
    "gender": "sex",
    "kind": "event eventtype action behaviortype behaviourtype / feedbacktype",
    "value": "rating stars bookrating / overall",
    "timestamp": "time date datetime ts eventtime createdat / invoicedate orderdate unixreviewtime",
    "text": "review reviewtext",
    "quantity": "qty",
}


class Line(NamedTuple):
    """One of a file's first rows, as one separator splits it."""

    row: int
    separator: str
    cells: list[str]


@dataclass(frozen=True)
class Header:
    row: int  # the data start below it
    separator: str
    cells: list[str]
    places: dict[str, list[int]]  # a field to its columns
    problem: str = ""  # why the rows cannot be read yet

    def name(self, place: int) -> str:
        return shown(self.cells[place].strip()) if self.cells[place].strip() else f"column {place + 1}"


def find(lines: Sequence[Line], fields: Mapping[str, Field], options: Options, forms: Sequence[Form] = ()) -> Header:
    """Of the first rows, under each separator, the one that names the most fields, or else the given columns."""
    if not lines:
        raise InvalidInput("It is empty.")
    mapping = _checked(options.mapping, fields)
    required = [name for name, field in fields.items() if field.required]
    by_name = {name: column for name, column in mapping.items() if not re.fullmatch("[#+0-9]+", column)}

    def merit(line: Line) -> tuple[int, bool, bool, int, int, int]:
        named = _matches(line.cells, fields, by_name)
        found = sum(name in named for name in required)
        # Any title splits into words, so spaces separate only what nothing else does.
        if line.separator == " " and found < max(len(required), 2):
            return -1, False, False, 0, 0, 0
        return found, line.separator != " ", bool(named) or len(line.cells) > 1, len(named), -line.row, len(line.cells)

    best = max(lines, key=merit)
    row, separator, cells = best
    titled = merit(best)[0] == len(required)
    if options.columns and titled and len(cells) == len(options.columns):
        cells = list(options.columns)
    elif options.columns:
        row, separator, cells = _above_data(lines, list(options.columns))
    elif forms and not (titled and row == lines[0].row):
        (row, separator, cells), form = _of_form(lines, forms, options)
        mapping = {**form.mapping, **mapping}
    if len(cells) > MOST_COLUMNS:
        raise InvalidInput(f"Row {row} has {len(cells):,} columns, and the limit is {MOST_COLUMNS:,}.")
    places = _matches(cells, fields, mapping)
    while len(cells) > max(map(max, places.values()), default=0) + 1 and not cells[-1].strip():
        cells = cells[:-1]
    problem = _problem(row, cells, places, mapping, required)
    if row and not (problem or titled or options.columns or forms or any(map(_is_word, cells))):
        problem = f"Row {row} looks like data, not a header. Name the columns with --columns."
    return Header(row, separator, cells, places, problem)


def _problem(
    row: int, cells: list[str], places: Mapping[str, list[int]], mapping: Mapping[str, str], required: list[str]
) -> str:
    seen = f"{f'Row {row}' if row else 'It'} has {', '.join(map(shown, cells[:12]))}."
    for name, column in mapping.items():
        if column and name not in places:
            return f"There is no column {shown(column)} to be {name}. {seen}"
    if missing := [name for name in required if name not in places]:
        advice = f"Say which column is which with --map {missing[0]}=COLUMN or, if there is no header, with --columns."
        return f"It needs a header row with {' and '.join(missing)}. {seen} {advice}"
    for name, rivals in places.items():
        if len(rivals) > 1 and len(rivals) != mapping.get(name, "").count("+") + 1:
            first, second = (cells[place].strip() for place in rivals[:2])
            both = f", or join them with --map {shown(f'{name}={first}+{second}')}" if name == "timestamp" else ""
            return f"{shown(first)} and {shown(second)} could both be {name}. Choose with --map {name}=COLUMN{both}."
    return ""


def _checked(mapping: Mapping[str, str], fields: Mapping[str, Field]) -> dict[str, str]:
    """Either way round will do, where only one side is a field."""
    checked: dict[str, str] = {}
    for left, right in mapping.items():
        if left not in fields and right not in fields:
            raise InvalidInput(f"--map: {shown(left)} is not a field. The fields are {', '.join(fields)}.")
        checked |= {left: right} if left in fields else {right: left}
    return checked


def _above_data(lines: Sequence[Line], names: list[str]) -> Line:
    fitting = [line for line in lines if _has_width(line, len(names))]
    if not fitting:
        raise InvalidInput(f"--columns names {len(names)} columns, but none of its first rows has that many cells.")
    # The separator that fits the most rows; a title above them may fit another by chance.
    separators = [line.separator for line in fitting]
    separator = max(separators, key=separators.count)
    return Line(_start(lines, separator) - 1, separator, names)


def _of_form(lines: Sequence[Line], forms: Sequence[Form], options: Options) -> tuple[Line, Form]:
    for line in sorted(lines, key=lambda line: line.row):
        for form in forms:
            names = form.columns.split(",")
            if line.separator in form.separators and _has_width(line, len(names)):
                return Line(_start(lines, line.separator) - 1, line.separator, names), form
    raise InvalidInput(f"It does not have the {options.layout} layout, whose columns are {forms[0].columns}.")


def _has_width(line: Line, width: int) -> bool:
    return len(line.cells) >= width and not "".join(line.cells[width:]).strip()


def _start(lines: Sequence[Line], separator: str) -> int:
    """The first row of data. Only a lone cell is taken for a title, so that no short row vanishes."""
    own = [line for line in lines if line.separator == separator]
    return next((line.row for line in own if sum(map(bool, line.cells)) > 1), own[0].row)


def _matches(cells: Sequence[str], fields: Mapping[str, Field], mapping: Mapping[str, str]) -> dict[str, list[int]]:
    cells = cells[: MOST_COLUMNS + 1]
    matches = {name: places for name, column in mapping.items() if column and (places := _chosen(column, cells))}
    taken = {place for places in matches.values() for place in places}
    plain = [None if place in taken else _plain(cell) for place, cell in enumerate(cells)]
    ids = [name for name, field in fields.items() if field.required]
    for name in fields:
        spellings = [_plain(name), *ALIASES.get(name, "").split("/")]
        if ids == [name] and name.endswith("_id"):
            spellings.insert(2, "id")
        for tier in () if name in mapping else map(str.split, spellings):
            if places := [place for place, cell in enumerate(plain) if cell in tier]:
                matches[name] = places
                break
    return matches


def _chosen(column: str, cells: Sequence[str]) -> list[int]:
    """By name, by number from 1, or several joined by `+`."""
    for same in (str.strip, _plain):
        if same(column) and (places := [place for place, cell in enumerate(cells) if same(cell) == same(column)]):
            return places
    if re.fullmatch("#?[0-9]{1,4}", column) and 1 <= (number := int(column.lstrip("#"))) <= len(cells):
        return [number - 1]
    parts = [_chosen(part.strip(), cells) for part in column.split("+")] if "+" in column else []
    return [part[0] for part in parts] if all(parts) else []


def _is_word(cell: str) -> bool:
    return bool(cell.strip()) and not re.search("[0-9]", cell)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) if name[:1] != "#" or not name[1:].isdecimal() else name
