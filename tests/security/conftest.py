from tests.site.conftest import _fresh_rate_limits, outsider, owner, shop, visitor  # noqa: F401
