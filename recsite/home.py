"""The home: one folder for the database, the models, uploads and the secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def locate() -> Path:
    return Path(os.environ.get("RECSITE_HOME") or user_data_path("recsite")).expanduser().absolute()


def secret_key(home: Path) -> str:
    """The home's key, made on first use and readable by its owner alone."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / "secret_key"
    if not path.exists():
        with FileLock(home / "setup.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                # The folder may be one that others can read; SQLite gives its side files the same mode.
                (home / "recsite.sqlite3").touch(mode=0o600)
                draft.rename(path)
    return path.read_text().strip()
