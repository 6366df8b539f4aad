import gzip
import socket
import time

import pytest

from recommender.errors import InvalidInput
from recommender.services.feeds import addresses, fetching
from tests.feeds.publisher import publishing

# These are only handed to the check. Nothing is sent to them.
PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 192.0.0.192 198.18.0.1
    224.0.0.1 255.255.255.255 168.63.129.16 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 2002:c0a8:101:: 2001::1"""


@pytest.fixture
def names(monkeypatch):
    """`feeds.test` resolves to each list of addresses in turn, and then stays at the last."""
    answers, real = [], socket.getaddrinfo

    def resolve(host, *args, **options):
        hosts = [host] if host != "feeds.test" else answers.pop(0) if len(answers) > 1 else answers[0]
        return [entry for one in hosts for entry in real(one, *args, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return answers


@pytest.fixture
def inside(web):
    """A server on the publisher's port, at a loopback address that is not allowed."""
    with publishing("127.0.0.2", web.server_port) as server:
        server.pages["/"] = b"secret"
        yield server
    assert not server.requests


def test_the_check_passes_public_addresses_and_no_others():
    assert not list(filter(addresses.is_allowed, PRIVATE.split()))
    assert all(map(addresses.is_allowed, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::8.8.8.8"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_loopback_is_refused_by_default_however_it_is_spelt(host):
    with publishing() as server, pytest.raises(InvalidInput, match="private address"):
        fetching.fetch(f"http://{host}:{server.server_port}/")
    assert not server.requests


def test_a_redirect_is_followed_but_not_to_a_private_address(web, inside):
    web.pages |= {
        "/old": (301, {"Location": "/new"}, b""),
        "/new": b"feed",
        "/in": (302, {"Location": inside.url}, b""),
    }
    assert fetching.fetch(f"{web.url}/old").content == b"feed"
    with pytest.raises(InvalidInput, match="private address"):
        fetching.fetch(f"{web.url}/in")


def test_a_name_that_changes_after_the_check_still_leads_to_the_checked_address(web, inside, names):
    names += [["127.0.0.1"], ["127.0.0.2"]]
    web.pages["/"] = b"feed"
    assert fetching.fetch(f"http://feeds.test:{web.server_port}/").content == b"feed"
    assert web.requests[0]["Host"] == f"feeds.test:{web.server_port}"


def test_a_name_with_one_private_address_among_others_is_refused(web, inside, names):
    names.append(["127.0.0.1", "127.0.0.2"])
    with pytest.raises(InvalidInput, match="private address"):
        fetching.fetch(f"http://feeds.test:{web.server_port}/")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (lambda: (500, {}, b""), "status 500"),
        (lambda: (302, {"Location": "/"}, b""), "redirects more than 5 times"),
        (lambda: (302, {"Location": "file:///feed.xml"}, b""), "must start with http"),
        (lambda: b"x" * (fetching.LARGEST + 1), "larger than 5 MB"),
        (lambda: (200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 2 * fetching.LARGEST)), "larger than 5 MB"),
        (lambda: (200, {"Content-Length": "100"}, b"cut"), "its answer is broken"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(web, page, cause):
    web.pages["/"] = page()
    with pytest.raises(InvalidInput, match=cause):
        fetching.fetch(web.url)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n"], ids=["headers", "body"])
def test_a_server_that_never_finishes_is_cut_off(web, monkeypatch, start):
    def drip(handler):
        handler.wfile.write(start)
        while handler.wfile.write(b"x"):
            time.sleep(0.02)

    monkeypatch.setattr(fetching, "SECONDS", 0.3)
    web.pages["/"] = drip
    with pytest.raises(InvalidInput, match="took longer"):
        fetching.fetch(web.url)
