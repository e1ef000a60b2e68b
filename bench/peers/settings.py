"""The Django peers' settings: what `startproject` writes, with DRF for JSON and django-redis."""

import os

SECRET_KEY = "for benchmarks on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "bench.peers.drf"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
CACHES = {"default": {"BACKEND": "django_redis.cache.RedisCache", "LOCATION": os.environ["REDIS"]}}
# With redis-py's own limits, a consumer fails when the pool is full or a blocking read is idle.
_HOST = {"address": os.environ["REDIS"], "socket_timeout": None, "max_connections": 10_000}
CHANNEL_LAYERS = {"default": {"BACKEND": os.getenv("LAYER"), "CONFIG": {"hosts": [_HOST]}}}
