"""Model versions, training jobs and their schedule."""

from django.db import transaction
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import roles
from recommender.api.fields import read
from recommender.errors import InvalidInput, NotFound
from recommender.models import Job, ModelVersion, State
from recommender.services import jobs
from recommender.services.learning import versions

from .base import ADMINISTRATORS, ANALYSTS, ConsoleView, paged

JOB_FIELDS = ("id", "status", "cause", "stage", "progress", "attempts", "created_at", "started_at", "finished_at")


class ScheduleSerializer(serializers.Serializer):
    train_every_hours = serializers.FloatField(min_value=0.1, max_value=24 * 365, allow_null=True)


class ModelsView(ConsoleView):
    readers = ANALYSTS

    def get(self, request: Request) -> Response:
        """Only a few versions are ever kept, so there are no pages."""
        state = State.objects.get()
        kept = ModelVersion.objects.order_by("-pk").values("id", "name", "created_at", "events", "report")
        return Response({"active": state.model_id, "train_every_hours": state.train_every_hours, "versions": kept})

    def patch(self, request: Request) -> Response:
        given = read(ScheduleSerializer, request.data)
        with transaction.atomic():
            State.objects.update(**given)
            self.audit("Set the training schedule", **given)
        return Response(status=204)


class ActivationView(ConsoleView):
    def post(self, request: Request, key: int) -> Response:
        version = ModelVersion.objects.filter(pk=key).first()
        if version is None:
            raise NotFound("That version is no longer kept.")
        if not versions.is_readable(version):
            raise InvalidInput("That version's files cannot be read. Train a new one.")
        with transaction.atomic():  # only now, as reading may have been a download
            versions.activate(version)
            self.audit("Activated a model", version.name)
        return Response(status=204)


class JobsView(ConsoleView):
    readers = ANALYSTS

    def get(self, request: Request) -> Response:
        # An error may quote the data that caused it.
        fields = (*JOB_FIELDS, "error") if roles.of(request.user) in ADMINISTRATORS else JOB_FIELDS
        return paged(request, Job.objects.filter(kind=Job.Kind.TRAIN).order_by("-pk").values(*fields))

    @transaction.atomic
    def post(self, request: Request) -> Response:
        job = jobs.request(kind=Job.Kind.TRAIN, cause="Asked for in the console.")
        self.audit("Started training", f"job {job.pk}")
        return Response({"id": job.pk}, status=201)


class CancellationView(ConsoleView):
    @transaction.atomic
    def post(self, request: Request, key: int) -> Response:
        job = Job.objects.filter(pk=key, kind=Job.Kind.TRAIN, status__in=Job.OPEN)
        if not job.update(status=Job.Status.CANCELLED, finished_at=timezone.now()):
            raise InvalidInput("That job has already ended.")
        self.audit("Cancelled training", f"job {key}")
        return Response(status=204)
