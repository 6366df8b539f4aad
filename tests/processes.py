"""The real `recsite` command, run in a home of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=240):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/healthz", timeout=30):
            return True
        return False


@dataclass
class Installation:
    home: Path
    variables: dict = field(default_factory=dict)

    @property
    def env(self):
        return os.environ | {"RECSITE_HOME": str(self.home), "DATABASE_URL": "", "REDIS_URL": ""} | self.variables

    def run(self, *args, check=True, **options):
        done = subprocess.run(self._command(args), env=self.env, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0 or not check, done.stderr
        return done

    @contextmanager
    def start(self, *args):
        """A command in the background, with the file that holds all it prints."""
        self.home.mkdir(parents=True, exist_ok=True)
        names = (f"{args[0]}{number or ''}.log" for number in count())
        log = next(self.home / name for name in names if not (self.home / name).exists())
        with log.open("w") as file:
            process = subprocess.Popen(
                self._command(args), env=self.env, stdout=file, stderr=file, start_new_session=True
            )
        try:
            yield process, log
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def serve(self, command="serve", *args):
        """`recsite serve` or `recsite demo` on a free port, once it is ready."""
        port = free_port()
        with self.start(command, "--port", port, *args) as (process, log):
            server = Server(f"http://127.0.0.1:{port}", process, log)
            wait_for(server.ready)
            yield server

    @staticmethod
    def _command(args):
        return [sys.executable, "-m", "recsite", *map(str, args)]
