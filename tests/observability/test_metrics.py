from datetime import timedelta

from django.utils import timezone
from rest_framework.test import APIClient

from accounts import keys
from recommender.models import Event, Job, ModelVersion, State
from recommender.services.records import store
from tests.observability.scraping import total


def scrape(client):
    return client.get("/metrics", HTTP_ACCEPT="text/plain;version=0.0.4").content.decode()


def test_metrics_need_a_key_that_may_read(db):
    assert APIClient().get("/metrics").status_code == 401
    for scope, status in {"server": 200, "read": 200, "write": 403, "public": 403}.items():
        client = APIClient(HTTP_AUTHORIZATION=f"Bearer {keys.create(name=scope, scope=scope)}")
        assert client.get("/metrics").status_code == status


def test_events_jobs_and_the_models_age_come_from_the_database(api):
    assert total(scrape(api), "recsite_model_age_seconds") is None
    store("events", [{"user_id": "ann", "item_id": item} for item in "abc"])
    first = Event.objects.earliest("pk").pk
    State.objects.update(model=ModelVersion.objects.create(name="old", events=1, last_event=first, revision=0))
    ModelVersion.objects.update(created_at=timezone.now() - timedelta(days=10))
    Job.objects.create(kind="train", status="failed")
    text = scrape(api)
    assert (total(text, "recsite_events_last_id"), total(text, "recsite_events_since_training")) == (first + 2, 2)
    assert total(text, "recsite_model_age_seconds") // 86400 == 10
    assert (total(text, "recsite_jobs", kind="train", status="failed"), total(text, "recsite_jobs")) == (1, 1)


def test_strangers_cannot_add_series_without_end(api):
    for number in range(3):
        api.generic(f"STRANGE{number}", f"/api/strange{number}")
        api.get(f"/strange{number}")
    assert "strange" not in scrape(api).lower()
