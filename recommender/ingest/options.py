"""What the operator can say about a file, on the command line or in the console."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import InvalidInput
from .values import KINDS, shown

_SCALE = re.compile(r"\s*(-?[0-9]{1,9}(?:\.[0-9]+)?)\s*(?:-|–|:|,|\.\.|to)\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*")


@dataclass(frozen=True)
class Options:
    date_format: str | None = None
    encoding: str | None = None
    note: Callable[[str], None] = lambda message: None  # told what was ignored or assumed
    sheet: str | None = None
    layout: str | None = None
    columns: Sequence[str] = ()  # the names of the columns of a file that has no header
    mapping: Mapping[str, str] = field(default_factory=dict)  # a field to its column; empty for none
    kind: str | None = None  # of the rows that name none
    kinds: Mapping[str, str] = field(default_factory=dict)  # the file's words for kinds, in lower case
    rating_scale: tuple[float, float] | None = None


def pairs(given: Sequence[str]) -> list[tuple[str, str | None]]:
    """`a=b`, repeated or joined by commas. The second part is None where there is no `=`."""
    parts = (part.partition("=") for text in given for part in re.split(r",(?=[^,=]*=)", text) if part.strip())
    return [(left.strip(), right.strip() if mark else None) for left, mark, right in parts]


def read_mapping(given: Sequence[str]) -> dict[str, str]:
    mapping = {}
    for name, column in pairs(given):
        if column is None:
            raise InvalidInput(f"--map takes FIELD=COLUMN, as user_id=Customer, not {shown(name)}.")
        mapping[name] = column
    return mapping


def read_kinds(given: Sequence[str]) -> tuple[str | None, dict[str, str]]:
    """The kind of rows that name none, and the meaning of the file's own words."""
    default, words = None, {}
    for word, meaning in pairs(given):
        kind = (word if meaning is None else meaning).lower()
        if kind not in KINDS:
            raise InvalidInput(f"--kind takes KIND or WORD=KIND, and {shown(kind)} is not one of {', '.join(KINDS)}.")
        if meaning is None:
            default = kind
        else:
            words[word.lower()] = kind
    return default, words


def read_scale(given: str | None) -> tuple[float, float] | None:
    if not given:
        return None
    if not (match := _SCALE.fullmatch(given)) or float(match[1]) >= float(match[2]):
        raise InvalidInput(f"--rating-scale takes the lowest and the highest rating, as 1-10, not {shown(given)}.")
    return float(match[1]), float(match[2])
