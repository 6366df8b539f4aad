"""How long the site's pages take to complete in Chromium, on loopback.

The time runs from the start of navigation until nothing is loading, every row has its cards, and the next frame has
been drawn. Each load has an empty browser cache. It needs the built frontend, and Chromium on the PATH.
"""

import shutil
import statistics
from urllib.parse import quote

from playwright.sync_api import Browser, StorageState, sync_playwright

from .bench import Bench
from .tables import show

LOADS, LIKES = 5, 10
OTHERS = ("/welcome", "/people", "/me/taste", "/me/history", "/settings", "/sign-in")

WATCH = """
const watcher = new MutationObserver(() => {
  const filled = document.querySelectorAll('main section:has(article)').length
  if (filled < %d || !document.querySelector('h1') || document.querySelector('[aria-busy=true]')) return
  watcher.disconnect()
  requestAnimationFrame(() => setTimeout(() => (window.completedAt = performance.now())))
})
watcher.observe(document, { childList: true, subtree: true })
"""


def run(bench: Bench) -> None:
    with bench.serve() as server, sync_playwright() as playwright:
        browser, rows = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        fan = _cookies_with_likes(browser, server.url, bench.items["item_id"][:LIKES].tolist())
        item, title, channel = (quote(bench.items[name][0]) for name in ("item_id", "title", "channel"))
        others = (f"/channel/{channel}", f"/item?id={item}", f"/search?q={title}", *OTHERS)
        for path, cookies in (("/", None), *((path, fan) for path in ("/", *others))):
            filled = _rows_when_settled(browser, server.url + path, cookies)
            times = [_load(browser, server.url + path, filled, cookies) for _ in range(LOADS)]
            name = path.partition("?")[0] + ("" if cookies else ", for a new visitor")
            rows.append((name, float(statistics.median(times)), float(max(times))))
    show(f"Pages, for a visitor with {LIKES} favourites", ["page, ms", "median", "slowest"], rows)


def _cookies_with_likes(browser: Browser, url: str, items: list[str]) -> StorageState:
    with browser.new_context(base_url=url) as context:
        context.request.get("/")
        token = {"X-CSRFToken": context.cookies()[0]["value"]}
        for item in items:
            like = {"item_id": item, "favorite": True}
            context.request.post("/api/v1/site/marks/", data=like, headers=token, fail_on_status_code=True)
        return context.storage_state()


def _rows_when_settled(browser: Browser, url: str, cookies: StorageState | None) -> int:
    with browser.new_context(storage_state=cookies) as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        return page.locator("main section:has(article)").count()


def _load(browser: Browser, url: str, rows: int, cookies: StorageState | None) -> float:
    with browser.new_context(storage_state=cookies) as context:
        page = context.new_page()
        page.add_init_script(WATCH % rows)
        page.goto(url)
        return page.wait_for_function("() => window.completedAt", polling=100, timeout=120_000).json_value()
