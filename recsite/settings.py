"""Settings. All that an operator may change comes from the environment; docs/operations.md lists it."""

import re
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from . import home

env = environ.Env()

HOME = home.locate()
SECRET_KEY = home.secret_key(HOME)
DEBUG = False

# The address at which people reach the site. Links that we print or send are built on it, never on a Host header.
SITE_URL = env.str("RECSITE_URL", "").rstrip("/")
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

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
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "recsite.urls"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "accounts.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_COOKIE_AGE = 365 * 24 * 3600  # the cookie is all that ties a visitor to their history

# Wrong passwords are counted for a name and an address together: see accounts/guesses.py.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.guesses.counted_name"
AXES_CLIENT_IP_CALLABLE = "accounts.guesses.counted_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
SILENCED_SYSTEM_CHECKS = ["axes.W002"]  # its middleware only words the refusal, which the API does itself

SENDS_MAIL = bool(env.str("RECSITE_SMTP_URL", ""))
if SENDS_MAIL:
    if not SITE_URL:
        raise ImproperlyConfigured("RECSITE_SMTP_URL needs RECSITE_URL, the address that mailed links lead to.")
    vars().update(env.email_url("RECSITE_SMTP_URL"))
DEFAULT_FROM_EMAIL = env.str("RECSITE_MAIL_FROM", f"recsite@{urlsplit(SITE_URL).hostname}")
EMAIL_TIMEOUT = 30

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "recsite.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536; PRAGMA journal_size_limit=67108864",
    },
    "TEST": {"NAME": HOME / "test.sqlite3"},
}
_database: dict[str, Any] = env.db_url("DATABASE_URL") if env.str("DATABASE_URL", "") else _sqlite
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MODEL_FOLDER = HOME / "models"
TRAIN_EVERY_HOURS = env.float("RECSITE_TRAIN_EVERY_HOURS", 6.0)

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_TASKS_PER_CHILD = 1  # training's memory goes back to the system

CURRENCY = env.str("RECSITE_CURRENCY", "").upper()
if not re.fullmatch("([A-Z]{3})?", CURRENCY):
    raise ImproperlyConfigured("RECSITE_CURRENCY must be a code of three letters, such as EUR.")

# Other sites' pages call with a public key. Cookies are never allowed, so the site and the console stay closed to them.
CORS_ALLOWED_ORIGINS = [origin.strip().rstrip("/") for origin in env.list("RECSITE_CORS_ORIGINS", default=[])]
CORS_URLS_REGEX = r"^/api/v1/(recommendations|similar|search|rank|events|visitors)/$"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "x-visitor"]
CORS_EXPOSE_HEADERS = ["retry-after"]
if not all(re.fullmatch(r"[a-z][a-z0-9+.-]*://[^/\s*]+", origin) for origin in CORS_ALLOWED_ORIGINS):
    raise ImproperlyConfigured("RECSITE_CORS_ORIGINS must list origins, such as https://shop.example.com.")

try:
    FEED_EVERY = timedelta(minutes=max(env.float("RECSITE_FEED_MINUTES", 30.0), 1))
    FEED_NETWORKS = [ip_network(one.strip(), strict=False) for one in env.list("RECSITE_FEED_NETWORKS", default=[])]
except (ValueError, OverflowError) as error:
    raise ImproperlyConfigured(f"RECSITE_FEED_MINUTES or RECSITE_FEED_NETWORKS will not do: {error}") from error

GORSE_CHANNEL = env.str("RECSITE_GORSE_CHANNEL", "") or "shopping"
_gorse_kinds = env.str("RECSITE_GORSE_KINDS", "").lower().replace(" ", "")
if not re.fullmatch("([^=,]+=(view|favorite|cart|purchase|rating|dislike)(,|$))*", _gorse_kinds):
    raise ImproperlyConfigured("RECSITE_GORSE_KINDS must give feedback types a kind, as clap=favorite,skip=dislike.")
GORSE_KINDS = dict(re.findall("([^=,]+)=([a-z]+)", _gorse_kinds))

FRONTEND = Path(__file__).parent / "frontend"
STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND] if FRONTEND.is_dir() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # the build names each of these after its content

DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.access.KeyAuthentication", "accounts.access.CookieAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.access.Nobody"],
    "DEFAULT_PARSER_CLASSES": ["recommender.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "recommender.api.errors.respond",
    "NUM_PROXIES": env.int("RECSITE_PROXIES", 0),
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Recsite API",
    "VERSION": "1",
    "DESCRIPTION": "Send items, users, follows and events; get personal lists that say why.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
