"""Models, and the results of training's stages, in Django's storage `models`: a folder, or an S3 bucket.

An entry is a folder of `engine.storage`'s files. It is read by memory-mapping it in MODEL_FOLDER, which either is
the storage or holds this host's copies of it. A bucket keeps each entry as one archive, since a model has hundreds of
files and each would cost a request. Nothing is told an entry's name before all of it is stored.
"""

import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, storages
from filelock import FileLock

from ...engine import storage
from ...engine.storage import UnreadableModel

# Versions and stages. Whatever else an operator keeps in the folder or the bucket is never deleted.
OURS = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}|run-\d+-\d+-[\w-]+")

_fetched_again: set[str] = set()


class Unreachable(UnreadableModel):
    """The entry could not be copied to this host. It may well be sound."""


class _Draft(File):
    def temporary_file_path(self) -> str:
        """Given this, a folder's storage moves the file, which is flushed already, and does not write it again."""
        return self.file.name  # type: ignore[union-attr]


def is_remote() -> bool:
    return not isinstance(storages["models"], FileSystemStorage)


def is_here(name: str) -> bool:
    """Whether `load` needs no download."""
    return not is_remote() or (settings.MODEL_FOLDER / name).exists()


def listing(name: str) -> frozenset[tuple[str, int, int]]:
    """The path, size and time of each of the entry's files on this host."""
    with suppress(OSError), os.scandir(settings.MODEL_FOLDER / name) as files:
        return frozenset((file.path, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
    return frozenset({(name, -1, time.time_ns())})


def save(name: str, value: object) -> None:
    """What a failure leaves in the storage goes with the next `delete`."""
    draft = settings.MODEL_FOLDER / f"{name}.draft"
    try:
        _write(value, draft)
        (_upload if is_remote() else _move)(name, draft)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def load(name: str) -> Any:
    folder = settings.MODEL_FOLDER / name
    if not is_here(name):
        _fetch(name, folder)
    try:
        return storage.load(folder)
    except UnreadableModel:
        if not is_remote() or name in _fetched_again:
            raise
    _fetched_again.add(name)  # the damage may be to the copy alone
    shutil.rmtree(folder, ignore_errors=True)
    return load(name)


def delete(unwanted: Callable[[str], bool]) -> None:
    """The entries that `unwanted` picks by name. A process that still maps one keeps its data."""
    delete_here(unwanted)
    if is_remote():
        bucket = storages["models"]
        for file in bucket.listdir("")[1]:
            if OURS.fullmatch(name := file.removesuffix(".zip")) and unwanted(name):
                bucket.delete(file)


def delete_here(unwanted: Callable[[str], bool]) -> None:
    """As `delete`, in MODEL_FOLDER alone, with their drafts and locks."""
    for path in settings.MODEL_FOLDER.glob("*"):
        if OURS.fullmatch(path.stem) and unwanted(path.stem):
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()


def _write(value: object, draft: Path) -> None:
    try:
        storage.save(value, draft)
        storage.load(draft)  # a write that was cut short may have raised nothing
    except (OSError, UnreadableModel) as error:
        raise OSError(f"Nothing could be saved in {draft.parent}, whose disk may be full. {error}") from error


def _move(name: str, draft: Path) -> None:
    for path in list(draft.iterdir()):
        with path.open("rb") as file:
            storages["models"].save(f"{name}/{path.name}", _Draft(file))


def _upload(name: str, draft: Path) -> None:
    with TemporaryFile(dir=draft.parent) as file:
        with ZipFile(file, "w") as archive:
            for path in draft.iterdir():
                archive.write(path, path.name)
        storages["models"].save(f"{name}.zip", File(file))


def _fetch(name: str, folder: Path) -> None:
    """One process of a host downloads an entry, and the others wait for it."""
    bucket, draft = storages["models"], folder.with_suffix(".copy")
    try:
        with FileLock(folder.with_suffix(".lock")):
            if folder.exists():
                return
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                with (
                    suppress(FileNotFoundError, BadZipFile),
                    bucket.open(f"{name}.zip") as file,
                    ZipFile(file) as archive,
                ):
                    # The manifest last: a copy of a missing or damaged archive then has none, and cannot be read.
                    archive.extractall(draft, sorted(archive.namelist(), key=lambda member: member == storage.MANIFEST))
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    except Exception as error:  # each storage has errors of its own
        raise Unreachable(f"{name} could not be fetched from the model storage: {error}") from error
