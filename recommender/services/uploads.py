"""Files sent through the console: kept in the home, previewed, and loaded by a job."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from ..engine.progress import Progress
from ..errors import InvalidInput
from ..ingest import layouts
from ..ingest.meanings import FILE_FIELDS
from ..ingest.reader import open_table
from ..models import Job, Upload
from .records import importing
from .records.choices import Choices

LARGEST = 2 * 2**30  # bytes
KEPT = timedelta(days=7)
ROWS_SHOWN, ROWS_PARSED, LONGEST_SHOWN = 6, 500, 80


def receive(*, name: str, size: int, read: Callable[[int], bytes]) -> Upload:
    if not 0 < size <= LARGEST:
        raise InvalidInput(f"A file can have up to {LARGEST // 2**30} GB." if size else "The file is empty.")
    for old in Upload.objects.filter(created_at__lt=timezone.now() - KEPT).exclude(job__status__in=Job.OPEN):
        discard(old)
    upload = Upload(name=name, size=size, token=uuid.uuid4().hex)
    upload.path.parent.mkdir(exist_ok=True)
    try:
        with upload.path.open("wb") as file:
            while block := read(2**20):
                file.write(block)
        if upload.path.stat().st_size != size:
            raise InvalidInput("Only part of the file arrived. Send it again.")
        upload.save()
    except OSError as error:
        raise InvalidInput(f"The file could not be received: {error.strerror or error}.") from error
    finally:
        if upload.pk is None:
            upload.path.unlink(missing_ok=True)
    return upload


def preview(upload: Upload, choices: Choices) -> dict[str, Any]:
    """The first rows and the field of each column. `problem` says what would stop the file at its header."""
    fields = FILE_FIELDS[choices.table]
    found: dict[str, Any] = {"columns": [], "rows": [], "problem": ""}
    found["fields"] = [{"name": name, "required": field.required} for name, field in fields.items()]
    try:
        options = choices.options(lambda note: None)
        forms = layouts.forms(choices.table, options)
        with open_table(_file(upload).path, fields, options, forms=forms, name=upload.name, most=ROWS_PARSED) as reader:
            header = reader.header
            held = {place: name for name, places in header.places.items() for place in places}
            found["columns"] = [{"name": _shown(cell), "field": held.get(at)} for at, cell in enumerate(header.cells)]
            found["problem"] = header.problem
            rows = (cells for _, cells in islice(reader.grid.raw(header), ROWS_PARSED) if any(cells))
            found["rows"] = [list(map(_shown, cells[: len(header.cells)])) for cells in islice(rows, ROWS_SHOWN)]
    except InvalidInput as error:
        found["problem"] = str(error)
    return found


@transaction.atomic
def start(upload: Upload, choices: Choices) -> None:
    upload.refresh_from_db(from_queryset=Upload.objects.select_for_update())
    if upload.job and upload.job.status in Job.OPEN:
        raise InvalidInput("This file is being read already.")
    cause = f"{'Check' if choices.dry_run else 'Import'} of {_file(upload).name}."
    upload.job = Job.objects.create(kind=Job.Kind.IMPORT, cause=cause)
    upload.choices, upload.report = asdict(choices), None
    upload.save()


def work(job_id: int, progress: Progress) -> str:
    upload = Upload.objects.filter(job=job_id).first()
    if upload is None:
        raise InvalidInput("The file was removed.")
    choices, notes = Choices(**upload.choices), list[str]()
    upload.rejects_path.unlink(missing_ok=True)
    rejects = upload.rejects_path if choices.skip_bad_rows else None
    report = importing.run(upload.path, choices, notes.append, name=upload.name, rejects=rejects, progress=progress)
    counts = report.counts
    outcome = {
        "good": report.good,
        "stored": counts and {"added": counts.added, "updated": counts.updated, "repeated": counts.skipped},
        "rejected": report.rejected,
        "reasons": [asdict(reason) for reason in report.reasons],
        "notes": notes,
    }
    Upload.objects.filter(pk=upload.pk).update(report=outcome)
    if counts:  # a second copy of people's data would outlive their erasure
        upload.path.unlink(missing_ok=True)
    return report.summary


def discard(upload: Upload) -> None:
    """Also stops its job. The steps that an import has committed stay."""
    running = Job.objects.filter(upload=upload, status__in=Job.OPEN)
    running.update(status=Job.Status.CANCELLED, finished_at=timezone.now())
    for path in (upload.path, upload.rejects_path):
        with suppress(FileNotFoundError):
            path.unlink()
    upload.delete()


def _file(upload: Upload) -> Upload:
    if not upload.path.exists():
        raise InvalidInput("The file is no longer kept. Upload it again.")
    return upload


def _shown(cell: Any) -> str:
    text = "|".join(cell) if isinstance(cell, tuple) else str(cell)
    return text[:LONGEST_SHOWN].encode(errors="replace").decode() + "…" * (len(text) > LONGEST_SHOWN)
