import json
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from ...engine import experiments
from ...engine.experiments.report import Report, UnsuitableData
from ...services.learning import training
from ..base import HomeCommand, progress_bar
from ..tables import print_table


class Command(HomeCommand):
    help = "Rerun a paper's experiment (clustering on Iris, the others on the stored data) and judge its claims."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paper", choices=["clustering", "ranking", "fusion", "fitting"])
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the report as JSON")
        parser.add_argument("--plots", type=Path, metavar="FOLDER", help="by default, plots/ in the home")

    def handle(self, *args: Any, paper: str, as_json: bool, plots: Path | None, **options: Any) -> None:
        experiment = import_module(f"{experiments.__name__}.{paper}")
        data = [] if paper == "clustering" else [training.read().data]
        try:
            with progress_bar() as progress:
                report = experiment.run(*data, plots or settings.HOME / "plots", progress)
        except UnsuitableData as error:
            raise CommandError(error) from error
        if as_json:
            self.stdout.write(json.dumps(report.as_json(), indent=2))
        else:
            self._print(report)

    def _print(self, report: Report) -> None:
        self.stdout.write(f"{report.title}\n\n")
        for table in report.tables:
            print_table(self.stdout, table.title, table.columns, table.rows)
        verdicts = [
            [claim.statement, f"{claim.relation} {claim.paper:.4g}", float(claim.ours), "yes" if claim.holds else "no"]
            for claim in report.claims
        ]
        print_table(self.stdout, "The paper's claims", ["claim", "paper", "ours", "holds"], verdicts)
        for line in [*report.notes, *(f"Plot: {path}" for path in report.plots)]:
            self.stdout.write(line)
