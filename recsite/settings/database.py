"""SQLite in the home, or PostgreSQL at DATABASE_URL."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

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
# Without these, a database host that has gone silent would hold each request for many minutes.
_patience = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10, "keepalives_interval": 5}

_database: dict[str, Any] = _sqlite
if _url := env.str("DATABASE_URL", ""):
    if not _url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    _database = env.db_url("DATABASE_URL")
    _database["OPTIONS"] = _patience | {"application_name": "recsite"} | _database.get("OPTIONS", {})
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
