"""Rebuilding a site from a backup: its tables as they were then, its rows, and the migrations that have come since."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZipFile

import pyarrow as pa
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from recommender.engine import storage
from recommender.engine.progress import Progress, part
from recommender.errors import InvalidInput
from recommender.management import schema
from recommender.models import search
from recommender.services.learning import vault

from . import archive, postgres, sqlite
from .archive import SEARCH, Manifest

# Events and follows cannot exist without a profile.
SIGNS_OF_USE = (
    *("accounts_account", "accounts_apikey"),
    *("recommender_item", "recommender_profile", "recommender_feed", "recommender_rule", "recommender_upload"),
)


def restore(path: Path, *, replace: bool, progress: Progress) -> Manifest:
    """All of it, or nothing."""
    database = sqlite if connection.vendor == "sqlite" else postgres
    progress("Checking the file", 0)
    with archive.opened(path) as (zipped, manifest), schema.locked():
        migrations = [(app, name) for app, name in manifest.migrations]
        if set(migrations) - set(MigrationLoader(None).disk_migrations):
            raise archive.from_the_future(manifest.version)
        if database.is_in_use():
            raise InvalidInput("Recsite is running on this database. Stop its servers, workers and commands first.")
        tables, has_data = _survey()
        if has_data and not replace:
            raise InvalidInput("This site already has data. To replace all of it with the backup, add --replace.")
        with database.emptied(tables, keeping=has_data):
            progress("Making the tables", 0.05)
            _migrate_to(migrations)
            try:
                _load(database, zipped, manifest, part(progress, 0.1, 0.8))
            except (pa.ArrowException, DatabaseError) as error:
                reason = " ".join(str(error).split())[:300]
                raise InvalidInput(f"The backup could not be loaded, and nothing was changed: {reason}") from error
            progress("Bringing the tables up to date", 0.9)
            call_command("migrate", verbosity=0)  # which also installs the console's triggers
            _load_models(zipped, manifest)
        schema.agree_on_secret_key()
    shutil.rmtree(settings.HOME / "analytics", ignore_errors=True)  # of the data that is gone
    return manifest


def _survey() -> tuple[list[str], bool]:
    """Our tables, of whichever version, and whether they hold anything that a new site would not."""
    ours = (*(f"{app.label}_" for app in apps.get_app_configs()), "django_")
    try:
        tables = [table for table in connection.introspection.table_names() if table.startswith(ours)]
        with connection.cursor() as cursor:
            for table in set(tables).intersection(SIGNS_OF_USE):
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    return tables, True
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        return [], True  # a damaged file
    return tables, False


def _migrate_to(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    steps = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(migrations, plan=[step for step in steps if (step[0].app_label, step[0].name) in migrations])


def _load(database: ModuleType, zipped: ZipFile, manifest: Manifest, progress: Progress) -> None:
    tables, done, total = _survey()[0], 0, sum(manifest.rows.values()) + 1
    if unknown := {*manifest.rows, *manifest.sequences} - set(tables):
        raise DatabaseError(f"There is no table {min(unknown)!r}.")
    with database.loading(tables), connection.cursor() as cursor:
        for table, expected in manifest.rows.items():
            cursor.execute(f"DELETE FROM {table}")  # what the migrations put there
            before = done
            for batch in archive.read_table(zipped, table):
                _insert(database, table, batch)
                done += len(batch)
                progress("Loading the tables", done / total)
            if done - before != expected:
                raise DatabaseError(f"{table} has {done - before} rows in place of {expected}.")
        for table, last in manifest.sequences.items():
            database.continue_keys(table, last)
        progress("Building the indexes", 1)


def _insert(database: ModuleType, table: str, batch: pa.RecordBatch) -> None:
    if table == SEARCH:
        search.index([(row["item_id"], row["title"].split(), row["text"].split()) for row in batch.to_pylist()])
    elif all(name.isidentifier() for name in batch.schema.names):
        database.insert(table, ", ".join(map(connection.ops.quote_name, batch.schema.names)), batch)
    else:
        raise DatabaseError(f"{table} has a column that is not ours.")


def _load_models(zipped: ZipFile, manifest: Manifest) -> None:
    """One in an older format is passed over, and the server trains another."""
    for name in filter(vault.OURS.fullmatch, {file.partition("/")[0] for file in manifest.files}):
        with TemporaryDirectory(dir=settings.HOME) as scratch, suppress(storage.UnreadableModel):
            zipped.extractall(scratch, [archive.MODELS + file for file in manifest.files if file.startswith(name)])
            _store(name, storage.load(Path(scratch, archive.MODELS, name)))


def _store(name: str, model: object) -> None:
    with suppress(storage.UnreadableModel):
        vault.load(name)
        return  # a version never changes, so this is the same one
    try:
        vault.delete(name.__eq__)
        vault.save(name, model)
    except Exception as error:  # each storage has errors of its own
        raise InvalidInput(f"The model could not be stored, and nothing was changed: {error}") from error
