"""A client that keeps cookies and sends the CSRF token as the app does, with the server's checks on."""

from django.middleware.csrf import _get_new_csrf_string
from rest_framework.test import APIClient

PASSWORD = "plain mossy lantern"
ROOT = "/api/v1/site/"


class Browser:
    def __init__(self, address="192.0.2.1"):
        self.client = APIClient(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.client.cookies["csrftoken"] = _get_new_csrf_string()

    def get(self, path, **query):
        return self.client.get(path if path.startswith("/") else ROOT + path, query)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def send(self, method, path, body=None, **headers):
        token = self.client.cookies["csrftoken"].value
        return getattr(self.client, method)(ROOT + path, body, format="json", HTTP_X_CSRFTOKEN=token, **headers)

    def post(self, path, **body):
        return self.send("post", path, body)

    def do(self, path, **body):
        response = self.post(path, **body)
        assert response.status_code < 300, response.content
        return response.data

    def register(self, username, **more):
        self.do("register/", username=username, password=PASSWORD, **more)
        return self

    def sign_in(self, username, password=PASSWORD):
        return self.post("session/", username=username, password=password)

    def mark(self, item_id, **marks):
        return self.do("marks/", item_id=item_id, **marks)["undo"]

    @property
    def member(self):
        return self.read("session/")["member"]

    @property
    def marks(self):
        """Only those that are set."""
        rows = self.read("marks/")
        return {row.pop("item_id"): {name: value for name, value in row.items() if value} for row in rows}

    def shelf(self, name, **query):
        return [row["item"]["item_id"] for row in self.read("shelf/", shelf=name, **query)["results"]]


def fault(response):
    """The field that a refusal names."""
    assert response.status_code == 400, response.content
    return response.json()["error"]["faults"][0]["field"]
