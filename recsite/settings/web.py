"""The site and the API: addresses, sign-in, mail and limits."""

import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from .base import env, number

# The address at which people reach the site. Links that we print or send are built on it, never on a Host header.
SITE_URL = env.str("RECSITE_URL", "").rstrip("/")
if not re.fullmatch(r"(https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?)?", SITE_URL):
    raise ImproperlyConfigured("RECSITE_URL must be an address with no path, such as https://recs.example.com.")
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "recsite.failures.forbidden"

BEHIND_TLS = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https://")
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^(healthz|livez|metrics)$"]
    # Browsers' preload lists, which are hard to leave, take only a year or more. That step is the operator's.
    SECURE_HSTS_SECONDS = number("RECSITE_HSTS_DAYS", 180) * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

MIDDLEWARE = [
    "recsite.middleware.Envelope",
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
AXES_CLIENT_IP_CALLABLE = "accounts.addresses.counted_address"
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

FRONTEND = Path(__file__).parents[1] / "frontend"
STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND] if FRONTEND.is_dir() else []
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # the build names each of these after its content

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.access.KeyAuthentication", "accounts.access.CookieAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.access.Nobody"],
    "DEFAULT_PARSER_CLASSES": ["recommender.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "recommender.api.errors.respond",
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
