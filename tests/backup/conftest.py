from itertools import count

import pytest

from tests.backup.sites import Site
from tests.servers import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def new_site(tmp_path_factory, postgres, django_db_blocker):
    """Makes an empty site, on "sqlite" or "postgres"."""
    root, numbers = tmp_path_factory.mktemp("sites"), count()
    with django_db_blocker.unblock():
        yield lambda kind: Site(root / str(next(numbers)), postgres.new_database() if kind == "postgres" else "")
