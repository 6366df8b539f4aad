"""The records of JSON, JSON Lines and Parquet files, numbered and one at a time."""

import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from ..errors import Fault, InvalidInput
from .source import LONGEST_LINE, Source

MOST_BROKEN_LINES = 10_000
DEEPEST = 32

Record = tuple[int, dict[str, Any]]


def parquet(path: Path) -> Iterator[Record]:
    import pyarrow as pa
    from pyarrow import parquet as pq

    def values(column: Any) -> list[Any]:
        if pa.types.is_timestamp(column.type):  # Python's times have no nanoseconds
            column = column.cast(pa.timestamp("us"), safe=False)
        elif pa.types.is_float32(column.type):  # or 4.1 would be 4.099999904632568
            column = column.cast(pa.string()).cast(pa.float64())
        return column.to_pylist()

    row = 0
    try:
        with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            for batch in file.iter_batches(2000, use_threads=False):
                names = batch.schema.names
                for cells in zip(*map(values, batch.columns), strict=True):
                    row += 1
                    yield row, dict(zip(names, cells, strict=True))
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
            yield from enumerate(_document(reading.text), 1)


def _lines(text: IO[str], faults: list[Fault]) -> Iterator[Record]:
    for row, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise InvalidInput(f"Row {row} is longer than {LONGEST_LINE // 2**20} MB.")
        if line.isspace():
            continue
        try:
            record = json.loads(line)
            cause = "It is not an object."
        except (ValueError, RecursionError) as error:
            record, cause = None, f"It is not JSON: {getattr(error, 'msg', 'it is too deep or too long')}."
        if not isinstance(record, dict):
            faults.append(Fault(cause, row=row))
            if len(faults) > MOST_BROKEN_LINES:
                raise InvalidInput(f"More than {MOST_BROKEN_LINES:,} lines are broken. Row {row}: {cause}")
            record = {}
        yield row, record


class _Bytes:
    """Text as the UTF-8 that the parser takes, counted so that one record cannot fill the memory."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since_record = 0

    def read(self, size: int) -> bytes:
        self.since_record += size
        if self.since_record > 4 * LONGEST_LINE:
            raise InvalidInput(f"It has a record larger than {4 * LONGEST_LINE // 2**20} MB.")
        return self._text.read(size).encode()


def _document(text: IO[str]) -> Iterator[dict[str, Any]]:
    import ijson

    content, count = _Bytes(text), 0
    outer, record = ijson.ObjectBuilder(), None  # `outer` gathers what lies outside the list of records
    depth, level, key, holder, previous = 0, None, None, None, ""
    try:
        for event, value in ijson.basic_parse(content):
            if (
                record is None
                and event == "start_map"
                and (depth == level or (previous == "start_array" and depth < 3))
            ):
                if level is None and holder is not None:
                    raise InvalidInput(f"It has records under both {holder!r} and {key!r}. Keep one table in a file.")
                record, level, holder = ijson.ObjectBuilder(), depth, key
            elif record is None and depth == level and event not in ("end_array", "null"):
                raise InvalidInput(f"Row {count + 1}: It is not an object.")
            depth += event.startswith("start") - event.startswith("end")
            if depth > DEEPEST:
                raise InvalidInput(f"It is nested more than {DEEPEST} deep.")
            previous = event
            (record or outer).event(event, float(value) if type(value) is Decimal else value)
            if record is None:
                key = value if event == "map_key" and depth == 1 else key
                level = None if event == "end_array" else level
            elif depth == level:
                yield record.value
                record, count, content.since_record = None, count + 1, 0
    except (ijson.JSONError, ValueError) as error:
        if isinstance(error, UnicodeError):
            raise
        cause = str(error).splitlines()[0].rstrip(".")
        raise InvalidInput(f"It is not valid JSON, after {count:,} records: {cause}.") from error
    if not count and isinstance(outer.value, dict):
        yield outer.value
    elif not count and outer.value:
        raise InvalidInput("Row 1: It is not an object. Write a list of objects, whose keys name the fields.")
