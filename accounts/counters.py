"""Counts that run out after a while, shared between processes.

A small SQLite file is shared by the processes of a host, and Redis, where there is one, by all hosts. Both are kept,
so without Redis each host carries on from its own count. The main database is left alone: a read must not have to
wait for its write lock.
"""

import logging
import socket
import sqlite3
import threading
import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from filelock import FileLock

if TYPE_CHECKING:
    from redis import Redis

REDIS_TIMEOUT, REDIS_REST = 0.25, 5.0  # seconds: to wait for it, and to leave it alone after a failure
ABANDONED = 7 * 24 * 3600  # seconds, after which another host's file is that of a container that is gone
ADD = """INSERT INTO counts VALUES (:key, 1, :now + :seconds) ON CONFLICT DO UPDATE SET
    count = CASE WHEN ends > :now THEN count + 1 ELSE 1 END,
    ends = CASE WHEN ends > :now THEN ends ELSE excluded.ends END
    RETURNING count, ends - :now"""

log = logging.getLogger(__name__)
_thread = threading.local()
_redis_resumes = 0.0


class Tally(NamedTuple):
    hits: int
    seconds_left: float


def add(key: str, seconds: int) -> Tally:
    """Count one more. The count starts again `seconds` after its first."""
    tally = _add_here(key, seconds)
    return max(tally, _add_everywhere(key, seconds)) if settings.REDIS_URL else tally


def sweep(*, everything: bool = False) -> None:
    _file().execute("DELETE FROM counts WHERE ends < ? OR ?", [time.time(), everything])
    for path in _path().parent.glob("limits-*"):
        if not path.name.startswith(_path().stem) and path.stat().st_mtime < time.time() - ABANDONED:
            path.unlink(missing_ok=True)


def _add_here(key: str, seconds: int) -> Tally:
    try:
        [row] = _file().execute(ADD, {"key": key, "now": time.time(), "seconds": seconds})
    except (sqlite3.Error, OSError) as error:  # such as a full disk, which must not stop the lists too
        log.error("Rate limits cannot be counted in %s: %s", _path(), error)
        return Tally(0, 0)
    return Tally(*row)


def _add_everywhere(key: str, seconds: int) -> Tally:
    from redis import RedisError

    global _redis_resumes
    if time.monotonic() >= _redis_resumes:
        key = f"recsite:limit:{key}"
        try:
            steps = _redis(settings.REDIS_URL).pipeline()
            steps.set(key, 0, ex=seconds, nx=True)
            steps.incr(key)
            steps.ttl(key)
            return Tally(*steps.execute()[1:])
        except RedisError as error:
            _redis_resumes = time.monotonic() + REDIS_REST
            log.warning("Rate limits are counted on this host alone while Redis is away: %s", error)
    return Tally(0, 0)


@cache
def _redis(url: str) -> "Redis":
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    waits = {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT}
    return Redis.from_url(url, retry=Retry(NoBackoff(), 0), **waits)


def _file() -> sqlite3.Connection:
    if not hasattr(_thread, "file"):
        path = _path()
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):  # SQLite does not wait for its turn to change the journal mode
            file = sqlite3.connect(path, isolation_level=None)
            file.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, count INTEGER, ends REAL) WITHOUT ROWID"""
            )
        _thread.file = file
    return _thread.file


def _path() -> Path:
    # SQLite's locks do not hold between hosts, which may share a home.
    return settings.HOME / "run" / f"limits-{socket.gethostname()}.sqlite3"
