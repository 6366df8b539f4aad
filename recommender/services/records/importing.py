"""Loading a file: all of it is checked first, then it is committed in steps."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import IntegrityError

from ...engine.progress import Progress, part, silent
from ...errors import Fault, InvalidInput
from ...ingest import layouts
from ...ingest.batches import LEFT_OUT, Batch, Reject, refuse
from ...ingest.meanings import FILE_FIELDS, Meanings
from ...ingest.reader import Options, Reader, open_table
from ...ingest.rejects import Reason, Rejects
from . import events, upserts, writes
from .choices import Choices
from .counts import Counts
from .keys import Keys
from .pacing import Pace
from .spool import Spool

# Rows in a transaction: under a second's work, for which other writers wait.
STEPS = {"items": 5_000, "users": 20_000, "follows": 50_000, "events": 80_000}


@dataclass(frozen=True)
class Report:
    good: int  # rows
    counts: Counts | None  # what became of the good rows; None after a dry run
    reasons: list[Reason]

    @property
    def rejected(self) -> int:
        return sum(reason.count for reason in self.reasons)

    @property
    def summary(self) -> str:
        if (counts := self.counts) is None:
            return f"{self.good} good, {self.rejected} rejected; nothing was stored"
        skipped = counts.skipped + self.rejected
        causes = f" ({counts.skipped} repeated, {self.rejected} rejected)" * bool(skipped)
        return f"{counts.added} added, {counts.updated} updated, {skipped} skipped{causes}"


def run(
    path: Path,
    choices: Choices,
    note: Callable[[str], None] = lambda message: None,
    *,
    name: str = "",
    rejects: Path | None = None,
    progress: Progress = silent,
) -> Report:
    """Store a file's records. A bad file raises `InvalidInput` and stores nothing; an interrupted one can be rerun."""
    table, options, channel = choices.table, choices.options(note), choices.default_channel()
    forms = layouts.forms(table, options)
    if rejects:
        _check_replaceable(rejects, path)
    # In the home, since /tmp is often held in memory. A database with no name is a temporary file too.
    with tempfile.TemporaryFile(dir=settings.HOME) as file, closing(sqlite3.connect("")) as scratch:
        spool, rejected = Spool(file, scratch), Rejects(scratch)
        with open_table(path, FILE_FIELDS[table], options, forms=forms, name=name) as reader:
            reject = rejected if choices.skip_bad_rows else _stop
            progress("Checking", 0)
            good, share = 0, part(progress, 0, 1 if choices.dry_run else 0.3)
            for batch in checked(reader, table, options, channel, reject, share):
                good += len(batch)
                if batch and not choices.dry_run:
                    spool.add(batch, table)
            report = Report(good, None, rejected.reasons())
            if rejects:
                _save(rejected, reader, rejects)
            if report.rejected > good:
                first = report.reasons[0]
                raise InvalidInput(
                    f"{report.rejected:,} of its {report.rejected + good:,} rows are bad, so it is more likely misread "
                    f"than flawed. Row {first.rows[0]}, {first.message}"
                )
        if choices.dry_run:
            return report

        counts, keys = Counts(), Keys()
        with Pace() as pace:
            for done, batch, repeats in spool.replay(pace.stride if table == "events" else lambda: 1):
                progress("Storing", 0.3 + 0.7 * done)
                with pace.step():
                    counts += _write(table, batch, keys) + Counts(skipped=repeats)
        return Report(good, counts, report.reasons)


def checked(
    reader: Reader, table: str, options: Options, channel: str | None, reject: Reject, progress: Progress = silent
) -> Iterator[Batch]:
    """The file's good rows, as they would be stored."""
    meanings = Meanings(options, reject)
    for batch in reader.batches(STEPS[table], progress, reject):
        if table == "items":
            batch = upserts.with_titles(_as_items(batch, channel), partial(_untitled, reader, reject))
        elif table == "events":
            batch = events.fingerprinted(meanings.apply(batch))
        yield batch
    meanings.finish()
    if table == "events" and not options.kind and not reader.header.places.keys() & {"kind", "value"}:
        options.note("No column holds a kind or a rating, so these are views. If they are not, say what with --kind.")


def _write(table: str, batch: Batch, keys: Keys) -> Counts:
    try:
        return writes.write(table, batch, keys)
    except IntegrityError:  # a user or an item has been deleted since an earlier step
        keys.forget()
        return writes.write(table, batch, keys)


def _untitled(reader: Reader, reject: Reject, faults: list[Fault]) -> None:
    """Where the whole column is missing, skipping rows is no help."""
    advice = {"title": " Name its column with --map title=COLUMN.", "channel": " Give one with --channel."}
    missing = {name: words for name, words in advice.items() if name not in reader.header.places}
    reject([replace(fault, message=fault.message + missing.get(fault.field or "", "")) for fault in faults])


def _stop(faults: list[Fault]) -> None:
    try:
        refuse(faults)
    except InvalidInput as error:
        raise InvalidInput(f"{error} To load the other rows, add --skip-bad-rows.", error.faults) from error


def _check_replaceable(path: Path, source: Path) -> None:
    """An earlier run's rejects may be replaced, unless they are what is being loaded. No other file may."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if b"rejected_row," not in file.read(16) or (source.exists() and path.samefile(source)):
                raise InvalidInput(f"--rejects: {path} holds other data. Name a new file.")


def _save(rejected: Rejects, reader: Reader, path: Path) -> None:
    try:
        with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as output:
            rejected.save(reader, output)
    except OSError as error:
        raise InvalidInput(f"The rejected rows cannot be saved to {path}: {error.strerror}.") from error


def _as_items(batch: Batch, channel: str | None) -> Batch:
    """An empty cell clears its field, but a title or a channel cannot be cleared: those are kept.

    A row with both columns and nothing but an id (and `hidden`) is a bare item, as export writes one.
    """
    columns = batch.columns
    bare = [False] * len(batch)
    if "title" in columns and "channel" in columns:
        described = [column for name, column in columns.items() if name not in ("item_id", "hidden")]
        bare = [all(cell in (None, "", []) for cell in row) for row in zip(*described, strict=True)]
    columns = columns | {
        "title": [title or LEFT_OUT for title in columns.get("title", [""] * len(batch))],
        "channel": [name or channel or LEFT_OUT for name in columns.get("channel", [""] * len(batch))],
    }
    for name in columns.keys() - {"item_id", "hidden"}:
        columns[name] = [LEFT_OUT if skip else cell for skip, cell in zip(bare, columns[name], strict=True)]
    return Batch(batch.rows, columns | {"bare": bare})
