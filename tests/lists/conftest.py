import pytest
from django.db import transaction

from recommender.engine.progress import silent
from recommender.services.learning import training
from recommender.services.records import store
from tests import audience


class Site:
    """The REST API, as a shop's server would call it."""

    def __init__(self, client):
        self.client = client

    def post(self, table, *records):
        response = self.client.post(f"/api/v1/{table}/", list(records), format="json")
        assert response.status_code == 200, response.json()

    def act(self, user, kind, *items, **more):
        self.post("events", *({"user_id": user, "item_id": item, "kind": kind, **more} for item in items))

    def get(self, path="recommendations", **query):
        response = self.client.get(f"/api/v1/{path}/", query)
        assert response.status_code == 200, response.json()
        return response.json()

    def results(self, path="recommendations", **query):
        return self.get(path, **query)["results"]

    def ids(self, path="recommendations", **query):
        return [result["item_id"] for result in self.results(path, **query)]

    def themes(self, path="recommendations", **query):
        return [audience.theme_of(item) for item in self.ids(path, **query)]

    def rank(self, items, **body):
        response = self.client.post("/api/v1/rank/", {"item_ids": items, **body}, format="json")
        assert response.status_code == 200, response.json()
        return [result["item_id"] for result in response.json()["results"]]

    @staticmethod
    def train():
        return training.train(silent)


@pytest.fixture(scope="module", params=[24, 400], ids=["small", "busy"])
def trained(request, django_db_setup, django_db_blocker):
    """The made-up audience, trained: too small for trees, and large enough."""
    with django_db_blocker.unblock(), transaction.atomic():
        store("items", audience.items())
        store("users", audience.users(request.param))
        store("events", audience.events(request.param))
        Site.train()
        yield
        transaction.set_rollback(True)


@pytest.fixture
def site(trained, api):
    return Site(api)


@pytest.fixture
def empty(api):
    """A site with nothing stored and no model."""
    return Site(api)
