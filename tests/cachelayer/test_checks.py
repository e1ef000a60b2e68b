"""A wrong set-up is named at start-up."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from cachelayer.checks import check_set_up
from cachelayer.conf import options

REDIS = {
    "BACKEND": "django.core.cache.backends.redis.RedisCache",
    "LOCATION": "redis://127.0.0.1:9",
}
QUICK = {"socket_timeout": 0.5}
LOCAL = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}


@pytest.mark.parametrize(
    ("cache", "own", "expected"),
    [
        (REDIS | {"OPTIONS": QUICK}, {}, []),
        ({"BACKEND": "django.core.cache.backends.dummy.DummyCache"}, {}, []),
        (LOCAL, {"URL": "memory://"}, []),
        (LOCAL, {"URL": "redis://127.0.0.1:9"}, []),
        (LOCAL, {"CACHE": "other"}, ["E001"]),
        (LOCAL, {"URL": "127.0.0.1:9"}, ["E003"]),
        (REDIS | {"OPTIONS": QUICK | {"decode_responses": True}}, {}, ["E004"]),
        (LOCAL, {}, ["W001"]),
        (REDIS, {}, ["W002"]),
    ],
)
def test_system_checks(settings, cache, own, expected):
    settings.CACHES, settings.CACHELAYER = {"default": cache}, own
    assert [each.id.removeprefix("cachelayer.") for each in check_set_up()] == expected


def test_memory_without_its_extra(settings, monkeypatch):
    settings.CACHELAYER = {"URL": "memory://"}
    monkeypatch.setattr("cachelayer.checks.find_spec", lambda name: None)
    assert [each.id for each in check_set_up()] == ["cachelayer.E002"]


@pytest.mark.parametrize("given", [{"LEESE": 1}, {"LEASE": "10"}, {"LEASE": -1}, {"URL": None}])
def test_a_bad_setting_is_named(settings, given):
    settings.CACHELAYER = given
    with pytest.raises(ImproperlyConfigured, match=next(iter(given))):
        options()
