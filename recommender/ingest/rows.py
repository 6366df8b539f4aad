"""The data rows below a header: empty ones passed over, padding removed and broken ones refused."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice, tee

from ..errors import Fault
from .batches import refuse
from .cells import TOTAL
from .header import Header

ROWS_AT_ONCE = 200  # few enough to stay in the processor's cache and out of the garbage collector's way


def chunks(
    lines: Iterator[str], header: Header, *, ends_with_line_end: bool
) -> Iterator[tuple[Sequence[int], dict[str, Sequence[str]]]]:
    """A few rows at a time: their numbers, as a spreadsheet shows them, and the cells of each field."""
    width = len(header.cells)
    short: list[tuple[int, int]] = []  # the first two rows with too few cells, and how many they have
    last, total = 0, False
    for first, chunk, written in _parsed(lines, header):
        rows: Sequence[int] = range(first, first + len(chunk))
        columns = list(zip(*chunk, strict=False))
        if set(map(len, chunk)) != {width} or not all(map(str.strip, columns[header.key])) or header.cells in chunk:
            # Joining files end to end repeats the header.
            kept = {
                row: cells
                for row, cells in enumerate(chunk, first)
                if "".join(cells).strip() and cells[:width] != header.cells
            }
            short = [*short, *((row, len(cells)) for row, cells in kept.items() if len(cells) < width)][:2]
            rows = list(kept)
            columns = list(zip(*(_fitted(row, cells, header) for row, cells in kept.items()), strict=True))
        if rows:
            last, start = rows[-1], columns[0][-1]
            total = bool(TOTAL.fullmatch(start)) and f'"{start}"' not in written
            yield rows, {name: _trimmed(columns[place], written) for name, place in header.places.items()}

    if total:
        refuse([Fault("It looks like a row of totals. Remove it or, if that is an id, put it in quotes.", row=last)])
    # Some programs leave out the empty cells that end a row, but they would not do so in the last row alone.
    if short and short[0][0] == last and (short[0][1] == 1 or not ends_with_line_end):
        cause = f"It has only {short[0][1]} of {width} cells. The file may be cut short, or this may be a footer."
        refuse([Fault(cause, row=last)])


def _parsed(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[list[str]], str]]:
    """The number of a chunk's first row, its rows, and the text that they came from."""
    for _ in islice(csv.reader(lines, delimiter=header.separator), header.row):
        pass
    unread, read = tee(lines)
    parser = csv.reader(unread, delimiter=header.separator, skipinitialspace=True, strict=True)
    first, line = header.row + 1, 0
    while True:
        chunk: list[list[str]] = []
        try:
            chunk.extend(islice(parser, ROWS_AT_ONCE))
        except csv.Error as error:
            advice = "A cell that starts with a quote must end with one, and any inside it must be doubled."
            refuse([Fault(f"Its quotes do not pair up ({error}). {advice}", row=first + len(chunk))])
        if not chunk:
            return
        yield first, chunk, "".join(islice(read, parser.line_num - line))
        first, line = first + len(chunk), parser.line_num


def _fitted(row: int, cells: list[str], header: Header) -> list[str]:
    width = len(header.cells)
    if "".join(cells[width:]).strip():
        advice = f"Name every column, and put quotes around a cell that holds {header.separator!r}."
        refuse([Fault(f"It has {len(cells)} cells, and the header has {width}. {advice}", row=row)])
    return cells[:width] + [""] * (width - len(cells))


def _trimmed(column: tuple[str, ...], written: str) -> Sequence[str]:
    """Spaces around a cell are part of it only inside quotes, which the parser does not report."""
    trimmed = tuple(map(str.strip, column))
    if trimmed == column or '"' not in written:
        return trimmed
    pairs = zip(column, trimmed, strict=True)
    return [cell if cell != bare and '"' + cell.replace('"', '""') + '"' in written else bare for cell, bare in pairs]
