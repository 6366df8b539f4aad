from functools import cache

import pytest

from accounts.roles import Role
from recommender.engine import model
from recommender.services import training, versions
from recommender.services.records import store
from tests import audience
from tests.console.staff import Staff

FANS = 120


@pytest.fixture
def admin(db):
    return Staff(Role.ADMINISTRATOR)


@pytest.fixture
def editor(db):
    return Staff(Role.EDITOR)


@pytest.fixture
def analyst(db):
    return Staff(Role.ANALYST)


@pytest.fixture
def site(db):
    store("items", audience.items())
    store("users", audience.users(FANS))
    store("events", audience.events(FANS))


@cache
def _fitted():
    """Every test loads the same site in the same order, so one fit serves them all."""
    return model.train(training.read().data)


@pytest.fixture
def new_version(site):
    def save():
        fitted, report = _fitted()
        version = versions.save(model=fitted, snapshot=training.read(), report=report)
        versions.activate(version)
        return version

    return save


@pytest.fixture
def trained(new_version):
    return new_version()
