"""Every stored record of a table, as CSV that `importing.run` reads back without loss."""

from collections.abc import Iterator
from typing import Any

from ...engine.progress import Progress, silent
from ...ingest.cells import Output, write_csv
from ...ingest.tables import TABLES
from . import reading


def export(table: str, output: Output, progress: Progress = silent) -> None:
    """Rows come in order of arrival, replaced ratings among them, so the same ratings stand once they are loaded."""
    write_csv(output, list(TABLES[table]), _rows(table, progress))


def _rows(table: str, progress: Progress) -> Iterator[list[Any]]:
    stored = reading.matching(table, {}).order_by("pk")
    total = stored.count()
    for count, row in enumerate(reading.rows(table, stored)):
        if count % reading.STEP == 0:
            progress("Exporting", count / max(total, count + 1))
        yield row
