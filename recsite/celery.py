import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "recsite.settings")

app = Celery("recsite", include=["recommender.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
