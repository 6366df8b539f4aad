"""A running site as its users and its operator meet it: over HTTP, and in its database and its files."""

import json
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import numpy as np
import psycopg2
import requests

from tests import audience
from tests.processes import wait_for

PATIENCE = 120  # seconds for one request


class Deployment:
    def __init__(self, installation, server):
        """Registers the first administrator, who makes a key."""
        self.installation, self.server, self.admin = installation, server, requests.Session()
        token = wait_for(lambda: re.search(r"/setup/([\w.-]+)", server.log.read_text()))[1]
        self.admin.get(f"{server.url}/", timeout=PATIENCE)
        self.staff("site/register/", username="root", password="a long pass phrase", setup_token=token)
        self.key = installation.run("apikey", "create", "shop").stdout.strip()

    def staff(self, path, server=None, **body):
        headers = {"X-CSRFToken": self.admin.cookies["csrftoken"]}
        address = f"{(server or self.server).url}/api/v1/{path}"
        response = self.admin.post(address, json=body, headers=headers, timeout=PATIENCE)
        assert response.ok, response.text
        return response.content and response.json()

    def call(self, path, records=None, server=None):
        address, headers = f"{(server or self.server).url}/api/v1/{path}", {"Authorization": f"Bearer {self.key}"}
        return requests.request("POST" if records else "GET", address, json=records, headers=headers, timeout=PATIENCE)

    def fill(self, fans=24):
        """Waits for the training that the site starts by itself. After that, it trains only when asked or damaged."""
        events = self.call("events/", audience.events(fans))
        assert events.ok, events.text
        assert self.ended(1).status == "done"
        self.sql("UPDATE recommender_state SET train_every_hours = NULL")
        assert self.call("items/", audience.items()).ok

    def assert_serves(self, server=None):
        response = self.call("recommendations/?user_id=fan-2&limit=5", server=server)
        assert response.status_code == 200, response.text
        assert {audience.theme_of(result["item_id"]) for result in response.json()["results"]} == {"cooking"}

    @contextmanager
    def traffic(self, *servers):
        """Lists are asked for throughout, and every one must be right."""
        stop = threading.Event()

        def browse(server):
            while True:
                self.assert_serves(server)
                if stop.wait(0.1):
                    return

        with ThreadPoolExecutor() as pool:
            visitors = [pool.submit(browse, server) for server in servers or [self.server]]
            try:
                yield
            finally:
                stop.set()
        for visitor in visitors:
            visitor.result()

    def sql(self, statement):
        url, file = self.installation.env["DATABASE_URL"], self.installation.home / "recsite.sqlite3"
        with closing(psycopg2.connect(url) if url else sqlite3.connect(file, timeout=60)) as connection, connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def train(self, server=None):
        """Asks for it in the console, and returns the job's key."""
        return self.staff("console/training/", server)["id"]

    def job(self, key):
        names = ("status", "attempts", "stage", "progress", "process", "cause", "error")
        rows = self.sql(f"SELECT {', '.join(names)} FROM recommender_job WHERE id = {key}")
        return SimpleNamespace(**dict(zip(names, rows[0], strict=True))) if rows else None

    def ended(self, key):
        return wait_for(lambda: (job := self.job(key)) and job.status not in ("queued", "running") and job)

    def let_a_minute_pass(self, key):
        """For the job's last sign of life, so that no test waits until it is presumed dead."""
        long_ago = f"{datetime.now(UTC) - timedelta(days=1):%F %T}"
        self.sql(f"UPDATE recommender_job SET heartbeat_at = '{long_ago}' WHERE id = {key}")

    @property
    def active(self):
        """The name of the active model."""
        return self.sql("SELECT name FROM recommender_modelversion v, recommender_state s WHERE v.id = model_id")[0][0]


def assert_same_model(one, other):
    """Two folders of `engine.storage`, array for array."""
    manifests = [json.loads((folder / "manifest.json").read_text()) for folder in (one, other)]
    assert json.dumps(manifests[0], indent=0) == json.dumps(manifests[1], indent=0)  # as text, where NaN is NaN
    arrays = sorted(one.glob("*.npy"))
    assert len(arrays) > 50
    for path in arrays:
        np.testing.assert_array_equal(np.load(path), np.load(other / path.name), path.name, strict=True)
