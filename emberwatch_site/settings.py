"""Django's settings. All have working defaults; docs/hosting.md lists the environment variables that change them."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from emberwatch_site.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()


def _whole_number(name: str, default: int = 0) -> int:
    text = os.environ.get(name, str(default))
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number.")
    return int(text)


def _service(name: str, read: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    """Read a variable that holds a service's URL. No error repeats it, since it holds a password."""
    url = env.str(name)
    with suppress(ValueError):
        # A / in a password ends the host early, and leaves the @ in the path.
        if "@" not in urlsplit(url).path or url.startswith(("sqlite:", "filemail:")):
            return read(url)
    raise ImproperlyConfigured(f"{name} cannot be read. In its password, write / as %2F, # as %23 and ? as %3F.")


# A checkout has templates/ and static/ at its root; the wheel has them inside this package.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = data_folder()

# django-environ takes $NAME for another variable. If there is none, the key just starts with a $.
_literal_key = os.environ.get("EMBERWATCH_SECRET_KEY", "")
SECRET_KEY = env.str("EMBERWATCH_SECRET_KEY", "") or _literal_key or secret_key(DATA_DIR)
if SECRET_KEY.startswith("$") and (DATA_DIR / "secret-key").exists():
    # Version 0.1 signed with the folder's key in place of such a one, and a guest cannot sign in again.
    SECRET_KEY_FALLBACKS = [secret_key(DATA_DIR)]
DEBUG = env.bool("EMBERWATCH_DEBUG", False)

INSTALLED_APPS = [
    "emberwatch_site",
    "accounts",
    "campaigns",
    "ledger",
    "compendium",
    "characters",
    "dice",
    "spells",
    "encounters",
    "sheets",
    "party",
    "emberfall",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "common.compression.CompressPagesMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "emberwatch_site.guard.GuardMiddleware",
    # Before the CSRF check, so that an expired sign-in is reported as that.
    "accounts.middleware.SignInRequiredMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "common.events.ActingTabMiddleware",
    "common.time_zones.TimeZoneMiddleware",
    "common.page_middleware.PageMiddleware",
    "accounts.repeats.OncePerFormMiddleware",
    "axes.middleware.AxesMiddleware",
]
CSRF_FAILURE_VIEW = "common.error_pages.csrf_failure"

ROOT_URLCONF = "emberwatch_site.urls"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "environment": "emberwatch_site.jinja.SiteEnvironment",
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # Only for the templates that libraries bring: Django's form widgets and the API's documentation.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

USE_I18N = False
TIME_ZONE = env.str("EMBERWATCH_TIME_ZONE", "UTC")

# Database

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    _database = _service("DATABASE_URL", env.db_url_config)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "emberwatch.sqlite3"}
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    # Writers queue for the lock as a transaction starts, and so never fail halfway through one.
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
elif _database.get("ENGINE") != "django.db.backends.postgresql":
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DAILY_BACKUPS = _whole_number("EMBERWATCH_DAILY_BACKUPS", 7)

# Files

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("fonts", str(files("fontpkg_cinzel") / "files"))]
# `emberwatch serve` collects hashed, compressed copies and names their folder here. Otherwise the sources are served.
STATIC_ROOT = None if DEBUG else env.str("EMBERWATCH_STATIC_ROOT", None)
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not STATIC_ROOT
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"
        if STATIC_ROOT
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

# Limits. common/limits.py has their names and defaults.

LIMITS: dict[str, int] = {
    name.removeprefix("EMBERWATCH_LIMIT_").lower(): _whole_number(name)
    for name in os.environ
    if name.startswith("EMBERWATCH_LIMIT_")
}
# The largest thing that any route takes is a file; one more megabyte is room for a form around it.
_largest_file = max(20, *(LIMITS.get(name, 0) for name in ("character_file", "talents_file", "pack", "portrait")))
DATA_UPLOAD_MAX_MEMORY_SIZE = (_largest_file + 1) * 1024 * 1024
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "accounts.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
SIGN_UP = env.str("EMBERWATCH_SIGN_UP", "") or "open"
if SIGN_UP not in ("open", "invite", "closed"):
    raise ImproperlyConfigured("EMBERWATCH_SIGN_UP must be open, invite or closed.")
# Under "invite", this says whether the address that someone is heading for lets them sign up.
INVITATION_CHECK = "emberwatch_site.invitations.holds_invitation"
GUEST_DAYS = _whole_number("EMBERWATCH_GUEST_DAYS", 30)
# A guest's cookie is the only key to their characters, and some tables meet once a month.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())
SESSION_ENGINE = "accounts.sessions"

# A whole table shares one address, so a lock-out is of one name at that address, and it ends.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = _whole_number("EMBERWATCH_SIGN_IN_ATTEMPTS", 10)
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "accounts.views.entry.locked_out"

# Security. With no public address, the site answers over plain HTTP to any name that it has on a local network.

PUBLIC_URL = env.str("EMBERWATCH_PUBLIC_URL", "").rstrip("/")
# The address that `emberwatch serve` listens on.
LISTENING_ON = env.str("EMBERWATCH_LISTENING_ON", "127.0.0.1")
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme != "https" or not _public.hostname or _public.path:
        raise ImproperlyConfigured("EMBERWATCH_PUBLIC_URL must look like https://ember.example.org.")
    ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Other services

DISCORD_API = "https://discord.com/api/v10"

EMAIL_URL = env.str("EMBERWATCH_EMAIL_URL", "")
if EMAIL_URL:
    if not PUBLIC_URL:
        raise ImproperlyConfigured("EMBERWATCH_EMAIL_URL needs EMBERWATCH_PUBLIC_URL, for the links in its mails.")
    _mail = _service("EMBERWATCH_EMAIL_URL", env.email_url_config)
    if _mail["EMAIL_PORT"] == 465:  # TLS starts before the greeting there, so any other scheme would hang.
        _mail |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    vars().update(_mail)
    DEFAULT_FROM_EMAIL = env.str("EMBERWATCH_EMAIL_FROM", f"emberwatch@{_public.hostname}")
    EMAIL_TIMEOUT = 10

# With DEBUG off, Django would otherwise only mail its errors.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "axes": {"level": "ERROR"}, "django": {"handlers": []}},
}
