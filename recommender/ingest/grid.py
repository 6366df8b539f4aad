"""What every format becomes before its cells are read: numbered rows."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from .batches import Reject
from .header import Header, Line


class Chunk(NamedTuple):
    rows: Sequence[int]  # as a spreadsheet numbers them, or the places of records
    columns: dict[int, Sequence[Any]]  # by place: those that hold a field
    size: int  # about how many bytes
    done: float  # the share of the file read


class Grid(Protocol):
    """A cell is text. Where a format has types, it may also be a fraction, or a tuple for a list."""

    exact: bool  # written by a program: text is neither trimmed nor guarded by an apostrophe
    notes: Sequence[str]

    def head(self) -> list[Line]:
        """The rows among which the header is."""

    def chunks(self, header: Header, reject: Reject) -> Iterator[Chunk]:
        """The data below the header, without empty rows and those that are rejected."""

    def raw(self, header: Header) -> Iterator[tuple[int, Sequence[Any]]]:
        """Every row below the header, with its number."""
