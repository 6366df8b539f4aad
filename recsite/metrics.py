"""Prometheus metrics. A server's web processes count into one `home.metrics_folder`, and any can add it up."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import Count, Max, Min
from django.http import HttpResponse
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.access import HasKey, KeyAuthentication
from recommender.models import Event, Job, State

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)

_own = CollectorRegistry()
_requests = Counter("recsite_requests", "Requests answered.", ["route", "method", "status"], registry=_own)
_latency = Histogram("recsite_request_seconds", "Time to answer.", ["route", "method"], registry=_own, buckets=BUCKETS)


def count_request(route: str, method: str, status: int, seconds: float) -> None:
    requests, latency = _series(route, method, status)
    requests.inc()
    latency.observe(seconds)


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(route, method, status), _latency.labels(route, method)


class Stored(Collector):
    """What the database knows, which is the same on every host."""

    def collect(self) -> Iterator[Metric]:
        model, now = State.objects.select_related("model").get().model, timezone.now()
        last = Event.objects.aggregate(last=Max("pk", default=0))["last"]  # a count would read the whole table
        yield GaugeMetricFamily("recsite_events_last_id", "Rises with each event that is stored.", last)
        untrained = max(last - (model.last_event if model else 0), 0)
        yield GaugeMetricFamily("recsite_events_since_training", "Ids after the active model's last.", untrained)
        yield GaugeMetricFamily("recsite_model_version", "Of the active model, or 0.", model.pk if model else 0)
        if model:
            age = (now - model.created_at).total_seconds()
            yield GaugeMetricFamily("recsite_model_age_seconds", "Since the active model was trained.", age)

        counts = {row[:2]: row[2] for row in Job.objects.values_list("kind", "status").annotate(Count("pk"))}
        jobs = GaugeMetricFamily("recsite_jobs", "Background jobs.", labels=["kind", "status"])
        for kind in Job.Kind.values:
            for status in Job.Status.values:
                jobs.add_metric([kind, status], counts.get((kind, status), 0))
        yield jobs
        oldest = Job.objects.filter(status=Job.Status.QUEUED).aggregate(at=Min("created_at"))["at"] or now
        yield GaugeMetricFamily("recsite_job_wait_seconds", "Of the oldest queued job.", (now - oldest).total_seconds())


class MetricsView(APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = [HasKey]
    schema = None

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Prometheus does not accept JSON, which only our refusals are."""
        return super().perform_content_negotiation(request, force=True)

    def get(self, request: Request) -> HttpResponse:
        registry = CollectorRegistry()
        registry.register(MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else _own)
        registry.register(Stored())
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return HttpResponse(encode(registry), content_type=content_type)
