"""Writing a backup from one snapshot of the database, while others go on writing to it."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile, is_zipfile

import pyarrow as pa
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, models, transaction
from django.utils import timezone

from recommender.engine.progress import Progress
from recommender.engine.storage import UnreadableModel
from recommender.errors import InvalidInput
from recommender.management import schema
from recommender.services.learning import vault

from . import archive
from .archive import SEARCH, Manifest

# They describe the console's column files in some home. Those are made again from the events.
LEFT_EMPTY = ("admin_panel_shelf", "admin_panel_change")
MOST_ROWS, MOST_BYTES = 10_000, 4 * 2**20  # of a batch


class Column(NamedTuple):
    name: str
    sql: str
    type: pa.DataType
    convert: Callable[[Any], Any] | None = None

    def array(self, cells: Sequence[Any]) -> pa.Array:
        if self.convert:
            cells = [None if cell is None else self.convert(cell) for cell in cells]
        return pa.array(cells, self.type)


def save(path: Path, progress: Progress, note: Callable[[str], None]) -> Manifest:
    with _whole_or_not_at_all(path) as file, ZipFile(file, "w", strict_timestamps=False) as zipped, _snapshot():
        loader = schema.checked_executor().loader
        applied = list(loader.applied_migrations)
        apps = loader.project_state(applied).apps  # the tables as they are, which may be older than the code
        files = _save_models(zipped, apps, note)  # first, before a training prunes them
        tables = {
            model._meta.db_table: [_column(field) for field in model._meta.local_concrete_fields]
            for model in apps.get_models(include_auto_created=True)
            if model._meta.db_table not in LEFT_EMPTY and not model._meta.proxy
        } | {SEARCH: _search_columns()}
        sequences = _sequences(apps)
        rows, done, expected = {}, 0, sum(sequences.values()) + 1

        def watched(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            nonlocal done
            for batch in batches:
                done += len(batch)
                progress("Writing the tables", min(done / expected, 1))
                yield batch

        for table, columns in tables.items():
            shape = pa.schema([(column.name, column.type) for column in columns])
            rows[table] = archive.write_table(zipped, table, shape, watched(_batches(table, columns, shape)))
        manifest = Manifest(
            version=version("recsite"),
            created_at=timezone.now().isoformat(timespec="seconds"),
            migrations=sorted(map(list, applied)),
            rows=rows,
            sequences=sequences,
            files=files,
            needs_secret_key=settings.SECRET_KEY_GIVEN,
        )
        archive.write_manifest(zipped, manifest)
    return manifest


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """A file that its owner alone can read, which takes the name once it is on the disk."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise InvalidInput(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise InvalidInput(f"{path} is not a file.")
    if path.exists() and path.is_relative_to(settings.HOME.resolve()) and not is_zipfile(path):
        raise InvalidInput(f"{path} is part of the home. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".recsite-", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock
    try:
        yield
    finally:
        connection.connection.rollback()


def _column(field: models.Field) -> Column:
    name = str(field.column)
    sql = connection.ops.quote_name(name)
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    match field:
        case models.BooleanField():
            return Column(name, f"CAST({sql} AS INTEGER)", pa.int8())
        case models.IntegerField():
            return Column(name, sql, pa.int64())
        case models.FloatField():
            return Column(name, sql, pa.float64())
        case models.BinaryField():
            return Column(name, sql, pa.binary(), bytes)
        case models.DateTimeField():
            return Column(name, sql, pa.string(), _utc_text)
        case models.GenericIPAddressField():
            return Column(name, sql, pa.string(), str)
    return Column(name, f"CAST({sql} AS TEXT)", pa.string())


def _utc_text(time: datetime) -> str:
    return str(time.replace(tzinfo=None))  # Django's connections are in UTC


def _search_columns() -> list[Column]:
    key, terms = ("rowid", "{}")
    if connection.vendor == "postgresql":
        key, terms = "item_id", "array_to_string(tsvector_to_array({}), ' ')"
    texts = [Column(name, terms.format(name), pa.string()) for name in ("title", "text")]
    return [Column("item_id", key, pa.int64()), *texts]


def _batches(table: str, columns: list[Column], shape: pa.Schema) -> Iterator[pa.RecordBatch]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(column.sql for column in columns)} FROM {table}")
        size = 16
        while rows := cursor.fetchmany(size):
            arrays = list(map(Column.array, columns, zip(*rows, strict=True)))
            yield (batch := pa.record_batch(arrays, schema=shape))
            size = min(MOST_ROWS, size * 2, len(rows) * MOST_BYTES // batch.nbytes + 1)


def _sequences(apps: Apps) -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            counted = [model._meta for model in apps.get_models(include_auto_created=True) if model._meta.auto_field]
            cursor.execute(
                """SELECT name, pg_sequence_last_value(pg_get_serial_sequence(name, key))
                FROM unnest(%s::text[], %s::text[]) AS given (name, key)""",
                [[meta.db_table for meta in counted], [meta.pk.column for meta in counted]],
            )
        return {table: last for table, last in cursor.fetchall() if last and table != "django_migrations"}


def _save_models(zipped: ZipFile, apps: Apps, note: Callable[[str], None]) -> list[str]:
    """The active model and those of a running experiment. One that is missing is no reason to go without a backup."""
    versions, state, trials = (apps.get_model("recommender", name) for name in ("ModelVersion", "State", "Experiment"))
    compared = [arm.get("model") for trial in trials.objects.filter(running=True) for arm in trial.arms]
    saved: list[str] = []
    for model in versions.objects.filter(pk__in=filter(None, [state.objects.get().model_id, *compared])):
        try:
            vault.load(model.name)  # which fetches it from a bucket, and checks it
            paths = {f"{model.name}/{path.name}": path for path in (settings.MODEL_FOLDER / model.name).iterdir()}
            for name, path in paths.items():
                zipped.write(path, archive.MODELS + name)
        except (UnreadableModel, FileNotFoundError) as error:
            note(f"The model {model.name} was left out, and will be trained again after a restore. {error}")
        else:
            saved += paths
    return saved
