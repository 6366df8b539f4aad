"""Bringing the database up to this version, which every command does first."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from accounts.models import SigningKey

from ..errors import InvalidInput

LOCK = int.from_bytes(b"recsite")  # the number of our advisory lock
COPIES_KEPT = 3


@contextmanager
def locked() -> Iterator[None]:
    """One process at a time may look at the schema or change it, on whichever host it runs."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "schema.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection has let go of it
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def upgrade() -> None:
    with locked():
        executor = checked_executor()
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if (applied := len(executor.loader.applied_migrations)) and connection.vendor == "sqlite":
                print(f"Upgrading the database, after a copy to {_copy(applied)}", file=sys.stderr)
            call_command("migrate", verbosity=0)
        agree_on_secret_key()


def checked_executor() -> MigrationExecutor:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := sorted(set(loader.applied_migrations) - set(loader.disk_migrations)):
        raise InvalidInput(
            f"The database is from a newer version of Recsite: it has the migration {'.'.join(unknown[-1])}. "
            "Install that version, or restore a backup from before it."
        )
    return executor


def agree_on_secret_key() -> None:
    """The first host to start stores its key, and the others, and a restored site, take it from the database.

    Whoever can read the database can already use the sessions in it. RECSITE_SECRET_KEY keeps the key out even so.
    """
    if settings.SECRET_KEY_GIVEN:
        return
    shared = SigningKey.objects.get_or_create(pk=1, defaults={"secret": settings.SECRET_KEY})[0].secret
    if shared != settings.SECRET_KEY:
        draft = settings.HOME / "secret_key.shared"
        draft.touch(mode=0o600)
        draft.write_text(shared)
        draft.replace(settings.HOME / "secret_key")  # from where the processes that we start read it
        settings.SECRET_KEY = shared


def safety_copy(name: str) -> Path:
    folder = settings.HOME / "copies"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.sqlite3"


def _copy(applied: int) -> Path:
    """Named for the schema that it holds, so an upgrade that fails at every start does not push out the good copy."""
    path = safety_copy(f"before-upgrade-{applied}")
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
        draft.replace(path)
    except sqlite3.Error as error:
        raise InvalidInput(f"The database was not upgraded, as it could not be copied to {path}: {error}") from error
    finally:
        draft.unlink(missing_ok=True)
    for old in sorted(path.parent.glob("before-upgrade-*.sqlite3"), key=os.path.getmtime)[:-COPIES_KEPT]:
        old.unlink()
    return path
