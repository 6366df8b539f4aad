from ipaddress import ip_network

import pytest

from tests.feeds.publisher import publishing


@pytest.fixture
def web(settings):
    """A publisher at the one private address that is allowed."""
    settings.FEED_NETWORKS = [ip_network("127.0.0.1/32")]
    with publishing() as server:
        yield server
