from importlib.util import find_spec

from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = []
if find_spec("admin_panel.api.intake") and find_spec("admin_panel.api.intake.urls"):
    urlpatterns.append(path("", include("admin_panel.api.intake.urls")))
