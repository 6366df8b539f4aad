"""How text and lists are written in a CSV cell, and read back the same."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Protocol

# A spreadsheet would run these, but for a plain negative number, so they get an apostrophe in front. So does
# what already looks like the result, which lets reading undo it; any other apostrophe is left alone.
_NEEDS_GUARD = re.compile(r"(?!-[0-9]+(?:\.[0-9]+)?\Z)'*[=+\-@＝＋－＠\s]")
TOTAL = re.compile(r"(?:grand )?totals?:?", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(rf'[",;\t\r\n]|\s\Z|\A(?i:{TOTAL.pattern})\Z')


class Output(Protocol):
    def write(self, text: str, /) -> Any: ...


def write_csv(output: Output, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """Stream rows of text, numbers, booleans, lists of names and None. No cell will run as a formula."""
    output.write(",".join(map(_written, header)) + "\n")
    for row in rows:
        output.write(",".join(map(_written, row)) + "\n")


def read_text(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _NEEDS_GUARD.match(cell, 1) else cell


def read_names(cell: str) -> list[Any]:
    """`a|b`, or a JSON list, which is how a name can hold a `|`."""
    cell = read_text(cell).strip()
    if cell.startswith('["') or cell == "[]":
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return cell.split("|")


def read_object(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    return cell or None


def _written(value: Any) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, list):
        joined = "|".join(value)
        plain = not joined.startswith("[") and joined.count("|") < max(len(value), 1)
        value = joined if plain else json.dumps(value, ensure_ascii=False)
    elif isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False, sort_keys=True)
    elif isinstance(value, bool):
        return "true" if value else "false"
    elif not isinstance(value, str):
        return str(value).removesuffix(".0")
    if _NEEDS_GUARD.match(value):
        value = f"'{value}"
    return '"' + value.replace('"', '""') + '"' if _NEEDS_QUOTES.search(value) else value
