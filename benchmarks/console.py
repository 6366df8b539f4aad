"""How long each console page waits for its data, on a copy of a home that uses SQLite.

A page's time is that of its requests, one after another. Each is timed on its first request to a server that was
started after an import; again; after lists are served, a user is erased and the most chosen item is deleted; and
straight after an import into the running server. The totals are checked against SQL at each stage.
"""

import csv
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tests.processes import Installation

from .bench import Bench
from .client import Client
from .tables import show

PASSWORD = "plain mossy lantern"
IMPORTED = 150_000  # events, each time
SET_UP = f"from accounts.models import Account; Account.objects.create_superuser('benchmark', password={PASSWORD!r})"
PAGES = {
    "Overview": ["analytics/overview/"],
    "Overview, one channel": ["analytics/overview/?channel={channel}"],
    "Engagement": ["analytics/engagement/"],
    "Segments": ["analytics/segments/"],
    "List results": ["analytics/lists/"],
    "Items": ["items/"],
    "Items, searched": ["items/?q=12"],
    "An item": ["items/{item}/"],
    "Channels": ["categories/"],
    "Reviews": ["reviews/?waiting=true"],
    "Models": ["models/", "training/"],
    "Rules, with a preview": ["rules/", ("rules/preview/", {})],
    "Inspector": ["inspector/?user={user_id}&item_id={item_id}"],
    "Experiments": ["experiments/"],
    "Import": ["uploads/"],
    "Feeds": ["feeds/"],
    "Users": ["users/", "lookalikes/"],
    "Users, searched": ["users/?q=12"],
    "A user": ["users/{user}/", "users/{user}/history/", "users/{user}/taste/", "users/{user}/list/"],
    "API keys": ["keys/"],
    "Audit log": ["audit/"],
}


def run(bench: Bench) -> None:
    if bench.site.variables:
        return
    list(bench.load())
    with tempfile.TemporaryDirectory(dir=bench.work) as scratch:
        times = measure(shutil.copytree(bench.site.home, Path(scratch) / "home"))
    rows = [*zip(PAGES, *times.values(), strict=True), ("slowest", *map(max, times.values()))]
    show("The console", ["page, ms", *times], rows)


def time_pages(client: Client, names: dict[str, Any], database: Path) -> list[float]:
    times = []
    for requests in PAGES.values():
        started = time.perf_counter()
        for request in ["role/", "channels/", *requests]:
            path, body = (request, None) if isinstance(request, str) else request
            client.call(f"console/{path.format(**names)}", body)
        times.append(1000 * (time.perf_counter() - started))
    totals = client.call("console/analytics/overview/?everything=true")["figures"]["totals"]["rows"][0][:3]
    counts = "COUNT(*), COUNT(DISTINCT profile_id), COUNT(DISTINCT item_id)"
    if totals != list(query(database, f"SELECT {counts} FROM recommender_event WHERE NOT superseded")[0]):
        sys.exit(f"The console's totals, {totals}, are not the database's.")
    return times


def query(database: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql).fetchall()


def busiest(database: Path, table: str) -> list[tuple[int, str]]:
    counted = f"SELECT {table}_id AS id, COUNT(*) AS events FROM recommender_event GROUP BY 1 ORDER BY 2 DESC LIMIT 2"
    return query(
        database, f"SELECT id, external_id FROM ({counted}) JOIN recommender_{table} USING (id) ORDER BY -events"
    )


def import_more(installation: Installation, database: Path, seconds_later: int) -> None:
    """The first events once more, at other times."""
    rows = query(
        database,
        f"""SELECT person.external_id, item.external_id, COALESCE(micros / 1000000, 1500000000) + {seconds_later}
        FROM recommender_event JOIN recommender_profile AS person ON person.id = profile_id
        JOIN recommender_item AS item ON item.id = item_id LIMIT {IMPORTED}""",
    )
    with (path := installation.home / "more.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("user_id", "item_id", "timestamp"), *rows])
    installation.run("ingest", "events", path)


def measure(home: Path) -> dict[str, list[float]]:
    installation, database = Installation(home), home / "recsite.sqlite3"
    key = installation.run("apikey", "create", "benchmark").stdout.strip()
    installation.run("shell", "-c", SET_UP)
    import_more(installation, database, 1)
    [(doomed_item, _), (item, item_id)], [(doomed_user, _), (user, user_id)] = (
        busiest(database, table) for table in ("item", "profile")
    )
    [(channel,)] = query(database, f"SELECT COALESCE(channel, 'news') FROM recommender_item WHERE id = {item}")
    names = {
        "item": item,
        "item_id": quote(item_id),
        "user": user,
        "user_id": quote(user_id),
        "channel": quote(channel),
    }
    people = [name for (name,) in query(database, "SELECT external_id FROM recommender_profile LIMIT 500")]

    with installation.serve("serve", "--workers", 1) as server:
        client, api = Client(server.url), Client(server.url, key)
        client.call("site/session/", {"username": "benchmark", "password": PASSWORD})
        times = {stage: time_pages(client, names, database) for stage in ("first", "again")}
        client.call("console/experiments/", {"name": "Benchmark", "arms": [{}, {}], "planned_users": 100})
        events = []
        for person in people:
            served = api.call("recommendations/", user_id=person)
            common = {"user_id": person, "recommendation_id": served["recommendation_id"]}
            events += [common | {"item_id": card["item_id"]} for card in served["results"][:2]]
        api.call("events/", events)
        client.call(f"console/users/{doomed_user}/", method="DELETE")
        client.call("console/items/bulk/", {"action": "delete", "keys": [doomed_item]})
        times["after changes"] = time_pages(client, names, database)
        import_more(installation, database, 2)
        return times | {"after an import": time_pages(client, names, database)}
