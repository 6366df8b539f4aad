"""A real, trained `recsite serve` for the tests that call it as other programs do."""

import json
import shutil

import pytest

from tests import audience
from tests.processes import Installation


@pytest.fixture(scope="session")
def trained_home(tmp_path_factory):
    installation, files = Installation(tmp_path_factory.mktemp("clients")), tmp_path_factory.mktemp("files")
    for table, records in (("items", audience.items()), ("events", audience.events(24))):
        (files / table).write_text(json.dumps(records))
        installation.run("ingest", table, files / table)
    installation.run("train")
    return installation.home, installation.run("apikey", "create", "tests").stdout.strip()


@pytest.fixture(scope="module")
def server(trained_home, tmp_path_factory):
    """On a copy of the home, since schemathesis changes and deletes whatever it has read."""
    home, key = trained_home
    installation = Installation(shutil.copytree(home, tmp_path_factory.mktemp("copy") / "home"))
    with installation.serve("serve", "--workers", 1) as running:
        running.key, running.installation = key, installation
        yield running
