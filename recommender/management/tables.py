"""Tables for a person to read."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table


def print_table(output: Any, title: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*(f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in row))
    # Wide enough that no figure is cut; names from the data are text, not markup.
    console = Console(width=240, markup=False, emoji=False, highlight=False, color_system=None)
    with console.capture() as drawn:
        console.print(title, table, "", sep="\n")
    output.write("\n".join(line.rstrip() for line in drawn.get().splitlines()) + "\n")
