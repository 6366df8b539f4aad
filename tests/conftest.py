"""Every test runs in a throwaway home, on SQLite or PostgreSQL; `tests/settings.py` makes them."""

import pytest
from django.db import connection
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture stay in one process: those of a file, and all that use the browser."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("browser" if item.path.parent.name == "browser" else item.path.stem))
        if "transactional_db" in item.fixturenames:  # see `pytest_runtest_teardown`
            item.add_marker(pytest.mark.django_db(transaction=True, serialized_rollback=True), append=False)
        if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
            item.add_marker(pytest.mark.database)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """A test that commits ends by emptying every table. Under xdist others follow it, and need the migrations' rows."""
    marker, blocker = item.get_closest_marker("django_db"), (item.funcargs or {}).get("django_db_blocker")
    result = yield
    if nextitem and blocker and marker and marker.kwargs.get("serialized_rollback"):
        with blocker.unblock():
            connection.creation.deserialize_db_from_string(connection._test_serialized_contents)
    return result


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test counts as a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _no_model_in_memory():
    """A test's database is rolled back, which a running server's never is."""
    from recommender.services.serving import exposure, live

    live.forget()
    exposure.discard()


@pytest.fixture
def api(db):
    """A client that holds a server key."""
    from accounts import keys

    return APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.create(name='test')}")
