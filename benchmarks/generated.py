"""Simulated data of any size: items in themes, a long tail of popularity, and users who keep mostly to one theme."""

import time
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

CHANNELS = np.array(["shopping", "websites", "news", "novels"])
THEMES, WORDS, EVENTS_EACH, VISIT, DAYS = 40, 20_000, 12, 4, 90


def generate(folder: Path, *, events: int, items: int, rated: float) -> None:
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    _write(folder / "items.csv.gz", _items(random, items))
    _write(folder / "events.csv.gz", _events(random, events, items, rated))


def _items(random: np.random.Generator, count: int) -> dict[str, object]:
    vocabulary = np.array(["".join(word) for word in random.choice(list("aeioubdklmnprst"), (WORDS, 7))], object)
    keys = np.arange(count)

    def texts(length: int) -> list[str]:
        words = (keys[:, None] % THEMES * 97 + random.zipf(1.3, (count, length)) % WORDS) % WORDS
        return [" ".join(row).capitalize() for row in vocabulary[words]]

    return {
        "item_id": keys,
        "channel": CHANNELS[keys // THEMES % len(CHANNELS)],
        "title": texts(4),
        "description": texts(25),
        "categories": [f"Theme {key % THEMES}" for key in keys],
    }


def _events(random: np.random.Generator, count: int, items: int, rated: float) -> dict[str, object]:
    people, now = max(count // EVENTS_EACH, 1), int(time.time())
    # People join as time goes on, and act in visits. Most visitors are recent, and some have been there from the start.
    visits = count // VISIT + 1
    visitors = np.linspace(0, people - 1, visits) * (1 - random.random(visits) ** 6)
    users = np.repeat(visitors.astype(np.int32), VISIT)[:count]
    themes = np.where(random.random(count) < 0.8, users % THEMES, random.integers(THEMES, size=count))
    chosen = (random.random(count) ** 3 * max(items // THEMES, 1)).astype(np.int32) * THEMES + themes
    liking = random.normal(0, 0.5, people)[users] + random.normal(0, 0.5, items + THEMES)[chosen]
    stars = (3 + 0.8 * (themes == users % THEMES) + liking + random.normal(0, 0.7, count)).round().clip(1, 5)
    return {
        "user_id": users,
        "item_id": chosen,
        "value": pa.array(stars.astype(np.int8), mask=random.random(count) >= rated),
        "timestamp": np.sort(random.integers(now - DAYS * 86_400, now, size=count)),
    }


def _write(path: Path, columns: dict[str, object]) -> None:
    with pa.CompressedOutputStream(str(path), "gzip") as file:
        csv.write_csv(pa.table(columns), file)
