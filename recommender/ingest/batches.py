"""Checked records, held as columns: the form in which JSON and files alike reach the database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import compress, islice
from typing import Any

from ..engine.data import RATING_SCALE
from ..errors import Fault, InvalidInput
from .tables import TABLES, Field
from .values import KINDS, Refusal, Unsettled, shown

MOST_RECORDS = 10_000
MOST_FAULTS = 100
LEFT_OUT = ...  # in a column, where the record did not name the field
RATING, VIEW = KINDS["rating"], KINDS["view"]

# Turns the text of a file's cell into the value that JSON would hold.
Spelling = Callable[[Any], Any]
# Told of bad rows. It may raise; if it does not, they are left out.
Reject = Callable[[list[Fault]], None]


@dataclass(frozen=True)
class Batch:
    rows: Sequence[int]  # the number by which a message names each record
    columns: dict[str, list[Any]]

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, keep: Sequence[bool]) -> "Batch":
        if all(keep):
            return self
        columns = {name: list(compress(column, keep)) for name, column in self.columns.items()}
        return Batch(list(compress(self.rows, keep)), columns)

    def without(self, faults: list[Fault], reject: Reject) -> "Batch":
        if not faults:
            return self
        reject(faults)
        bad = {fault.row for fault in faults}
        return self.where([row not in bad for row in self.rows])

    def records(self) -> Iterator[dict[str, Any]]:
        for cells in zip(*self.columns.values(), strict=True):
            yield {name: cell for name, cell in zip(self.columns, cells, strict=True) if cell is not LEFT_OUT}


def refuse(faults: Sequence[Fault]) -> None:
    """Raise for these faults, if there are any, with the earliest in the message."""
    if faults:
        faults = sorted(faults, key=lambda fault: fault.row or 0)[:MOST_FAULTS]
        first = faults[0]
        place = f"Row {first.row}, {first.field}" if first.field else f"Row {first.row}"
        raise InvalidInput(f"{place}: {first.message}", faults)


def check_list(records: Sequence[Mapping[str, Any]], most: int = MOST_RECORDS) -> None:
    if not isinstance(records, list | tuple):
        raise InvalidInput("Send a list of records, even if there is only one.")
    if len(records) > most:
        raise InvalidInput(f"There are {len(records):,} records, and the limit is {most:,} at a time.")
    refuse(
        [Fault("It is not an object.", row=row) for row, one in enumerate(records, 1) if not isinstance(one, Mapping)]
    )


def from_records(table: str, records: Sequence[Mapping[str, Any]]) -> Batch:
    """Check records as JSON holds them."""
    check_list(records)
    fields, rows = TABLES[table], range(1, len(records) + 1)
    named = set().union(*records)
    faults = [] if named <= fields.keys() else list(islice(_unknown_fields(table, records), MOST_FAULTS))
    absent = None if table == "events" else LEFT_OUT  # an event has no earlier values to keep
    columns = {
        name: _column(name, _checker(field), [record.get(name, absent) for record in records], rows, faults)
        for name, field in fields.items()
        if name in named or field.required
    }
    refuse(faults)
    return complete(table, Batch(rows, columns))


def from_cells(
    fields: Mapping[str, Field],
    rows: Sequence[int],
    cells: Mapping[str, Sequence[str]],
    spellings: Mapping[str, Spelling],
    reject: Reject,
) -> Batch:
    """Check columns of a file. Cells repeat a lot, so each distinct one is read once."""
    faults: list[Fault] = []
    columns = {}
    for name, column in cells.items():
        check = cache(_checker(fields[name], spellings[name]))
        columns[name] = _at_once(fields[name], check, column) or _column(name, check, column, rows, faults)
    return Batch(rows, columns).without(faults, reject)


def complete(table: str, batch: Batch, reject: Reject = refuse) -> Batch:
    """Apply the rules that span fields. Events get every column, since nothing is kept from an earlier one."""
    if table != "events":
        return batch
    columns = {name: batch.columns.get(name) or [field.empty] * len(batch) for name, field in TABLES[table].items()}
    if None in columns["kind"]:
        pairs = zip(columns["kind"], columns["value"], strict=True)
        columns["kind"] = [(VIEW if value is None else RATING) if kind is None else kind for kind, value in pairs]
    faults = []
    if RATING in columns["kind"]:
        least, most = RATING_SCALE
        need = f"A rating needs a value from {least:g} to {most:g}"
        faults = [
            Fault(f"{need}." if value is None else f"{need}, not {value:g}.", "value", row)
            for row, kind, value in zip(batch.rows, columns["kind"], columns["value"], strict=True)
            if kind == RATING and not least <= (value or 0) <= most
        ]
    return Batch(batch.rows, columns).without(faults, reject)


def _checker(field: Field, spelling: Spelling | None = None) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if spelling:
            value = spelling(value)
        if value is not None and value is not LEFT_OUT and (value != "" or field.shape not in ("id", "kind")):
            return field.check(value)
        if field.required:
            raise Refusal("It is required.")
        return LEFT_OUT if value is LEFT_OUT else field.empty

    return check


def _at_once(field: Field, check: Callable[[Any], Any], cells: Sequence[Any]) -> list[Any] | None:
    """The plain ids and epoch times that fill most large files, where the extremes vouch for the rest."""
    with suppress(TypeError, Refusal):  # a cell that is not text, or a bad one
        if field.shape == "id" and "".join(cells).isalnum() and all(cells):
            check(max(cells, key=len))
            return list(cells)
        if field.shape == "time" and "".join(cells).isdecimal() and (digits := set(map(len, cells))) in ({10}, {13}):
            numbers, unit = list(map(int, cells)), 10 ** (16 - digits.pop())
            if all(check(str(end)) == end * unit for end in (min(numbers), max(numbers))):
                return [number * unit for number in numbers]
    return None


def _column(
    name: str, check: Callable[[Any], Any], given: Sequence[Any], rows: Sequence[int], faults: list[Fault]
) -> list[Any]:
    try:
        return list(map(check, given))
    except Refusal:
        pass
    column = []
    for row, value in zip(rows, given, strict=True):
        try:
            column.append(check(value))
        except Refusal as refusal:
            column.append(None)
            faults.append(Fault(str(refusal), name, row))
            if isinstance(refusal, Unsettled):
                refuse(faults[-1:])
    return column


def _unknown_fields(table: str, records: Sequence[Mapping[str, Any]]) -> Iterator[Fault]:
    """A misspelt field would otherwise be lost without a word."""
    message = f"There is no such field. The fields of {table} are {', '.join(TABLES[table])}."
    for row, record in enumerate(records, 1):
        yield from (Fault(message, shown(name).strip("'"), row) for name in record if name not in TABLES[table])
