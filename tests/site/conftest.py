import pytest

from accounts import counters
from recommender.services.records import store
from tests.site.browsers import Browser


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    counters.sweep(everything=True)


@pytest.fixture
def shop(db):
    """Items a to f, of which a, b and c are about the sea."""
    store(
        "items",
        [
            {"item_id": name, "title": f"Title {name}", "channel": "novels", "categories": [category]}
            for name, category in zip("abcdef", ["Sea"] * 3 + ["Land"] * 3, strict=True)
        ],
    )


@pytest.fixture
def visitor(shop):
    return Browser()


@pytest.fixture
def owner(shop):
    return Browser().register("owner", email="owner@example.com")


@pytest.fixture
def outsider(shop):
    return Browser("198.51.100.7").register("outsider")
