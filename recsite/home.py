"""The home: one folder for the database, the models, uploads and the secret key."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path


def locate() -> Path:
    return Path(os.environ.get("RECSITE_HOME") or user_data_path("recsite")).expanduser().absolute()


def prepare(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The folder may be one that others can read; SQLite gives its side files the same mode.
    if not (database := home / "recsite.sqlite3").exists():
        database.touch(mode=0o600)


def secret_key(home: Path) -> str:
    """The home's key, made on first use and readable by its owner alone."""
    path = home / "secret_key"
    if not path.exists():
        with FileLock(home / "setup.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.rename(path)
    return path.read_text().strip()


@contextmanager
def metrics_folder(home: Path) -> Iterator[Path]:
    """An empty folder for as long as a server runs. Those of servers that were killed are cleared away."""
    prepare(home)
    run = home / "run"
    run.mkdir(mode=0o700, exist_ok=True)
    with FileLock(run / "metrics.lock"):
        for old in run.glob("metrics-*"):
            with suppress(Timeout, FileNotFoundError), FileLock(old / "lock", blocking=False):
                shutil.rmtree(old, ignore_errors=True)
        folder = Path(tempfile.mkdtemp(prefix="metrics-", dir=run))
        in_use = FileLock(folder / "lock")
        in_use.acquire()
    try:
        yield folder
    finally:
        in_use.release()
        shutil.rmtree(folder, ignore_errors=True)
