from functools import cache

import pytest

from accounts.roles import Role
from recommender.engine import model
from recommender.services.learning import training, versions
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
def _fitted(shape):
    """Every test loads the same site in the same order. Only the staff who have a profile by then differ."""
    return model.train(training.read().data)


@pytest.fixture
def new_version(site):
    def save():
        snapshot = training.read()
        fitted, report = _fitted(snapshot.data.shape)
        version = versions.save(model=fitted, snapshot=snapshot, report=report)
        versions.activate(version)
        return version

    return save


@pytest.fixture
def trained(new_version):
    return new_version()
