from django.urls import include, path, re_path

from admin_panel.api.pictures import picture

from . import failures, health, metrics, pages

urlpatterns = [
    path("api/v1/", include("recommender.api.urls")),  # first, as lists are in the greatest hurry
    path("healthz", health.ready),
    path("livez", health.alive),
    path("metrics", metrics.MetricsView.as_view()),
    path("api/schema/", pages.Schema.as_view(), name="schema"),
    path("api/docs/", pages.Docs.as_view(url_name="schema")),
    path("api/v1/site/", include("recommender.api.site.urls")),
    path("api/v1/console/", include("admin_panel.api.urls")),
    path("pictures/<slug:name>.webp", picture),
    path("gorse/", include("recommender.api.gorse.urls")),
    re_path(r"^(?!api/|gorse/|pictures/|static/|favicon\.ico$|robots\.txt$)", pages.app, name="page"),
]
handler400, handler403 = failures.bad_request, failures.forbidden
handler404, handler500 = failures.missing, failures.crashed
