"""The backup file: a zip of `manifest.json`, an Arrow stream for each table, and the files of the models in use.

A cell is an integer, a float, text or bytes. Flags are 0 or 1; JSON and times (UTC) are text, as Django keeps them in
SQLite. The manifest names the migrations that made the tables, so any later version can make them again.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pyarrow as pa

from recommender.errors import InvalidInput

FORMAT = 1  # goes up when the layout above changes. Each reader must go on reading all earlier ones.
MANIFEST, MODELS = "manifest.json", "models/"
SEARCH = "recommender_search"  # the one table that no model describes


@dataclass(frozen=True)
class Manifest:
    version: str  # of Recsite
    created_at: str
    migrations: list[list[str]]
    rows: dict[str, int]
    sequences: dict[str, int]  # a deleted row's key must not be given out again
    files: list[str]
    needs_secret_key: bool
    format: int = FORMAT

    @property
    def contents(self) -> str:
        items, users, events = (self.rows.get(f"recommender_{name}", 0) for name in ("item", "profile", "event"))
        return f"{items:,} items, {users:,} users and {events:,} events"


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


def write_table(archive: ZipFile, table: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> int:
    rows, options = 0, pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with archive.open(_member(table), "w", force_zip64=True) as file:  # noqa: SIM117
        with pa.ipc.new_stream(file, schema, options=options) as stream:
            for batch in batches:
                stream.write_batch(batch)
                rows += len(batch)
    return rows


def read_table(archive: ZipFile, table: str) -> Iterator[pa.RecordBatch]:
    with archive.open(_member(table)) as file:
        for batch in pa.ipc.open_stream(file):
            batch.validate(full=True)
            yield batch


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every byte is checked against its checksum first."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            given = json.loads(archive.read(MANIFEST))
            if given["format"] > FORMAT:
                raise from_the_future(given["version"])
            manifest = Manifest(**given)
            for name in (*map(_member, manifest.rows), *(MODELS + name for name in manifest.files)):
                with archive.open(name) as member:
                    while member.read(2**20):
                        pass
        except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, KeyError, TypeError, ValueError) as error:
            raise InvalidInput(f"{path} is damaged, or is not a Recsite backup. Nothing was changed.") from error
        yield archive, manifest


def from_the_future(version: str) -> InvalidInput:
    return InvalidInput(f"The backup is from a newer Recsite ({version}). Install that version to restore it.")


def _member(table: str) -> str:
    return f"tables/{table}.arrows"
