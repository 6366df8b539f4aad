from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from admin_panel.api.content import picture

from . import health, pages

urlpatterns = [
    path("healthz", health.ready),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    path("api/v1/", include("recommender.api.urls")),
    path("api/v1/site/", include("recommender.api.site.urls")),
    path("api/v1/console/", include("admin_panel.api.urls")),
    path("pictures/<slug:name>.webp", picture),
    path("gorse/", include("recommender.api.gorse.urls")),
    re_path(r"^(?!api/|gorse/|pictures/|static/|favicon\.ico$|robots\.txt$)", pages.app),
]
handler404 = pages.missing
