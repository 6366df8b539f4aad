"""Every route of the URLconf, with every method, as every kind of caller.

A route that is added is walked too. Unless the tables below say otherwise, one in the console must be for
administrators alone, and any other for secret keys alone.
"""

import copy
import re
from pprint import pformat

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve
from rest_framework.test import APIClient

from accounts import keys
from accounts.models import ApiKey
from accounts.roles import Role
from tests.console.staff import ROOT, Staff
from tests.site.browsers import Browser

ADMINISTRATOR, EDITOR, ANALYST = ({role.value} for role in Role)
STAFF = ADMINISTRATOR | EDITOR | ANALYST
MEMBERS = STAFF | {"member"}
BROWSERS = MEMBERS | {"visitor"}
READERS, WRITERS, PUBLIC = {"server key", "read key"}, {"server key", "write key"}, {"public key"}
EVERYONE = BROWSERS | READERS | WRITERS | PUBLIC | {"stranger", "deactivated administrator"}

# The first pattern that matches "METHOD path" says who is let in.
ALLOWED = {
    r"GET /api/v1/console/(role|analytics|channels)/": STAFF,
    r"GET /api/v1/console/(models|training|experiments)/": ADMINISTRATOR | ANALYST,
    r"\w+ /api/v1/console/(items|pictures|reviews|channels|categories|rules|feeds)/": ADMINISTRATOR | EDITOR,
    r"\w+ /api/v1/console/": ADMINISTRATOR,
    r"\w+ /api/v1/site/(account/|password/$|following/|taste/seed/)": MEMBERS,
    r"\w+ /api/v1/site/": BROWSERS,
    r"GET /api/v1/(recommendations|similar|search)/|POST /api/v1/rank/": BROWSERS | READERS | PUBLIC,
    r"POST /gorse/api/session/recommend": READERS,
    r"POST /api/v1/events/$": WRITERS | PUBLIC,
    r"\w+ /api/v1/visitors/": WRITERS | PUBLIC,
    r"GET /(healthz|livez|api/schema/|api/docs/|pictures/|gorse/api/health/|$)": EVERYONE,
    r"GET ": READERS,
    r"\w+ ": WRITERS,
}


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        text = str(pattern.pattern)
        path = prefix + ("" if text.startswith("^(?!") else re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", "999", text))
        path = re.sub(r"\(\?:([^|)]*)[^)]*\)", r"\1", path)  # the first of a choice
        path = re.sub(r"[\^$?]", "", path)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        else:
            assert resolve(path).func == pattern.callback, f"{path} does not lead to {text}"
            view = getattr(pattern.callback, "cls", None)
            methods = [name for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]
            yield from ((method.upper(), path) for method in methods or ["get"])


@pytest.fixture
def callers(db):
    found = {role.value: Staff(role).client for role in Role}
    found |= {"member": Staff(None, "member").client, "visitor": Browser().client, "stranger": APIClient()}
    for scope in ApiKey.Scope.values:
        secret = keys.create(name=scope, scope=scope)
        found[f"{scope} key"] = APIClient(HTTP_AUTHORIZATION=f"Bearer {secret}", HTTP_X_API_KEY=secret)
    former = Staff(Role.ADMINISTRATOR, "former")
    former.account.is_active = False
    former.account.save()
    return found | {"deactivated administrator": former.client}


def is_let_in(client, method, path):
    """Whatever the call does is undone, signing out included."""
    cookies = copy.deepcopy(client.cookies)
    token = {"HTTP_X_CSRFTOKEN": cookies["csrftoken"].value} if cookies else {}
    with transaction.atomic():
        status = client.generic(method, path, "" if method == "GET" else "{}", "application/json", **token).status_code
        transaction.set_rollback(True)
    client.cookies = cookies
    assert status < 500 or path == "/", (method, path)  # the app's page is missing until it is built
    return status not in (401, 403)


def test_every_route_lets_in_just_those_it_should(callers):
    assert set(callers) == EVERYONE
    walked, wrong = list(routes()), {}
    for method, path in walked:
        allowed = next(who for pattern, who in ALLOWED.items() if re.match(pattern, f"{method} {path}"))
        if "visitor" in allowed:
            allowed = allowed | {"deactivated administrator"}
        let_in = {name for name, client in callers.items() if is_let_in(client, method, path)}
        if let_in != allowed:
            wrong[f"{method} {path}"] = {"let in": let_in - allowed, "refused": allowed - let_in}
    assert len(walked) > 100
    assert not wrong, pformat(wrong)


def test_a_change_needs_the_csrf_token(admin):
    for method, path in routes():
        if method != "GET" and path.startswith(ROOT):
            assert admin.client.generic(method, path, "{}", "application/json").status_code == 403


def test_nothing_that_an_analyst_can_read_names_a_person(trained, admin, analyst):
    admin.do("experiments/", name="Trial", arms=[{}, {}], planned_users=30)
    paths = [f"analytics/{name}/" for name in ("overview", "engagement", "segments", "lists")]
    paths += [path for method, path in routes() if method == "GET" and path.startswith(ROOT)]
    answers = [answer.content.decode() for answer in map(analyst.get, paths) if answer.status_code == 200]
    assert len(answers) >= 9
    assert not re.search("fan-|site-|administrator|florist|skipper", "".join(answers))
