"""Checking one value of a record. Each function returns what is stored, or raises `Refusal`."""

import json
import re
import time
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from ..models import Event
from ..models.catalogue import LONGEST_ID

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
KINDS = {kind.label: kind.value for kind in Event.Kind}
MOST_NAMES = 200
LONGEST_NAME = 200
LARGEST_OBJECT = 50_000  # characters of JSON
DEEPEST_OBJECT = 16

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_EPOCH_NUMBER = re.compile(r"-?[0-9]{1,19}(\.[0-9]{1,20})?")
_YEAR = 31_556_952  # seconds


class Refusal(Exception):
    """Why a value cannot be stored."""


class Unsettled(Refusal):
    """The fault is the whole file's: without this row, others could still be misread."""


def shown(value: Any) -> str:
    """A value as a message can quote it: short, on one line, and with nothing that a terminal would act on."""
    if isinstance(value, str):
        return repr(value[:60]) + "..." * (len(value) > 60)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "this number" if abs(value) > 1e30 else repr(value)
    return "a list" if isinstance(value, list) else "an object"


def text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise Refusal(f"{shown(value)} is not text.")
    if len(value) > longest:
        raise Refusal(f"It has {len(value):,} characters, and the limit is {longest:,}.")
    if _UNSTORABLE.search(value):
        raise Refusal(f"{shown(value)} holds a NUL or half of a surrogate pair, which cannot be stored.")
    return value


def label(value: Any, longest: int) -> str:
    """Text that is shown and compared, so its padding and the way its accents are composed must not count."""
    return text(unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value, longest)


def identifier(value: Any) -> str:
    if type(value) is int and abs(value) < 10**LONGEST_NAME:
        return str(value)
    return text(value, LONGEST_ID)


def names(value: Any) -> list[str]:
    if not isinstance(value, list | tuple):
        raise Refusal(f"{shown(value)} is not a list of names.")
    if len(value) > MOST_NAMES:
        raise Refusal(f"It has {len(value):,} names, and the limit is {MOST_NAMES}.")
    return [name for name in dict.fromkeys(label(entry, LONGEST_NAME) for entry in value) if name]


def json_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{shown(value)} is not a JSON object.")
    if is_deeper(value, DEEPEST_OBJECT):
        raise Refusal(f"It is nested more than {DEEPEST_OBJECT} deep.")
    try:
        written = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError as error:
        raise Refusal("It holds NaN or infinity.") from error
    text(written.replace("\\\\", "  ").replace("\\u0000", "\0"), LARGEST_OBJECT)
    return value


def is_deeper(value: Any, depth: int) -> bool:
    """Whether JSON's lists and objects are nested more than so deep."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(depth):
        contents = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [inner for content in contents for inner in content if type(inner) in (dict, list)]
    return bool(level)


def number(value: Any, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Refusal(f"{shown(value)} is not a number.")
    if not least <= value <= most:  # true of NaN too
        raise Refusal(f"{shown(value)} is not between {least:,.0f} and {most:,.0f}.")
    return value + 0.0  # never -0.0, which the databases keep differently


def whole_number(value: Any, least: int, most: int) -> int:
    if not number(value, least, most).is_integer():
        raise Refusal(f"{shown(value)} is not a whole number.")
    return int(value)


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Refusal(f"{shown(value)} is not true or false.")
    return value


def kind(value: Any) -> int:
    if not isinstance(value, str) or (name := value.strip().lower()) not in KINDS:
        raise Refusal(f"{shown(value)} is not one of {', '.join(KINDS)}.")
    return KINDS[name]


def instant(first_year: int, days_ahead: int | None) -> Callable[[Any], int]:
    """A check that takes a datetime, ISO 8601 or an epoch number, and gives microseconds since 1970."""
    earliest = to_micros(datetime(first_year, 1, 1))
    latest = to_micros(datetime.max)

    def check(value: Any) -> int:
        micros = _from_epoch(value) if type(value) is int else _read_instant(value)
        if not earliest <= micros <= latest:
            raise Refusal(f"It is not between the years {first_year} and 9999.")
        if days_ahead and micros > (time.time() + days_ahead * 86_400) * 1e6:
            raise Refusal(f"{from_micros(micros):%Y-%m-%d} is more than {days_ahead:,} days in the future.")
        return micros

    return check


def to_micros(moment: datetime) -> int:
    """A time with no zone is UTC."""
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - EPOCH) // MICROSECOND


def from_micros(micros: int) -> datetime:
    return EPOCH + micros * MICROSECOND


def _read_instant(value: Any) -> int:
    if isinstance(value, datetime):
        return to_micros(value)
    # Through its decimal digits, so that a number gives the same microsecond in JSON as in a file.
    written = repr(float(value)) if isinstance(value, float) else value
    if isinstance(written, str):
        if _EPOCH_NUMBER.fullmatch(written):
            whole, _, fraction = written.partition(".")
            return _from_epoch(int(whole + fraction), 10 ** len(fraction))
        try:
            return to_micros(datetime.fromisoformat(written))
        except ValueError:
            pass
    raise Refusal(f"{shown(value)} is not a time. Write it as 2021-01-29T07:01:00Z, or as seconds since 1970.")


def _from_epoch(count: int, divisor: int = 1) -> int:
    """Seconds, or milli-, micro- or nanoseconds: the first unit that gives a year from 1700 to 2240."""
    if abs(count) < 270 * _YEAR * divisor:
        return count * 1_000_000 // divisor
    for unit in (10**3, 10**6, 10**9):
        # A finer unit counts only from 1973. Earlier, the number is more likely a mistake than a time.
        if 10**8 * unit <= abs(count) // divisor < 270 * _YEAR * unit:
            return count * 1_000_000 // (unit * divisor)
    raise Refusal(f"{shown(count // divisor)} is not a likely number of seconds or milliseconds since 1970.")
