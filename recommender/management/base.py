"""What the commands share: a home that sets itself up, one-line failures and a progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.core.management.base import CommandParser
from django.db import Error

from ..engine.progress import Progress
from ..errors import InvalidInput, NotFound
from . import schema


class HomeCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        return super().create_parser(prog_name, subcommand, **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.set_up()
            return super().execute(*args, **options)
        except (InvalidInput, NotFound) as error:
            raise CommandError(error) from error
        except Error as error:
            raise CommandError(f"The database failed: {' '.join(str(error).split())}") from error

    def set_up(self) -> None:
        schema.upgrade()

    def say(self, message: str) -> None:
        """A message for the person, which stays out of piped results."""
        self.stderr.write(message, style_func=str)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line when the stage changes or another tenth is done."""
    if not sys.stderr.isatty():
        last: tuple[str, int] | None = None

        def log(stage: str, done: float) -> None:
            nonlocal last
            if last != (last := (stage, int(done * 10))):
                print(f"{done:4.0%} {stage}", file=sys.stderr, flush=True)

        yield log
        return

    from rich import console, progress

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=done)
