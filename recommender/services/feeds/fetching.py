"""One feed's bytes, within limits of time and size, and only from addresses that have been checked."""

import http.client
import socket
import ssl
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from ...errors import InvalidInput
from . import addresses

SECONDS = 20.0  # for all of one fetch, redirects included
LARGEST = 5 * 2**20  # bytes, after unzipping
MOST_REDIRECTS = 5
PORTS = {"http": 80, "https": 443}
HEADERS = {
    "User-Agent": "Recsite feed reader",
    "Accept": "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
}


@dataclass(frozen=True)
class Document:
    url: str  # after redirects
    content: bytes
    content_type: str
    etag: str
    modified: str


def split(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in PORTS and parts.hostname and parts.port != 0 and " " not in parts.netloc:
            if parts.username is not None:
                raise InvalidInput("An address with a user name or password is not fetched.")
            return parts
    raise InvalidInput("A feed's address must start with http:// or https://, and name a host.")


def fetch(url: str, *, etag: str = "", modified: str = "") -> Document | None:
    """None if it has not changed. Any failure is an `InvalidInput` in words for the operator."""
    conditions = {"If-None-Match": etag, "If-Modified-Since": modified}
    headers = HEADERS | {name: value for name, value in conditions.items() if value}
    deadline = time.monotonic() + SECONDS
    try:
        for _ in range(MOST_REDIRECTS + 1):
            with _get(split(url), headers, deadline) as response:
                if response.status in (301, 302, 303, 307, 308) and (location := response.getheader("Location")):
                    url = urljoin(url, location)
                    continue
                if response.status == 304:
                    return None
                if response.status != 200:
                    raise InvalidInput(f"The server answered with status {response.status}.")
                kept = (_header(response, name) for name in ("Content-Type", "ETag", "Last-Modified"))
                return Document(url, _content(response), *kept)
    except (OSError, http.client.HTTPException, zlib.error, ValueError) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            raise InvalidInput(f"It took longer than {SECONDS:g} seconds.") from error
        cause = getattr(error, "strerror", None) or "its answer is broken"
        raise InvalidInput(f"It could not be fetched: {cause}.") from error
    raise InvalidInput(f"It redirects more than {MOST_REDIRECTS} times.")


@contextmanager
def _get(url: SplitResult, headers: Mapping[str, str], deadline: float) -> Iterator[http.client.HTTPResponse]:
    host, port = str(url.hostname), url.port or PORTS[url.scheme]
    with (
        closing(http.client.HTTPConnection(host, port)) as connection,
        _connected(addresses.resolve(host, port), port, deadline) as plain,
        _cut_off(plain, deadline),
    ):
        connection.auto_open = 0  # or it could connect again by name
        connection.default_port = PORTS[url.scheme]
        secure = url.scheme == "https"
        connection.sock = ssl.create_default_context().wrap_socket(plain, server_hostname=host) if secure else plain
        target = quote((url.path or "/") + f"?{url.query}" * bool(url.query), safe="%/:=&?~+!$,;'@()*[]")
        connection.request("GET", target, headers=headers)
        with connection.getresponse() as response:
            yield response


def _connected(checked: list[str], port: int, deadline: float) -> socket.socket:
    for left, address in zip(range(len(checked), 0, -1), checked, strict=True):
        try:
            return socket.create_connection((address, port), max(deadline - time.monotonic(), 0.01) / left)
        except OSError:
            if left == 1:
                raise
    raise ConnectionError


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's timeout is for each read, so a server that sends a byte now and then would never meet it."""

    def cut() -> None:
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    connected.settimeout(SECONDS)
    with connected.dup() as twin:
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    if time.monotonic() >= deadline:
        raise TimeoutError


def _content(response: http.client.HTTPResponse) -> bytes:
    content = response.read(LARGEST + 1)
    if len(content) <= LARGEST and content.startswith(b"\x1f\x8b"):
        content = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, LARGEST + 1)
    if len(content) > LARGEST:
        raise InvalidInput(f"It is larger than {LARGEST // 2**20} MB.")
    if response.length:
        raise http.client.IncompleteRead(content)
    return content


def _header(response: http.client.HTTPResponse, name: str) -> str:
    value = response.getheader(name, "")
    return value if len(value) < 500 and value.isprintable() else ""
