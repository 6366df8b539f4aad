"""The sample catalogue that the simulated audience browses.

The novels and websites are real. The products, brands, news stories, places and outlets are fictional.
"""

import csv
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any

Record = dict[str, Any]

CHANNELS = ("shopping", "websites", "news", "novels")
CONTENT = files("recommender.sample") / "content"


def items(now: datetime) -> list[Record]:
    """Item records for every channel, with the news published over the 12 days before `now`."""
    records: list[Record] = []
    for channel in CHANNELS:
        with (CONTENT / f"{channel}.csv").open(encoding="utf-8") as file:
            records.extend(_record(row, channel, now) for row in csv.DictReader(file))
    return records


def _record(row: dict[str, str], channel: str, now: datetime) -> Record:
    record: Record = {field: text for field, text in row.items() if text}
    record.update(channel=channel, categories=row["categories"].split("|"))
    if "price" in record:
        record["price"] = float(record["price"])
    if "year" in record:
        record["year"] = int(record["year"])
    if "age_hours" in record:
        published = now - timedelta(hours=int(record.pop("age_hours")))
        record["published_at"] = published.isoformat(timespec="seconds")
    return record
