"""Rules, and the two ways to see what they do: the preview and the inspector."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.fields import id_field, read
from recommender.models import Rule
from recommender.services import records
from recommender.services.serving import steering

from ..services import content, inspector, rules, users
from .base import ConsoleView, EditorView, key_field, optional_text, paged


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


class RuleWriter(EditorView):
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


class PreviewView(EditorView):
    def post(self, request: Request) -> Response:
        given = read(PreviewSerializer, request.data)
        rule = given["rule"] and rules.filled(Rule(pk=given["replaces"]), given["rule"])
        return Response(rules.preview(user_id=users.resolve(given["user"]), channel=given["channel"], rule=rule))


class InspectorView(ConsoleView):
    def get(self, request: Request) -> Response:
        given = read(InspectionSerializer, request.query_params)
        user_id, item = users.resolve(given["user"]), content.by_id(given["item_id"])
        return Response(inspector.inspect(user_id=user_id, item=item, channel=given["channel"]))
