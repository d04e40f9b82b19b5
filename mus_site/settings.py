"""All settings, from the environment. docs/configuration.md lists the variables."""

from datetime import timedelta
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF

from mus_site.secret_key import stored_secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; in a checkout they are at the top.
ASSET_DIR = PACKAGE_DIR.parent if (PACKAGE_DIR.parent / "manage.py").exists() else PACKAGE_DIR
DATA_DIR = Path(env.str("MUS_DATA_DIR", "") or platformdirs.user_data_dir("mus")).expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("MUS_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
except OSError as error:
    raise SystemExit(
        f"Cannot use {DATA_DIR} ({error.strerror}). Set MUS_DATA_DIR to a writable folder."
    ) from None

DEBUG = env.bool("MUS_DEBUG", False)
ALLOWED_HOSTS = env.list("MUS_ALLOWED_HOSTS", default=["*"])


def _number(name: str, default: float) -> float:
    text = env.str(name, "").strip().replace(",", ".") or str(default)
    if not text.replace(".", "", 1).isdecimal():
        raise SystemExit(f"{name} must be a number, 0 or more, not {text!r}.")
    return float(text)


MUS_PACE = _number("MUS_PACE", 1)
MUS_STAND_IN_WAIT = timedelta(seconds=_number("MUS_STAND_IN_SECONDS", 45))
MUS_READY_WAIT = timedelta(seconds=_number("MUS_READY_SECONDS", 12))

MUS_STUN_URLS = env.list("MUS_STUN_URLS", default=[])
MUS_TURN_URLS = env.list("MUS_TURN_URLS", default=[])
MUS_TURN_SECRET = env.str("MUS_TURN_SECRET", "")
MUS_VOICE_RELAY_ONLY = env.bool("MUS_VOICE_RELAY_ONLY", False)

INSTALLED_APPS = [
    "mus_site",
    "rooms",
    "stats",
    "games",
    "accounts",
    "daphne",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "mus_site.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "mus_site.languages.remember_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.renew_identity",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "mus_site.urls"
ASGI_APPLICATION = "mus_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "games.templatetags.mus"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "accounts.preferences.context",
                "mus_site.languages.context",
            ],
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "mus.sqlite3"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 12}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = {
    # The core Redis layer drops broadcasts in a burst; the pub/sub one does not.
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "rooms.layers.EmbeddedChannelLayer"}
}

AUTH_USER_MODEL = "accounts.Player"
# The cookie is all that identifies a guest. Browsers keep one for at most 400 days; visits renew it.
SESSION_COOKIE_AGE = int(timedelta(days=400).total_seconds())
SESSION_COOKIE_NAME = "mus_player"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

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
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mus_site.static_files.HashedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "INFO"}, "django.request": {"level": "ERROR"}},
}
