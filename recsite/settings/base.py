"""The home, and what the other settings build on."""

import os

import environ
from django.core.exceptions import ImproperlyConfigured

from .. import home

env = environ.Env()


def number(name: str, default: int, *, least: int = 0) -> int:
    given = env.str(name, "").strip() or str(default)
    if not given.isdecimal() or int(given) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(given)


HOME = home.locate()
home.prepare(HOME)
SECRET_KEY_GIVEN = bool(os.environ.get("RECSITE_SECRET_KEY"))  # django-environ would expand one that starts with $
SECRET_KEY = os.environ["RECSITE_SECRET_KEY"] if SECRET_KEY_GIVEN else home.secret_key(HOME)
if SECRET_KEY_GIVEN and (len(SECRET_KEY) < 50 or len(set(SECRET_KEY)) < 5):
    raise ImproperlyConfigured("RECSITE_SECRET_KEY must be 50 or more random characters: try `openssl rand -hex 32`.")
DEBUG = False

REDIS_URL = env.str("REDIS_URL", "")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "accounts",
    "recommender",
    "admin_panel",
    "recsite",
]
TIME_ZONE = "UTC"
USE_I18N = False
