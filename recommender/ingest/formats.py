"""Telling a file's format from its content, and opening it as a grid."""

import gzip
import re
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from django.conf import settings

from ..errors import Fault, InvalidInput
from . import documents, typed, workbooks
from .grid import Grid
from .header import MOST_COLUMNS, Line
from .limits import check_unpacked
from .options import Options
from .rows import TextGrid
from .source import Source

ZIP, PARQUET, OLD_WORKBOOK = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"
# Also under a comment or a Markdown fence, so that the refusal speaks of JSON and not of a header.
_JSON = re.compile(r'\s*(?:(?://|/\*|```).*\n\s*)?(\[\s*[\[\]{]|\{\s*["}])')


@contextmanager
def opened(path: Path, options: Options, fits: Callable[[list[Line]], bool], most: int | None) -> Iterator[Grid]:
    """`fits` says whether a sheet holds the table. A format that is parsed ahead stops after `most` rows."""
    with ExitStack() as stack:

        def scratch() -> IO[bytes]:
            # In the home, since /tmp is often held in memory.
            return stack.enter_context(tempfile.NamedTemporaryFile(dir=settings.HOME))

        try:
            if not path.is_file():
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy := scratch())
                copy.flush()
                path = Path(copy.name)
            packed = path.stat().st_size
            start, path = _unzipped_if_binary(path, scratch)
            grid = _grid(start, path, packed, options, fits, most, scratch)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InvalidInput(f"The gzip data is damaged or cut short: {error}.") from error
        except RecursionError as error:
            raise InvalidInput("It is nested too deep.") from error
        except OSError as error:
            raise InvalidInput(f"{error.strerror}.") from error
        yield grid


def _grid(
    start: bytes,
    path: Path,
    packed: int,
    options: Options,
    fits: Callable[[list[Line]], bool],
    most: int | None,
    scratch: Callable[[], IO[bytes]],
) -> Grid:
    if start == OLD_WORKBOOK:
        raise InvalidInput("It is an old or password-protected workbook. Save the table as xlsx or CSV.")
    if start == ZIP:
        with workbooks.sheet(path, packed, options, fits) as rows:
            return typed.TypedGrid(islice(rows, most), scratch(), None)
    names: list[str] = []
    faults: list[Fault] = []
    notes: list[str] = []
    if start == PARQUET:
        records = documents.parquet(path, packed)
    else:
        source = Source(path, options.encoding)
        with source.read() as reading:
            if not _JSON.match(reading.text.read(4096)):
                return TextGrid(source)
        records, notes = documents.json_records(source, faults), source.notes
    grid = typed.TypedGrid(_narrow(islice(typed.as_rows(records, names), most)), scratch(), names, faults)
    grid.notes = notes
    return grid


def _narrow(rows: Iterator[typed.Row]) -> Iterator[typed.Row]:
    for row, cells in rows:
        if len(cells) > MOST_COLUMNS:
            raise InvalidInput(f"Its records have more than {MOST_COLUMNS:,} different fields.")
        yield row, cells


def _unzipped_if_binary(path: Path, scratch: Callable[[], IO[bytes]]) -> tuple[bytes, Path]:
    """The content's first bytes. Workbooks and Parquet are read from their end, so they cannot be streamed."""
    with path.open("rb") as stored:
        if not (start := stored.read(4)).startswith(b"\x1f\x8b"):
            return start, path
        stored.seek(0)
        content = gzip.GzipFile(fileobj=stored)
        if (start := content.read(4)) not in (ZIP, PARQUET):
            return start, path
        copy, block = scratch(), start
        while block:
            check_unpacked(content.tell(), stored.tell())
            copy.write(block)
            block = content.read(2**20)
    copy.flush()
    return start, Path(copy.name)
