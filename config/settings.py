"""Settings come from the environment. With none, everything lives in one folder and listens on loopback."""

import json
import secrets
from collections.abc import Container
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.translation import gettext_lazy
from filelock import FileLock
from platformdirs import user_data_path

from config.last_address import last_address
from config.processes import LOG_CONFIG

django_stubs_ext.monkeypatch()
env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
HOME = Path(env.str("RATIFACT_HOME", "") or user_data_path("ratifact")).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret_key() -> str:
    path = HOME / "secret_key"
    with FileLock(HOME / "secret_key.lock"):
        if not (path.exists() and path.read_text()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def _url(name: str, example: str, schemes: Container[str]) -> str:
    """The refusal does not repeat the value, which may hold a password."""
    url: str = env.str(name, "")
    if url and url.partition("://")[0] not in schemes:
        raise SystemExit(f"{name} must be a whole address, such as {example}.")
    return url


SECRET_KEY = env.str("RATIFACT_SECRET_KEY", "") or _stored_secret_key()
DEBUG = False

# Where people reach the server: links in emails and on the command line start with it.
SITE_URL = (env.str("RATIFACT_URL", "") or last_address(HOME)).rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname:
    raise SystemExit("RATIFACT_URL must be a whole address, such as https://ratifact.example.com.")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", _site.hostname]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.scheme == "https"
SECURE_SSL_HOST = _site.netloc
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind hosts that are not Ratifact's. Their owner can add both at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
try:
    TRUSTED_PROXIES = [str(ip_network(one.strip())) for one in env.list("RATIFACT_TRUSTED_PROXIES", default=[])]
except ValueError as error:
    raise SystemExit(f"RATIFACT_TRUSTED_PROXIES takes addresses and networks, apart by commas: {error}.") from None
MONITOR_TOKEN = env.str("RATIFACT_MONITOR_TOKEN", "")

INSTALLED_APPS = [
    "config",
    "review",
    "governance",
    "graph",
    "ledger",
    "unfold.apps.BasicAppConfig",
    "unfold.contrib.simple_history",
    "review.admin.apps.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    "simple_history",
]
PAGE_MIDDLEWARE = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
MIDDLEWARE = [
    "config.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.crowding.share_threads",
    *PAGE_MIDDLEWARE,
    "config.outages.OutageMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
# Static files are served straight from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# A change that has waited this long for another is refused.
LOCK_SECONDS = 60
database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "ratifact.sqlite3")}
if _url("DATABASE_URL", "postgres://user:password@host/name", ("postgres", "postgresql", "sqlite")):
    database = env.db_url("DATABASE_URL")
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
        # FULL syncs the log at each commit: an acknowledged write survives a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000;"
        " PRAGMA wal_autocheckpoint=8000; PRAGMA secure_delete=ON",
    }
else:
    given = {"connect_timeout": 10, "options": ""} | database.get("OPTIONS", {})
    database["OPTIONS"] = given | {"options": f"-c lock_timeout={LOCK_SECONDS}s {given['options']}"}
DATABASES = {"default": {**database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "graph.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "/"
UNFOLD = {
    "SITE_TITLE": gettext_lazy("Ratifact admin"),
    "SITE_HEADER": "Ratifact",
    "SHOW_LANGUAGES": True,
    "SITE_SYMBOL": "verified",
    "COLORS": {"primary": {"400": "#a0a3ff", "500": "#7c7ff0", "600": "#4a4dd3", "700": "#3c3fb4"}},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [BASE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

USE_TZ = True
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024

_mail = _url("EMAIL_URL", "smtp+tls://user:password@host:587", env.EMAIL_SCHEMES)
globals().update(env.email_url_config(_mail or "consolemail://"))
DEFAULT_FROM_EMAIL = env.str("RATIFACT_FROM_EMAIL", "") or "ratifact@localhost"
EMAIL_TIMEOUT = 10

# A model is called only when RATIFACT_MODEL names it.
MODEL = env.str("RATIFACT_MODEL", "").strip()
MODEL_URL = env.str("OPENAI_BASE_URL", "").strip() or "https://api.openai.com/v1"
MODEL_KEY = env.str("OPENAI_API_KEY", "").strip()
MODEL_TIMEOUT = float(env.str("RATIFACT_MODEL_TIMEOUT", "") or 120)

# Imported only when there is work to ring for.
TASK_QUEUE = "config.celery.app"
_redis = _url("REDIS_URL", "redis://127.0.0.1:6379/0", ("redis", "rediss", "redis+socket"))
CELERY_BROKER_URL = _redis or "filesystem://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 5}
if CELERY_BROKER_URL.startswith("filesystem:"):
    CELERY_BROKER_TRANSPORT = "config.broker:Transport"
    (HOME / "broker").mkdir(exist_ok=True)
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(HOME / "broker"),
        "data_folder_out": str(HOME / "broker"),
        "control_folder": str(HOME / "broker" / "control"),
        "polling_interval": 0.1,
    }

# A file, because the web server's own process reads it too.
LOGGING = json.loads(LOG_CONFIG.read_text())
# Never for libraries, which would then log what they send.
if env.bool("RATIFACT_LOG_INFO", False):
    LOGGING["loggers"] |= {name: {"level": "INFO"} for name in ("config", "governance")}
