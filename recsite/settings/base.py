"""The home, and what the other settings build on."""

import environ

from .. import home

env = environ.Env()

HOME = home.locate()
SECRET_KEY = home.secret_key(HOME)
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
