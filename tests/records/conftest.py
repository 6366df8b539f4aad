import csv
import io

import pytest

from recommender.services.records.choices import Choices
from recommender.services.records.exporting import export
from recommender.services.records.importing import run as load


@pytest.fixture
def ingest(db, tmp_path):
    """Load text or bytes as a file. What the reader had to say is in `ingest.notes`, the rest in `ingest.report`."""

    def run(table, content, *, rejects=None, **choices):
        path = tmp_path / f"{table}.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        run.report = load(path, Choices(table, **choices), run.notes.append, rejects=rejects)
        return run.report.counts

    run.notes = []
    return run


@pytest.fixture
def exported(db):
    """A table's export, or one of its columns as a plain CSV reader sees it."""

    def run(table, column=None):
        output = io.StringIO(newline="")
        export(table, output)
        output.seek(0)
        return [row[column] for row in csv.DictReader(output)] if column else output.read()

    return run
