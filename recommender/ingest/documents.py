"""The records of JSON, JSON Lines and Parquet files, numbered and one at a time."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn

from ..errors import Fault, InvalidInput
from .header import MOST_COLUMNS
from .limits import check_unpacked
from .rows import ROWS_AT_ONCE
from .source import LONGEST_LINE, Source
from .values import shown

MOST_BROKEN = 10_000
NO_OBJECT = "It is not an object, whose keys would name the fields."
_SPACE = re.compile(r"[ \t\r\n]*")

Record = tuple[int, dict[str, Any]]


def parquet(path: Path, packed: int) -> Iterator[Record]:
    import pyarrow as pa
    from pyarrow import parquet as pq

    def values(column: Any) -> list[Any]:
        if pa.types.is_timestamp(column.type):  # Python's times have no nanoseconds
            column = column.cast(pa.timestamp("us"), safe=False)
        elif pa.types.is_float32(column.type):  # or 4.1 would be 4.099999904632568
            column = column.cast(pa.string()).cast(pa.float64())
        return column.to_pylist()

    row = unpacked = 0
    try:
        with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            parts = (group.column(place) for group in groups for place in range(group.num_columns))
            check_unpacked(sum(part.total_uncompressed_size + part.num_values for part in parts), packed)
            # A text that many rows share is stated once, so its size shows only as a few rows at a time are read.
            for batch in file.iter_batches(ROWS_AT_ONCE, use_threads=False):
                check_unpacked(unpacked := unpacked + batch.nbytes, packed)
                names = batch.schema.names
                for cells in zip(*map(values, batch.columns), strict=True):
                    row += 1
                    yield row, dict(zip(names, cells, strict=True))
    except InvalidInput:
        raise
    except (pa.ArrowException, OSError, OverflowError, ValueError) as error:
        raise InvalidInput(f"The Parquet file is damaged or cut short: {str(error).splitlines()[0]}") from error


def json_records(source: Source, faults: list[Fault]) -> Iterator[Record]:
    """JSON Lines, a list of objects, or an object that holds one such list. A broken line is added to `faults`."""
    with source.read() as reading:
        first = second = ""
        while not second and (line := reading.text.readline(LONGEST_LINE)):
            first, second = (first, line.strip()) if first else (line.strip(), "")
    with source.read() as reading:
        if first.startswith("{") and second.startswith("{") and len(first) < LONGEST_LINE and first[-1] not in "[,":
            yield from _lines(reading.text, faults)
        else:
            for row, record in enumerate(_document(_Stream(reading.text)), 1):
                if not isinstance(record, dict):
                    faults.append(Fault(NO_OBJECT, row=row))
                    _check_count(faults)
                yield row, record if isinstance(record, dict) else {}


def _lines(text: IO[str], faults: list[Fault]) -> Iterator[Record]:
    for row, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise InvalidInput(f"Row {row} is longer than {LONGEST_LINE // 2**20} MB.")
        if line.isspace():
            continue
        try:
            record = json.loads(line)
            cause = NO_OBJECT
        except (ValueError, RecursionError) as error:
            record, cause = None, f"It is not JSON: {getattr(error, 'msg', 'it is too deep or too long')}."
        if not isinstance(record, dict):
            faults.append(Fault(cause, row=row))
            _check_count(faults)
            record = {}
        yield row, record


def _check_count(faults: list[Fault]) -> None:
    if len(faults) > MOST_BROKEN:
        raise InvalidInput(f"More than {MOST_BROKEN:,} records are broken. Row {faults[0].row}: {faults[0].message}")


class _Stream:
    """JSON a value at a time, by Python's own parser: stricter ones refuse the NaN that Python and pandas write."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._decode = text, json.JSONDecoder().raw_decode
        self._held, self._at, self._line, self._ended = "", 0, 1, False

    def peek(self) -> str:
        """The next character that is not a space, with enough after it to hold a record."""
        while True:
            self._at = _SPACE.match(self._held, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._held) - self._at > LONGEST_LINE:
                return self._held[self._at : self._at + 1]
            self._line += self._held.count("\n", 0, self._at)
            more = self._text.read(LONGEST_LINE)
            self._held, self._at, self._ended = self._held[self._at :] + more, 0, not more

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            self._fail(f"Expecting {mark!r}", self._at)

    def starts(self, pattern: str) -> bool:
        return bool(self.peek() and re.compile(pattern).match(self._held, self._at))

    def is_one_of_several(self) -> bool:
        self.peek()
        with suppress(ValueError, RecursionError):
            return bool(self._held[self._decode(self._held, self._at)[1] :].strip())
        return False

    def value(self) -> Any:
        self.peek()
        try:
            value, self._at = self._decode(self._held, self._at)
        except (ValueError, RecursionError) as error:
            self._fail(getattr(error, "msg", "It is too deep or too long"), getattr(error, "pos", self._at))
        return value

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each entry of a list or an object, for the caller to read it."""
        self.expect(opening)
        while not self.take(closing):
            yield
            if self.peek() != closing:
                self.expect(",")

    def _fail(self, cause: str, place: int) -> NoReturn:
        line, limit = self._line + self._held.count("\n", 0, place), LONGEST_LINE // 2**20
        raise InvalidInput(
            f"Line {line} is not valid JSON{f', or a record is over {limit} MB' * (not self._ended)}: {cause}."
        )


def _document(stream: _Stream) -> Iterator[Any]:
    if stream.peek() == "{" and not stream.is_one_of_several():
        yield from _wrapped(stream)
    while mark := stream.peek():
        for _ in stream.entries("[", "]") if mark == "[" else [None]:
            yield stream.value()


def _wrapped(stream: _Stream) -> Iterator[Any]:
    """The records of an object that holds a list of them, or else the object itself."""
    holder, rest = None, {}
    for _ in stream.entries("{", "}"):
        key = str(stream.value())
        stream.expect(":")
        if not stream.starts(r"\[\s*\{"):
            rest[key] = stream.value()
        elif holder is None:
            holder = key
            yield from (stream.value() for _ in stream.entries("[", "]"))
        else:
            raise InvalidInput(f"It has records under both {shown(holder)} and {shown(key)}. Keep one table in a file.")
        if len(rest) > MOST_COLUMNS:
            raise InvalidInput("It is one large object. Write a list of objects, or one object on each line.")
    if holder is None:
        yield rest
