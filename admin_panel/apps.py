from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AdminPanelConfig(AppConfig):
    name = "admin_panel"

    def ready(self) -> None:
        from .models import triggers

        post_migrate.connect(triggers.install, sender=self)
