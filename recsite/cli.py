"""The `recsite` command: Django's management commands, behind a help page that loads nothing."""

import os
import sys
from contextlib import nullcontext
from importlib.metadata import version

from . import home

HELP = """\
usage: recsite COMMAND [options]        recsite COMMAND --help explains each

  demo        try Recsite on sample content, in a home of its own
  serve       run the site, the API and background jobs
  worker      run a Celery worker, where REDIS_URL is set
  beat        keep the schedule, beside the workers

  ingest      load items, users, follows or events from a file
  export      print items, users, follows or events as CSV
  train       train, check and activate a model
  recommend   print lists for the users in a file
  predict     print predicted ratings for the user and item pairs in a file
  evaluate    measure accuracy on the stored data, against baselines
  reproduce   rerun a paper's experiment
  apikey      create a key for the REST API
  resetlink   print a link with which a member sets a new password

  backup      write all stored data to a file; safe while serving
  restore     load a backup, into SQLite or PostgreSQL

Data is kept in RECSITE_HOME, now {home}
"""


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("--help", "-h") or sys.argv[1:] == ["help"]:
        print(HELP.format(home=home.locate()), end="")
    elif command == "--version":
        print(version("recsite"))
    else:
        if command == "demo":
            _use_demo_home()
        _run_management_command(serves=command in ("serve", "demo"))


def _use_demo_home() -> None:
    os.environ["RECSITE_HOME"] = str(home.locate() / "demo")
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)


def _run_management_command(*, serves: bool) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "recsite.settings"
    try:
        with home.metrics_folder(home.locate()) if serves else nullcontext() as folder:
            if folder:  # prometheus-client reads this when it is imported
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
            execute_from_command_line(["recsite", *sys.argv[1:]])
    except BrokenPipeError:  # as in `recsite export events | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, ImproperlyConfigured) as error:
        sys.exit(f"recsite: {error}")
