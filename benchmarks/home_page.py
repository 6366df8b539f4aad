"""How long the home page takes to complete in Chromium, on loopback, with a large generated catalogue.

    python -m benchmarks.home_page [--items 50000] [--events 200000] [--loads 10] [--home FOLDER]

The time runs from the start of navigation until every row has its cards and the next frame has been drawn.
Each load has an empty browser cache. It needs the built frontend, and Chromium on the PATH.
"""

import argparse
import csv
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, StorageState, sync_playwright

from tests.processes import Installation

CHANNELS = ("shopping", "websites", "news", "novels")
THEMES, WORDS, EVENTS_EACH, LIKES = 40, 5000, 25, 10
ROWS_OF_A_NEWCOMER, ROWS_WITH_LIKES = 5, 7

WATCH = """
const watcher = new MutationObserver(() => {
  const filled = document.querySelectorAll('main section:has(article)').length
  if (filled < %d || document.querySelector('[aria-busy=true]')) return
  watcher.disconnect()
  requestAnimationFrame(() => setTimeout(() => (window.completedAt = performance.now())))
})
watcher.observe(document, { childList: true, subtree: true })
"""


def generate(site: Installation, items: int, events: int) -> None:
    """Items in themes, and users who each keep mostly to one theme, with a long tail of popularity."""
    random, now = np.random.default_rng(0), int(time.time())
    vocabulary = np.array(["".join(word) for word in random.choice(list("aeioubdklmnprst"), (WORDS, 7))])

    def words(item: int, count: int) -> str:
        return " ".join(vocabulary[(item % THEMES * 97 + random.zipf(1.3, count)) % WORDS]).capitalize()

    catalogue = (
        (item, CHANNELS[item // THEMES % 4], words(item, 4), words(item, 25), f"Theme {item % THEMES}")
        for item in range(items)
    )
    ingest(site, "items", ["item_id", "channel", "title", "description", "categories"], catalogue)

    users = random.integers(max(events // EVENTS_EACH, 1), size=events)
    themes = np.where(random.random(events) < 0.8, users % THEMES, random.integers(THEMES, size=events))
    chosen = (random.random(events) ** 3 * (items // THEMES)).astype(int) * THEMES + themes
    stars = np.where(random.random(events) < 0.2, random.integers(1, 6, size=events).astype(str), "")
    times = np.sort(random.integers(now - 90 * 86_400, now, size=events))
    ingest(site, "events", ["user_id", "item_id", "value", "timestamp"], zip(users, chosen, stars, times, strict=True))
    site.run("train")


def ingest(site: Installation, table: str, header: list[str], rows: Iterable[Sequence[object]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{table}.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        site.run("ingest", table, path)


def cookies_with_likes(browser: Browser, url: str) -> StorageState:
    with browser.new_context(base_url=url) as context:
        context.request.get("/")
        token = {"X-CSRFToken": context.cookies()[0]["value"]}
        for item in range(LIKES):
            like = {"item_id": str(item * THEMES + item % 2), "favorite": True}
            context.request.post("/api/v1/site/marks/", data=like, headers=token, fail_on_status_code=True)
        return context.storage_state()


def load(browser: Browser, url: str, rows: int, cookies: StorageState | None) -> float:
    with browser.new_context(storage_state=cookies) as context:
        page = context.new_page()
        page.add_init_script(WATCH % rows)
        page.goto(url)
        return page.wait_for_function("() => window.completedAt", polling=100, timeout=120_000).json_value()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--items", type=int, default=50_000)
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--loads", type=int, default=10)
    parser.add_argument("--home", type=Path, help="keep the generated data here, and use it again if it is there")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        site = Installation(options.home or Path(scratch, "home"))
        if not site.home.exists():
            generate(site, options.items, options.events)
        with site.serve() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            print(f"first load after the server starts: {load(browser, server.url, ROWS_OF_A_NEWCOMER, None):.0f} ms")
            for who, rows, cookies in (
                ("new visitor", ROWS_OF_A_NEWCOMER, None),
                (f"visitor with {LIKES} favourites", ROWS_WITH_LIKES, cookies_with_likes(browser, server.url)),
            ):
                times = [load(browser, server.url, rows, cookies) for _ in range(options.loads)]
                print(f"{who}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")


if __name__ == "__main__":
    main()
