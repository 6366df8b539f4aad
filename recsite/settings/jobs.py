"""Background jobs, and where they keep models."""

import re
from pathlib import Path
from typing import Any

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from .base import HOME, REDIS_URL, env

# The models themselves or, with a bucket, this host's copies of them.
MODEL_FOLDER = Path(env.str("RECSITE_MODEL_FOLDER", "") or HOME / "models").expanduser().absolute()


def _model_storage(address: str) -> dict[str, Any]:
    if not address:
        return {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": {"location": MODEL_FOLDER}}
    parts = re.fullmatch(r"s3://([\w.-]+)(/.*)?", address)
    if parts is None:
        raise ImproperlyConfigured("RECSITE_MODEL_BUCKET must be like s3://bucket or s3://bucket/prefix.")
    from botocore.config import Config

    options = {
        "bucket_name": parts[1],
        "location": (parts[2] or "").strip("/"),
        "max_memory_size": 2**24,  # of a download; without it, a whole file is held in memory
        "client_config": Config(connect_timeout=5, read_timeout=30, retries={"mode": "standard"}),
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


STORAGES = global_settings.STORAGES | {"models": _model_storage(env.str("RECSITE_MODEL_BUCKET", ""))}

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # wait for Redis however long it is away
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 30}
CELERY_RESULT_BACKEND = REDIS_URL or None  # it only counts a wave's finished stages: their results go to the storage
CELERY_RESULT_EXPIRES = 24 * 3600
CELERY_WORKER_DISABLE_PREFETCH = True  # a busy worker holds back no stage that another could start
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 2**19  # KiB. After a large stage, its memory goes back to the system.
CELERY_BEAT_SCHEDULER = "celery.beat.Scheduler"  # the default keeps a pickle, and all that matters is in the database
CELERY_BEAT_SCHEDULE = {"tick": {"task": "recommender.tasks.tick", "schedule": 10, "options": {"expires": 10}}}
