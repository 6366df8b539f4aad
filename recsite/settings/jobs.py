"""Background jobs, and where they keep models."""

from .base import HOME, REDIS_URL

MODEL_FOLDER = HOME / "models"

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_TASKS_PER_CHILD = 1  # training's memory goes back to the system
