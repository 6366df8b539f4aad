"""SQLite in the home, or PostgreSQL at DATABASE_URL."""

from typing import Any

from .base import HOME, env

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "recsite.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536; PRAGMA journal_size_limit=67108864",
    },
    "TEST": {"NAME": HOME / "test.sqlite3"},
}
_database: dict[str, Any] = env.db_url("DATABASE_URL") if env.str("DATABASE_URL", "") else _sqlite
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
