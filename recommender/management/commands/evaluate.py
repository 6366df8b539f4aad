import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from ...engine.evaluation.holdout import evaluate
from ...services.learning import training
from ..base import HomeCommand, progress_bar
from ..tables import print_table

FEWEST_EVENTS = 100


class Command(HomeCommand):
    help = "Train on the earlier stored events and measure against the later ones. The active model is not touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the report as JSON")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        data = training.read().data
        if len(data.events) < FEWEST_EVENTS:
            raise CommandError(f"It takes {FEWEST_EVENTS} events to evaluate, and {len(data.events)} are stored.")
        with progress_bar() as progress:
            report = evaluate(data, progress)
        if as_json:
            self.stdout.write(json.dumps(report, indent=2))
            return
        trained, held_out = report["events"].values()
        self.stdout.write(
            f"A {report['split']} split: {trained:,} events to train on, {held_out:,} held out. Lists of ten; "
            "± is the 95% interval; novelty is in bits.\n\n"
        )
        groups = {"All": report["overall"]}
        groups |= {f"Channel {name}": group for name, group in report["by_channel"].items()}
        groups |= {f"History of {name}": group for name, group in report["by_history"].items()}
        for title, group in groups.items():
            self._print(f"{title}: {group['users']:,} users", group["methods"])
        if report["ratings"]:
            self._print(f"Ratings: {report['ratings']['ratings']:,}", report["ratings"]["methods"])

    def _print(self, title: str, methods: dict[str, dict[str, dict[str, float]]]) -> None:
        rows = [
            [method, *(f"{one['mean']:.4f} ±{(one['high'] - one['low']) / 2:.4f}" for one in measures.values())]
            for method, measures in methods.items()
        ]
        print_table(self.stdout, title, ["method", *next(iter(methods.values()), ())], rows)
