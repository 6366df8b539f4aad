"""Rules, their preview, the inspector, and experiments."""

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.site.base import id_field, read
from recommender.errors import InvalidInput
from recommender.models import Experiment, Rule
from recommender.services import records
from recommender.services.serving import steering

from ..models import Plan
from ..services import content, experiments, inspector, rules, users
from .base import ANALYSTS, EDITORS, ConsoleView, FiniteField, key_field, optional_text, paged


class RuleSerializer(serializers.Serializer):
    action = serializers.ChoiceField(Rule.Action.values)
    item_id = id_field(default="", allow_blank=True)
    category = optional_text(200)
    channel = optional_text(100)
    starts_at = serializers.DateTimeField(default=None, allow_null=True)
    ends_at = serializers.DateTimeField(default=None, allow_null=True)
    note = optional_text(500)


class ViewpointSerializer(serializers.Serializer):
    user = id_field(default="", allow_blank=True)
    channel = optional_text(100)


class PreviewSerializer(ViewpointSerializer):
    rule = RuleSerializer(default=None, allow_null=True)
    replaces = key_field(default=None, allow_null=True)


class InspectionSerializer(ViewpointSerializer):
    item_id = id_field()


class ArmSerializer(serializers.Serializer):
    model = key_field(required=False, allow_null=True)
    novelty = FiniteField(min_value=0, max_value=1, required=False, allow_null=True)
    rules = serializers.BooleanField(required=False)
    baseline = serializers.BooleanField(required=False)


class ExperimentSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    arms = serializers.ListField(child=ArmSerializer(), min_length=2, max_length=2)
    planned_users = serializers.IntegerField(min_value=30, max_value=10_000_000)
    goal = serializers.ChoiceField(Plan.Goal.values, default=Plan.Goal.CLICKED)
    hours = FiniteField(min_value=0.1, max_value=24 * 90, default=24)


class RuleWriter(ConsoleView):
    readers = writers = EDITORS

    def save(self, action: str, rule: Rule) -> dict:
        given = read(RuleSerializer, self.request.data)
        with records.writing():
            rules.filled(rule, given).save()
            steering.publish()
            self.audit(action, rules.in_words(rule))
        return rules.describe([rule])[0]


class RulesView(RuleWriter):
    def get(self, request: Request) -> Response:
        return paged(request, Rule.objects.select_related("item").order_by("-pk"), rules.describe)

    def post(self, request: Request) -> Response:
        return Response(self.save("Added a rule", Rule()), status=201)


class RuleView(RuleWriter):
    def put(self, request: Request, key: int) -> Response:
        return Response(self.save("Edited a rule", rules.get(key)))

    def delete(self, request: Request, key: int) -> Response:
        with records.writing():
            rule = rules.get(key)
            self.audit("Deleted a rule", rules.in_words(rule))
            rule.delete()
            steering.publish()
        return Response(status=204)


class PreviewView(ConsoleView):
    readers = writers = EDITORS

    def post(self, request: Request) -> Response:
        given = read(PreviewSerializer, request.data)
        rule = given["rule"] and rules.filled(Rule(pk=given["replaces"]), given["rule"])
        return Response(rules.preview(user_id=users.resolve(given["user"]), channel=given["channel"], rule=rule))


class InspectorView(ConsoleView):
    def get(self, request: Request) -> Response:
        given = read(InspectionSerializer, request.query_params)
        user_id, item = users.resolve(given["user"]), content.by_id(given["item_id"])
        return Response(inspector.inspect(user_id=user_id, item=item, channel=given["channel"]))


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
