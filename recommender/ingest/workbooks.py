"""The rows of one sheet of an xlsx workbook. They are streamed: a reader that holds a sheet would not be bounded."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..errors import InvalidInput
from .header import MOST_COLUMNS, Line
from .limits import check_unpacked
from .options import Options
from .typed import Row, cell_of, lines_of
from .values import shown

MOST_HELD = 256 * 2**20  # bytes of a workbook's shared text and styles, which stay in memory
MOST_ROWS = 2**20  # as in Excel
_ZERO_PADDED = re.compile("00+")


@contextmanager
def sheet(path: Path, packed: int, options: Options, fits: Callable[[list[Line]], bool]) -> Iterator[Iterator[Row]]:
    import openpyxl

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            parts = zipfile.ZipFile(file).infolist()
            if not any(part.filename.startswith("xl/") for part in parts):
                raise InvalidInput(
                    "It is a zip archive, but not an xlsx workbook. Unzip it, or save it as xlsx or CSV."
                )
            check_unpacked(sum(part.file_size for part in parts), packed)  # zipfile reads no more than is stated
            held = (part for part in parts if not re.match("xl/(worksheets|media)/", part.filename))
            if sum(part.file_size for part in held) > MOST_HELD:
                raise InvalidInput(f"It holds more than {MOST_HELD // 2**20} MB of text. Save the table as CSV.")
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
                yield _rows(_choose(book.worksheets, options, fits))
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InvalidInput(f"The workbook is damaged ({shown(str(error))}). Save the table as CSV.") from error


def _choose(sheets: list[Any], options: Options, fits: Callable[[list[Line]], bool]) -> Any:
    if options.sheet:
        for one in sheets:
            if one.title.casefold() == options.sheet.casefold():
                return one
        raise InvalidInput(f"It has no sheet {shown(options.sheet)}, only {_names(sheets)}.")
    heads = [(one, lines_of(_rows(one))) for one in sheets if one.sheet_state == "visible"]
    filled = [one for one, lines in heads if lines]
    fitting = [one for one, lines in heads if lines and fits(lines)] or filled or sheets[:1]
    if len(fitting) > 1:
        raise InvalidInput(f"The sheets {_names(fitting)} could each be the table. Choose one with --sheet.")
    if len(filled) > 1:
        options.note(f"Sheets ignored: {_names([one for one in filled if one is not fitting[0]])}.")
    return fitting[0]


def _names(sheets: list[Any]) -> str:
    return ", ".join(shown(one.title) for one in sheets[:12])


def _rows(worksheet: Any) -> Iterator[Row]:
    worksheet.reset_dimensions()  # some programs state them wrongly, and rows would be lost
    for row, cells in enumerate(worksheet.iter_rows(), 1):
        if row > MOST_ROWS:
            raise InvalidInput(f"A sheet can have {MOST_ROWS:,} rows.")
        values = [_cell(cell) for cell in cells[: MOST_COLUMNS + 1]]
        if any(values):
            yield row, values


def _cell(cell: Any) -> Any:
    value = cell.value
    if cell.data_type == "e" and value == "#N/A":
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "\r").strip()
    # An id such as 007 is often the number 7, shown with zeros.
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return cell_of(value)
