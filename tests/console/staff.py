"""Signed-in staff, as clients of the console's API."""

from accounts import roles
from accounts.models import Account
from recommender.services.site import profiles
from tests.site.browsers import PASSWORD, Browser

ROOT = "/api/v1/console/"


class Staff(Browser):
    def __init__(self, role, username=None):
        super().__init__()
        self.account = Account.objects.create_user(username or str(role), password=PASSWORD)
        roles.assign(self.account, role)
        self.key = profiles.owned_by(self.account).pk
        self.client.force_login(self.account, "django.contrib.auth.backends.ModelBackend")

    def get(self, path, **query):
        return super().get(path if path.startswith("/") else ROOT + path, **query)

    def send(self, method, path, body=None, **options):
        token, options = self.client.cookies["csrftoken"].value, options or {"format": "json"}
        return getattr(self.client, method)(ROOT + path, body, HTTP_X_CSRFTOKEN=token, **options)

    def change(self, method, path, **body):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content
        return response.data

    def rows(self, path, field, **query):
        return [row[field] for row in self.read(path, **query)["results"]]

    def figure(self, report, name, **query):
        return self.read(f"analytics/{report}/", **query)["figures"][name]["rows"]

    def item(self, item_id):
        return next(row for row in self.read("items/", q=item_id, limit=100)["results"] if row["item_id"] == item_id)


def refusal(response):
    assert response.status_code == 400, response.content
    return response.json()["error"]["message"]


def listed(api, **query):
    """The ids in a list that the public API serves."""
    return [card["item_id"] for card in api.get("/api/v1/recommendations/", query).json()["results"]]
