"""All settings, from the environment. docs/reference/configuration.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from games.runtime.checkpoints import AUTOMATIC_AFTER_PAGES
from mus_site import environment as env
from mus_site.secret_key import stored_secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; in a checkout they are at the top.
ASSET_DIR = PACKAGE_DIR.parent if (PACKAGE_DIR.parent / "manage.py").exists() else PACKAGE_DIR
DATA_DIR = Path(env.text("MUS_DATA_DIR") or platformdirs.user_data_dir("mus")).expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.text("MUS_SECRET_KEY") or stored_secret_key(DATA_DIR)
except OSError as error:
    raise SystemExit(
        f"Cannot use {DATA_DIR} ({error.strerror}). Set MUS_DATA_DIR to a writable folder."
    ) from None
MUS_BACKUP_DIR = Path(env.text("MUS_BACKUP_DIR") or DATA_DIR / "backups").expanduser()

DEBUG = env.switch("MUS_DEBUG")

_public = env.site_address("MUS_PUBLIC_URL")
MUS_PUBLIC_URL = _public.geturl() if _public else ""
MUS_TRUSTED_PROXIES = env.networks("MUS_TRUSTED_PROXIES")
# The loopback names are for health checks. With no public address, a home network may call it anything.
ALLOWED_HOSTS = env.words("MUS_ALLOWED_HOSTS") or (
    [split_domain_port(_public.netloc)[0], "localhost", "127.0.0.1", "[::1]"] if _public else ["*"]
)
if _public and _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    # As text, since Django sends nothing for the number 0, and only max-age=0 makes a browser forget.
    SECURE_HSTS_SECONDS = str(int(timedelta(days=env.number("MUS_HSTS_DAYS", 180)).total_seconds()))
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.switch("MUS_HSTS_SUBDOMAINS")
    SECURE_HSTS_PRELOAD = env.switch("MUS_HSTS_PRELOAD")
    # They ask for those two, which bind other sites under the same name.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

MUS_PACE = env.number("MUS_PACE", 1)
MUS_STAND_IN_WAIT = timedelta(seconds=env.number("MUS_STAND_IN_SECONDS", 45))
MUS_READY_WAIT = timedelta(seconds=env.number("MUS_READY_SECONDS", 12))
MUS_REVIEW_PERCENT = env.number("MUS_REVIEW_PERCENT", 10)

MUS_STUN_URLS = env.words("MUS_STUN_URLS")
MUS_TURN_URLS = env.words("MUS_TURN_URLS")
MUS_TURN_SECRET = env.text("MUS_TURN_SECRET")
MUS_VOICE_RELAY_ONLY = env.switch("MUS_VOICE_RELAY_ONLY")

INSTALLED_APPS = [
    "mus_site",
    "rooms.notifications",
    "rooms.learn",
    "rooms.evenings",
    "rooms.tournaments",
    "rooms.daily",
    "rooms.clubs",
    "rooms",
    "stats",
    "games",
    "games.jobs",
    "accounts",
    "django_htmx",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "mus_site.serving.static_app.UsedFilesConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "mus_site.serving.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "mus_site.operating.operator_cookie.keep_guest",
    "accounts.sessions.SessionMiddleware",
    "accounts.dates.follow_region",
    "mus_site.pages.languages.LanguageMiddleware",
    "mus_site.serving.unreadable.refuse_unreadable",
    "rooms.common.pasted_links.mend_links",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.renew_identity",
    "games.table.decks.name_cards_by_deck",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rooms.common.error_pages.ExplainRefusals",
]

ROOT_URLCONF = "mus_site.urls"
ASGI_APPLICATION = "mus_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.mus",
                "accounts.templatetags.choices",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.context",
                "mus_site.pages.languages.context",
            ],
        },
    }
]

DATABASES = {"default": env.database("DATABASE_URL", DATA_DIR / "mus.sqlite3")}
_options = DATABASES["default"].setdefault("OPTIONS", {})
if "sqlite" in DATABASES["default"]["ENGINE"]:
    _sync = env.choice("MUS_SQLITE_SYNC", ("full", "normal"), "full")
    _options |= {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            f"PRAGMA journal_mode=WAL;PRAGMA synchronous={_sync};PRAGMA fullfsync=ON;"
            f"PRAGMA wal_autocheckpoint={AUTOMATIC_AFTER_PAGES}"
        ),
    }
else:
    _options.setdefault("connect_timeout", 5)
    # The pool's pauses between attempts double, so it must give up and start afresh to see a return soon.
    _options["pool"] = {"min_size": 2, "max_size": 12, "timeout": 10, "reconnect_timeout": 2}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.redis_url("REDIS_URL")
# Redis shares its channels among its numbered databases, so the prefix is what keeps two sites apart.
REDIS_PREFIX = f"mus:{DATABASES['default']['NAME']}:"
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "rooms.realtime.channel_layer.EmbeddedChannelLayer"}}
if REDIS_URL:
    # The core Redis layer drops broadcasts in a burst; the pub/sub one does not.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}], "prefix": REDIS_PREFIX},
    }

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# The cookie is all that identifies a guest. Browsers keep one for at most 400 days; visits renew it.
SESSION_COOKIE_AGE = int(timedelta(days=400).total_seconds())
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = "mus_player"
# A notice then ends with the session of which it was true.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# The largest form is a tournament's pasted list: 20,000 emoji of 12 bytes each, or a preview of 300 lines.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English"), ("eu", "Euskara"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "mus_site.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSET_DIR / "static"]
# No other site uses these files, and the header would be paid for on each of them.
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mus_site.serving.static_files.HashedStorage"},
}

_level = env.choice("MUS_LOG_LEVEL", ("info", "warning", "error"), "info").upper()
_format = "%(asctime)s %(levelname)s %(name)s: %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": _format} if DEBUG else {"()": "mus_site.serving.logs.Discreet", "fmt": _format}
    },
    "filters": {"repeats": {"()": "mus_site.serving.logs.Repeats"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["repeats"],
            "level": _level,
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        **{app: {"level": "INFO"} for app in ("mus_site", "rooms", "stats", "games", "accounts")},
    },
}
