"""The production server: Granian's web processes, and beside them the dispatcher of background jobs."""

import socket
from collections.abc import Callable
from typing import Any

from recommender.processes import die_with_parent

THREADS = 4  # per process: enough that a request which waits for the database does not hold up the others


def check_port(host: str, port: int) -> None:
    """Raises OSError if it is taken. Granian would share the port with another Granian, and split the requests."""
    socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()


def serve(*, host: str, port: int, workers: int, started: Callable[[], None]) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    from .dispatcher import Dispatcher

    server = Granian(
        "recsite.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {"console": _TO_STDERR, "access": _TO_STDERR}},
    )
    dispatcher = Dispatcher()
    server.on_startup(dispatcher.start)
    server.on_startup(started)
    server.on_shutdown(dispatcher.stop)
    server.serve(target_loader=_load, wrap_loader=False)


_TO_STDERR = {"class": "logging.StreamHandler", "formatter": "generic"}


def _load() -> Any:
    die_with_parent()
    from .wsgi import application

    return application
