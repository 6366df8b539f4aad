"""Numbers and yes-or-no values as files spell them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from .values import Refusal, Unsettled, shown

MISSING = {"", "null", "none", "nan", "nat", "na", "n/a", "#n/a", "\\n"}
FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0", "0.0"], False
)

_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"(?:e[-+]?[0-9]+)?"
    )
    for mark, groups in {".": ", '’", ",": ". '’"}.items()
}


def plain(cell: str) -> str | None:
    """A cell without padding or full-width forms, or None if it stands for no value."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    return None if cell.lower() in MISSING else cell


def read_flag(cell: str) -> bool | str | None:
    written = plain(cell)
    return written and FLAGS.get(written.lower(), written)


class Numbers:
    """Reads a file's numbers. Whether `1,234` has a decimal mark is settled by the others, which `scan` yields."""

    def __init__(self, scan: Callable[[], Iterable[str]], separator: str) -> None:
        self._scan = scan
        self._separator = separator

    def read(self, cell: str) -> float | None:
        readings = _readings(cell)
        if len(set(readings.values())) == 1:
            return readings.popitem()[1]
        if plain(cell) is None:
            return None
        if not readings:
            raise Refusal(f"{shown(cell)} is not a number.")
        if self._mark:
            return readings[self._mark]
        # Semicolons are how a spreadsheet saves CSV in the places where a point groups thousands.
        if "." in cell and self._separator != ";":
            return readings["."]
        small, large = sorted(readings.values(), key=abs)
        raise Unsettled(f"{shown(cell)} could be {small:g} or {large:.0f}. Write it as {small:.4f} or {large:.0f}.")

    def read_whole(self, cell: str) -> float | None:
        whole = [number for number in _readings(cell).values() if number.is_integer()]
        return whole[0] if len(set(whole)) == 1 else self.read(cell)

    @cached_property
    def _mark(self) -> str | None:
        for cell in self._scan():
            if ("." in cell or "," in cell) and len(readings := _readings(cell)) == 1:
                return readings.popitem()[0]
        return None


def _readings(cell: str) -> dict[str, float]:
    """The number under each decimal mark that fits it."""
    written = (plain(cell) or "").strip("$€£¥₹ ").replace("−", "-").lower()
    return {
        mark: float(re.sub(rf"[^-+e0-9{mark}]", "", written).replace(",", "."))
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(written)
    }
