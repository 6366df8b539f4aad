"""Which addresses a feed may be fetched from. Whoever writes a feed must not reach the server's own network."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

from ...errors import InvalidInput

_NAT64, _UNICAST = ip_network("64:ff9b::/96"), ip_network("2000::/3")
# Not reachable on the internet, though some versions of Python call them global. The last is a cloud's host agent.
_SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "168.63.129.16/32")]


def is_allowed(address: str) -> bool:
    """Public, or in one of the networks that the operator has named."""
    ip = _unwrapped(ip_address(address.partition("%")[0]))
    if any(ip in network for network in settings.FEED_NETWORKS):
        return True
    if ip.version == 6 and ip not in _UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in block for block in _SPECIAL)


def resolve(host: str, port: int) -> list[str]:
    """The host's addresses, if all are allowed. Connect to these: asked again, the name may give others."""
    try:
        found = [str(entry[4][0]) for entry in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    except (socket.gaierror, UnicodeError) as error:
        raise InvalidInput(f"The name {host} is not known.") from error
    if not all(map(is_allowed, found)):
        raise InvalidInput(f"{host} is a private address. To allow it, add its network to RECSITE_FEED_NETWORKS.")
    return list(dict.fromkeys(found))


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """An IPv6 address that only carries an IPv4 one leads wherever that does."""
    if isinstance(ip, IPv4Address):
        return ip
    if ip in _NAT64:
        return IPv4Address(int(ip) & 0xFFFF_FFFF)
    return ip.ipv4_mapped or ip.sixtofour or ip
