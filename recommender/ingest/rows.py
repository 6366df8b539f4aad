"""The rows of delimited text: empty ones passed over, padding removed and broken ones rejected."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, tee

from ..errors import Fault, InvalidInput
from .batches import Reject, refuse
from .cells import TOTAL
from .grid import Chunk
from .header import MOST_TITLE_ROWS, Header, Line
from .source import LONGEST_LINE, Source

SEPARATORS = (",", ";", "\t", "|", "::", " ")
ROWS_AT_ONCE = 200  # few enough to stay in the processor's cache and out of the garbage collector's way


class TextGrid:
    exact = False

    def __init__(self, source: Source) -> None:
        if source.has_long_line:
            raise InvalidInput(f"It has a line longer than {LONGEST_LINE // 2**20} MB.")
        csv.field_size_limit(LONGEST_LINE)
        self._source = source
        self.notes: Sequence[str] = source.notes

    def head(self) -> list[Line]:
        with self._source.read() as reading:
            lines = reading.text.readlines(LONGEST_LINE // 4)
        found = []
        for separator in SEPARATORS:
            # The wrong separator can make nonsense of the quotes.
            with suppress(csv.Error):
                for row, cells in enumerate(islice(_parser(lines, separator), MOST_TITLE_ROWS + 1), 1):
                    if "".join(cells).strip():
                        found.append(Line(row, separator, cells))
        return found

    def chunks(self, header: Header, reject: Reject) -> Iterator[Chunk]:
        width, places = len(header.cells), [place for places in header.places.values() for place in places]
        short: list[int] = []  # the first two rows with too few cells
        with self._source.read() as reading:
            for first, chunk, written, ends in _parsed(reading.text, header):
                rows: Sequence[int] = range(first, first + len(chunk))
                columns = list(zip(*chunk, strict=False))
                even = set(map(len, chunk)) == {width} and all(map(str.strip, columns[places[0]]))
                if ends or not even or header.cells in chunk:
                    kept = filled(enumerate(chunk, first), header)
                    short = [*short, *(row for row, cells in kept.items() if len(cells) < width)][:2]
                    faults = [_too_wide(row, cells, header) for row, cells in kept.items() if _spills(cells, width)]
                    if ends and kept:
                        faults += self._ending(max(kept), kept[max(kept)], width, short, written)
                    reject(faults)
                    for fault in faults:
                        kept.pop(fault.row or 0, None)
                    rows = list(kept)
                    columns = list(zip(*((cells + [""] * width)[:width] for cells in kept.values()), strict=True))
                if rows:
                    cells = {place: _trimmed(columns[place], written) for place in places}
                    yield Chunk(rows, cells, len(written), reading.done)

    def raw(self, header: Header) -> Iterator[tuple[int, Sequence[str]]]:
        with self._source.read() as reading:
            for first, chunk, _, _ in _parsed(reading.text, header):
                yield from enumerate(chunk, first)

    def _ending(self, row: int, cells: list[str], width: int, short: list[int], written: str) -> list[Fault]:
        if TOTAL.fullmatch(cells[0]) and f'"{cells[0]}"' not in written:
            return [Fault("It looks like a row of totals. Remove it or, if that is an id, put it in quotes.", row=row)]
        # Some programs leave out the empty cells that end a row, but they would not do so in the last row alone.
        if short == [row] and (len(cells) == 1 or not self._source.ends_with_line_end):
            cause = f"It has only {len(cells)} of {width} cells. The file may be cut short, or this may be a footer."
            return [Fault(cause, row=row)]
        return []


def filled(rows: Iterable[tuple[int, list]], header: Header) -> dict[int, list]:
    """Without the empty rows, and the header where joining files end to end has repeated it."""
    width = len(header.cells)
    return {row: cells for row, cells in rows if _spills(cells, 0) and cells[:width] != header.cells}


def _spills(cells: list, width: int) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in cells[width:])


def _parser(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    if separator == "::":
        return (line.rstrip("\r\n").split(separator) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _parsed(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[list[str]], str, bool]]:
    """The number of a chunk's first row, its rows, the text that they came from, and whether no data follow."""
    for _ in islice(_parser(lines, header.separator), header.row):
        pass
    unread, read = tee(lines)
    parser = _parser(unread, header.separator, strict=True)
    first, line, held = header.row + 1, 0, None
    while True:
        chunk: list[list[str]] = []
        try:
            chunk.extend(islice(parser, ROWS_AT_ONCE))
        except csv.Error as error:
            advice = "A cell that starts with a quote must end with one, and any inside it must be doubled."
            refuse([Fault(f"Its quotes do not pair up ({error}). {advice}", row=first + len(chunk))])
        if not chunk:
            break
        reached = getattr(parser, "line_num", line + len(chunk))
        written = "".join(islice(read, reached - line))
        if any(_spills(cells, 0) for cells in chunk):
            if held:
                yield *held, False
            held = (first, chunk, written)
        first, line = first + len(chunk), reached
    if held:
        yield *held, True


def _too_wide(row: int, cells: list[str], header: Header) -> Fault:
    advice = f"Name every column, and put quotes around a cell that holds {header.separator!r}."
    return Fault(f"It has {len(cells)} cells, and the header has {len(header.cells)}. {advice}", row=row)


def _trimmed(column: tuple[str, ...], written: str) -> Sequence[str]:
    """Spaces around a cell are part of it only inside quotes, which the parser does not report."""
    trimmed = tuple(map(str.strip, column))
    if trimmed == column or '"' not in written:
        return trimmed
    pairs = zip(column, trimmed, strict=True)
    return [cell if cell != bare and '"' + cell.replace('"', '""') + '"' in written else bare for cell, bare in pairs]
