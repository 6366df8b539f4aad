import threading
import time

import pytest
from rest_framework.test import APIClient

from accounts import counters, keys
from accounts.models import Account
from recommender.models import Profile
from tests.servers import Redis
from tests.site.browsers import PASSWORD, Browser

LIST = "/api/v1/recommendations/"


@pytest.fixture
def allow(settings):
    """Lowers one limit to so many an hour."""

    def lower(limit, most):
        assert limit in settings.RATE_LIMITS
        settings.RATE_LIMITS = settings.RATE_LIMITS | {limit: [(most, 3600)]}

    return lower


def holder(scope, address="192.0.2.1"):
    return APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.create(name=scope, scope=scope)}", REMOTE_ADDR=address)


def public_event(address, turn):
    token = holder("server").post("/api/v1/visitors/").json()["visitor"]
    return holder("public", address).post("/api/v1/events/", [{"item_id": "a"}], format="json", HTTP_X_VISITOR=token)


@pytest.mark.parametrize(
    ("limit", "act"),
    [
        ("registrations", lambda address, turn: Browser(address).post("register/", username=turn, password=PASSWORD)),
        ("sign-ins", lambda address, turn: Browser(address).sign_in(turn)),
        ("reset links", lambda address, turn: Browser(address).post("password/forgotten/", name_or_email=turn)),
        ("new visitors", lambda address, turn: Browser(address).post("views/", item_id="a")),
        ("new visitors", lambda address, turn: holder("public", address).post("/api/v1/visitors/")),
        ("reads from this address", lambda address, turn: Browser(address).get("channels/")),
        ("reads from this address", lambda address, turn: holder("public", address).get(LIST)),
        ("changes from this address", lambda address, turn: Browser(address).post("taste/", novelty=1)),
        ("changes from this address", public_event),
        ("API documents", lambda address, turn: Browser(address).client.options("/api/schema/")),
    ],
)
def test_an_address_is_stopped_at_its_limit_and_no_other_is(shop, allow, limit, act):
    allow(limit, 2)
    *allowed, refused = (act("192.0.2.1", turn) for turn in "abc")
    assert all(one.status_code in (200, 204, 400) for one in allowed)
    assert (refused.status_code, refused.json()["error"]["code"]) == (429, "throttled")
    assert limit in refused.json()["error"]["message"] and 0 < int(refused["Retry-After"]) <= 3600
    assert act("192.0.2.2", "d").status_code != 429


def test_a_visitor_who_is_refused_leaves_no_profile_and_the_known_ones_carry_on(visitor, allow):
    allow("new visitors", 1)
    visitor.do("views/", item_id="a")
    assert Browser().post("views/", item_id="a").status_code == 429
    visitor.do("views/", item_id="b")
    assert Profile.objects.count() == 1


def test_members_in_one_office_have_a_count_each_and_staff_have_none(owner, allow):
    colleague = Browser().register("colleague")
    for limit in ("reads", "changes", "reads from this address", "changes from this address"):
        allow(limit, 2)
    for member in (owner, colleague):
        assert [member.post("views/", item_id="a").status_code for _ in range(3)] == [204, 204, 429]
        assert [member.get(LIST).status_code for _ in range(3)] == [200, 200, 429]
    Account.objects.filter(username="owner").update(is_staff=True)
    assert owner.get(LIST).status_code == 200


def test_an_office_can_all_join_in_one_minute_under_the_default_limits(shop):
    for number in range(50):
        colleague = Browser()
        colleague.do("views/", item_id="a")
        colleague.register(f"colleague{number}")


def test_secret_keys_are_not_counted_and_cost_one_query(shop, settings, django_assert_num_queries):
    settings.RATE_LIMITS = {limit: [(0, 60)] for limit in settings.RATE_LIMITS}
    assert holder("read").get(LIST).status_code == 200
    server = holder("server")
    with django_assert_num_queries(1):
        assert server.post("/api/v1/visitors/").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "shared"),
    [
        (0, "203.0.113.{}", True),
        (1, "203.0.113.{}, 198.51.100.7", True),
        (1, "198.51.100.7:400{}", True),
        (1, "[2001:db8::{}]:443", True),
        (1, "nonsense {}", True),
        (2, "203.0.113.{}", True),
        (1, "198.51.100.7, 203.0.113.{}", False),
        (2, "forged, 203.0.113.{}, 10.0.0.1", False),
    ],
)
def test_only_what_our_own_proxies_add_is_believed(db, allow, settings, proxies, forwarded, shared):
    allow("reads from this address", 1)
    settings.PROXIES = proxies
    for turn in (1, 2):
        forged = {"HTTP_X_REAL_IP": f"203.0.113.{turn}", "HTTP_FORWARDED": f"for=203.0.113.{turn}"}
        answer = Browser().client.get(LIST, HTTP_X_FORWARDED_FOR=forwarded.format(turn), **forged)
    assert answer.status_code == (429 if shared else 200)


def test_a_count_starts_again_after_its_span(monkeypatch):
    assert [counters.add("key", 60).hits for _ in range(2)] == [1, 2]
    later = time.time() + 61
    monkeypatch.setattr(counters.time, "time", lambda: later)
    assert counters.add("key", 60) == (1, pytest.approx(60))


def test_hosts_share_a_count_through_redis_and_keep_their_own_without_it(settings, tmp_path, monkeypatch):
    def add_on(host):
        settings.HOME = tmp_path / host
        settings.HOME.mkdir(exist_ok=True)
        monkeypatch.setattr(counters, "_thread", threading.local())
        monkeypatch.setattr(counters, "_redis_resumes", 0.0)
        return counters.add("key", 3600).hits

    monkeypatch.setattr(counters, "REDIS_TIMEOUT", 30)
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        assert [add_on(host) for host in "aba"] == [1, 2, 3]
        with redis.stopped():
            assert [add_on(host) for host in "aab"] == [3, 4, 2]
        assert [add_on(host) for host in "acd"] == [5, 2, 3]  # it came back empty
