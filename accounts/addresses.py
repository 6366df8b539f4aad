"""The address that a request is counted against."""

import logging
from functools import cache, lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

log = logging.getLogger(__name__)


def counted_address(request: HttpRequest) -> str | None:
    """Each proxy adds its caller to X-Forwarded-For. What stands before those entries is the client's own word."""
    peer, forwarded = request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR")
    if forwarded and not settings.PROXIES:
        _warn_once()
    elif forwarded and len(hops := forwarded.split(",")) >= settings.PROXIES:
        return _network(hops[-settings.PROXIES].strip()[:60]) or _network(peer)
    return _network(peer)


@lru_cache(maxsize=4096)
def _network(text: str) -> str | None:
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text.partition("]")[0].lstrip("[") if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):  # one home has a whole /64
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


@cache
def _warn_once() -> None:
    log.warning("X-Forwarded-For is ignored. Behind a proxy, set RECSITE_PROXIES, or all callers share one rate limit.")
