"""Throwaway PostgreSQL and Redis on free loopback ports. Each can be stopped, and started again on the same port.

with Postgres() as postgres, Redis() as redis:
    variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
"""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg2
import redis

from tests.processes import free_port, wait_for


class Daemon:
    """A server with a folder of its own, which lives as long as the `with` block."""

    user = None
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"recsite-{type(self).__name__.lower()}-"))
        self.port, self.process = free_port(), None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        """Runs once, before the first start."""

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=file, stderr=file)

        def ready():
            assert self.process.poll() is None, log.read_text()
            return self.answers()

        wait_for(ready)

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    @contextmanager
    def stopped(self):
        """An outage."""
        self.stop()
        try:
            yield
        finally:
            self.start()


class Postgres(Daemon):
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    stop_signal = signal.SIGINT  # a fast shutdown, as in `pg_ctl restart`

    @staticmethod
    def program(name):
        """Debian keeps the server's programs off the PATH."""
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        return Path(initdb).resolve().with_name(name)

    def url(self, database="postgres"):
        return f"postgres://recsite@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"recsite_{uuid.uuid4().hex}"
        with closing(psycopg2.connect(self.url())) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=recsite", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        command = [self.program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def command(self):
        # Between tests that roll back, autovacuum would tell the planner, at random moments, that every table is empty.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "--fsync=off", "--autovacuum=off"]
        return [self.program("postgres"), "-D", "data", *options]

    def answers(self):
        with suppress(psycopg2.OperationalError), closing(psycopg2.connect(self.url())):
            return True
        return False


class Redis(Daemon):
    """It keeps nothing on disk, so a restart loses every message."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
