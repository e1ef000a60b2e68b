"""Every setting, with defaults that work on one machine. docs/settings.md describes them."""

from pathlib import Path

import environ

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("SCORECAST_DATA_DIR", str(BASE_DIR / ".data")))
DATA_DIR.mkdir(parents=True, exist_ok=True)
RELEASE = "dev"
SITE_URL = env.str("SCORECAST_SITE_URL", "")
SECRET_KEY = env.str("SECRET_KEY", "to-be-generated")
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "cachelayer",
    "matches",
    "scorecast",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "scorecast.urls"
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
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
DATABASES = {"default": env.db("DATABASE_URL", f"sqlite:///{DATA_DIR / 'db.sqlite3'}")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = env.str("SCORECAST_TIME_ZONE", "America/New_York")
USE_TZ = True
USE_I18N = False

REDIS_SOCKET = DATA_DIR / "redis.sock"
REDIS_URL = env.str("REDIS_URL", f"unix://{REDIS_SOCKET}")
CACHES = {
    "default": {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "scorecast",
        "OPTIONS": {
            "SOCKET_TIMEOUT": 0.5,
            "SOCKET_CONNECT_TIMEOUT": 0.5,
            "CONNECTION_POOL_KWARGS": {"max_connections": 500},
        },
    }
}
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", f"redis+socket://{REDIS_SOCKET}?virtual_host=1")
CELERY_TASK_DEFAULT_QUEUE = "live"
CELERY_TASK_IGNORE_RESULT = True

CACHELAYER: dict[str, float] = {}
# Overrides of matches.lifetimes.Lifetimes, in seconds.
LIFETIMES: dict[str, float] = {}
EDGE = env.bool("SCORECAST_EDGE", True)

PROVIDERS = {
    "demo": "matches.providers.demo.Demo",
    "espn": "matches.providers.espn.Espn",
    "football-data": "matches.providers.football_data.FootballData",
    "archive": "matches.archive.provider.Archive",
}


def _options(provider: str) -> dict[str, str]:
    prefix = f"SCORECAST_{provider.upper().replace('-', '_')}_"
    return {k.removeprefix(prefix): v for k, v in env.ENVIRON.items() if k.startswith(prefix)}


PROVIDER_OPTIONS = {name: _options(name) for name in PROVIDERS}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
