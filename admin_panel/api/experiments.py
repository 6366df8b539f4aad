"""Starting, reading, stopping and deleting experiments."""

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import read
from recommender.errors import InvalidInput
from recommender.models import Experiment

from ..models import Plan
from ..services import experiments
from .base import ANALYSTS, ConsoleView, key_field, paged


class ArmSerializer(serializers.Serializer):
    model = key_field(required=False, allow_null=True)
    novelty = serializers.FloatField(min_value=0, max_value=1, required=False, allow_null=True)
    rules = serializers.BooleanField(required=False)
    baseline = serializers.BooleanField(required=False)


class ExperimentSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    arms = serializers.ListField(child=ArmSerializer(), min_length=2, max_length=2)
    planned_users = serializers.IntegerField(min_value=30, max_value=10_000_000)
    goal = serializers.ChoiceField(Plan.Goal.values, default=Plan.Goal.CLICKED)
    hours = serializers.FloatField(min_value=0.1, max_value=24 * 90, default=24)


class ExperimentsView(ConsoleView):
    readers = ANALYSTS

    def get(self, request: Request) -> Response:
        return paged(request, Experiment.objects.order_by("-pk"), experiments.describe)

    def post(self, request: Request) -> Response:
        given = read(ExperimentSerializer, request.data)
        with transaction.atomic():
            experiment = experiments.start(**given)
            self.audit("Started an experiment", given.pop("name"), **given)
        return Response({"key": experiment.pk}, status=201)


class ExperimentView(ConsoleView):
    @transaction.atomic
    def delete(self, request: Request, key: int) -> Response:
        experiment = experiments.get(key)
        if experiment.running:
            raise InvalidInput("Stop the experiment first.")
        self.audit("Deleted an experiment", experiment.name)
        experiment.delete()
        return Response(status=204)


class StopView(ConsoleView):
    @transaction.atomic
    def post(self, request: Request, key: int) -> Response:
        experiment = experiments.get(key)
        experiments.stop(experiment)
        self.audit("Stopped an experiment", experiment.name)
        return Response(status=204)
