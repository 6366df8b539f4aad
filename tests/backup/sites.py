"""Sites in this process: its connection and home are pointed at each in turn, which spares a process a step."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import environ
from django.apps import apps
from django.conf import settings
from django.db import connection, connections
from django.test import override_settings

from recommender.engine.progress import silent
from recommender.services.serving import live
from recsite import home
from recsite.backup.restoring import restore
from recsite.backup.saving import save
from recsite.settings import database
from tests.processes import Installation


@dataclass
class Site:
    home: Path
    url: str = ""

    @property
    def installation(self):
        return Installation(self.home, {"DATABASE_URL": self.url})

    @contextmanager
    def entered(self):
        home.prepare(self.home)
        given = database._sqlite | {"NAME": self.home / "recsite.sqlite3"}
        if self.url:
            given = environ.Env.db_url_config(self.url) | {"OPTIONS": {"application_name": "recsite"}}
        models = {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": {"location": self.home / "m"}}
        before = connections["default"]
        connections["default"] = type(connections)({"default": given}).create_connection("default")
        live.forget()
        try:
            with override_settings(
                HOME=self.home,
                SECRET_KEY=home.secret_key(self.home),
                MODEL_FOLDER=self.home / "m",
                STORAGES=settings.STORAGES | {"models": models},
            ):
                yield self
        finally:
            connection.close()
            connections["default"] = before
            live.forget()


def back_up(path, progress=silent):
    return save(path, progress, print)


def put_back(path, replace=False, progress=silent):
    return restore(path, replace=replace, progress=progress)


def contents():
    """Every row, as the ORM reads it."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        if model.__name__ not in ("Shelf", "Change"):
            rows = {row[model._meta.pk.attname]: row for row in model.objects.values()}
            found[model._meta.db_table] = {
                key: {name: bytes(cell) if isinstance(cell, memoryview) else cell for name, cell in row.items()}
                for key, row in rows.items()
            }
    return found


def structure():
    """The indexes, constraints and triggers."""
    queries = {
        "sqlite": ["SELECT name, sql FROM sqlite_master", "PRAGMA journal_mode"],
        "postgresql": [
            "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'",
            "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid > 0",
            "SELECT pg_get_triggerdef(oid), tgenabled FROM pg_trigger WHERE NOT tgisinternal",
        ],
    }
    found = set()
    with connection.cursor() as cursor:
        for query in queries[connection.vendor]:
            cursor.execute(query)
            # PostgreSQL moves the casts about when it reads its own definition of an index.
            found |= {(row[0], re.sub(r"::text(\[])?|[()]", "", str(row[1:]))) for row in cursor.fetchall()}
    return found
