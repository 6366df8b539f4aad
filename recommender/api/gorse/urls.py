from django.urls import include, path, re_path

from . import lists, records

# Gorse's clients put ids into the path unescaped. Where nothing else fits, an id may therefore hold slashes.
_ROUTES = {
    "health/(?:live|ready)": lists.Health.as_view(),
    "user": records.Insert.as_view(table="users"),
    "users": records.Many.as_view(table="users"),
    "user/(?P<user_id>.+)/feedback(?:/(?P<feedback_type>[^/]+))?": records.FeedbackOfOne.as_view(),
    "user/(?P<key>.+)": records.One.as_view(table="users"),
    "item": records.Insert.as_view(table="items"),
    "items": records.Many.as_view(table="items"),
    "item/(?P<item_id>.+)/feedback(?:/(?P<feedback_type>[^/]+))?": records.FeedbackOfOne.as_view(),
    "item/(?P<item_id>.+)/neighbors(?:/(?P<category>[^/]+))?": lists.Neighbours.as_view(),
    "item/(?P<key>.+)/category/(?P<category>[^/]+)": records.Category.as_view(),
    "item/(?P<key>.+)": records.One.as_view(table="items"),
    "feedback": records.Feedback.as_view(),
    "feedback/(?P<feedback_type>[^/]+)": records.FeedbackOfType.as_view(),
    "feedback/(?:(?P<feedback_type>[^/]+)/)?(?P<user_id>[^/]+)/(?P<item_id>[^/]+)": records.FeedbackOfPair.as_view(),
    "recommend/(?P<user_id>[^/]+)(?:/(?P<category>[^/]+))?": lists.Recommend.as_view(),
    "session/recommend(?:/(?P<category>[^/]+))?": lists.Session.as_view(),
    "popular(?:/(?P<category>[^/]+))?": lists.Popular.as_view(),
    "latest(?:/(?P<category>[^/]+))?": lists.Latest.as_view(),
}

urlpatterns = [path("api/", include([re_path(f"^{route}/?$", view) for route, view in _ROUTES.items()]))]
