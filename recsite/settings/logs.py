"""What goes to standard error: text on a terminal, and otherwise a JSON object a line."""

import sys

from django.core.exceptions import ImproperlyConfigured

from ..logs import has_traceback
from .base import env

_format = env.str("RECSITE_LOG_FORMAT", "").lower() or ("text" if sys.stderr.isatty() else "json")
_level = env.str("RECSITE_LOG_LEVEL", "").upper() or "WARNING"
if _format not in ("text", "json"):
    raise ImproperlyConfigured("RECSITE_LOG_FORMAT must be text or json.")
if _level not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("RECSITE_LOG_LEVEL must be info, warning or error.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"text": {"()": "recsite.logs.Text"}, "json": {"()": "recsite.logs.Json"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django.request": {"level": "ERROR", "filters": [has_traceback]},  # recsite.request has a line for the rest
        "django.security.csrf": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
