"""Measure Recsite, on a folder of files or on generated data, and print tables in Markdown.

parts:
  commands   ingest, train, recommend and the other commands: time and memory
  evaluation evaluate and reproduce
  rest       each endpoint with one client; lists under load; batches of events
  site       the site's endpoints, for a new member and for one with 10,000 events
  browser    the site's pages in Chromium
  console    the console's pages (SQLite)
  scale      a few figures of each kind, to compare between sizes of data
  memory     a server and a training together
  reasons    how often removing the cited event lowers the item
  peers      ALS beside implicit, LFM and neighbour prediction beside Surprise
  workers    training with one Celery worker and with two
"""

import argparse
import importlib
import tempfile
from contextlib import ExitStack
from pathlib import Path

from .bench import Bench
from .generated import generate

PARTS = (
    *("commands", "evaluation", "rest", "site", "browser", "console"),
    *("scale", "memory", "reasons", "peers", "workers"),
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all, if none is named")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="with events.csv.gz, and items, users or follows")
    parser.add_argument("--events", type=int, default=300_000, help="to generate, without --data")
    parser.add_argument("--items", type=int, default=50_000, help="likewise")
    parser.add_argument("--rated", type=float, default=0.2, metavar="SHARE", help="of the generated events")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL server")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the data and the home here, for further runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")

    with ExitStack() as stack:
        work = (options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).absolute()
        data = options.data or work / "data"
        if not options.data and not data.exists():
            generate(data, events=options.events, items=options.items, rated=options.rated)
        bench = stack.enter_context(Bench.at(work, data, postgres=options.postgres))
        for part in options.parts or PARTS:
            importlib.import_module(f"benchmarks.{part}").run(bench)


if __name__ == "__main__":
    main()
