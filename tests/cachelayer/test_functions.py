"""What can be decorated, and with which arguments it can be called."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from cachelayer import cached
from tests.support.waiting import settle


@cached("taken:{city}", fresh_for=5)
def forecast(city):
    return city


def climate(town):
    return town


@pytest.mark.parametrize(
    ("key", "function", "reason"),
    [
        ("score", lambda match: 1, "name exactly"),
        ("score:{match}:{other}", lambda match: 1, "name exactly"),
        ("{match}", lambda match: 1, "a name first"),
        ("pair:{a}-{b}", lambda a, b: 1, "a colon before each"),
        ("taken:{town}", climate, "cannot share the key"),
        (None, lambda *matches: 1, "named parameters"),
    ],
)
def test_what_could_give_a_wrong_answer_is_refused_at_once(key, function, reason):
    with pytest.raises(TypeError, match=reason):
        cached(key, fresh_for=5)(function)


def test_different_arguments_never_share_a_key(redis):
    pair = cached("pair:{a}:{b}", fresh_for=5)(lambda a, b: [a, b])
    cases = [("a:b", "c"), ("a", "b:c"), ("a%3Ab", "c"), (1, None), ("1", None), ("=1", "null")]
    cases += [("a b\n", "{a}"), ("x" * 999, "1"), ("x" * 999, "2"), (True, None)]
    keys = {pair.at(*case).key for case in cases}
    assert len(keys) == len(cases)
    assert all(len(key) <= 200 and key.split() == [key] for key in keys)


def test_a_refresh_gets_the_arguments_that_the_first_load_got(redis, clock):
    seen = []

    @cached(fresh_for=5)
    def fixtures(day: date, at: datetime, rate: float, *, ids: tuple[int, ...] = (1, 2)) -> int:
        seen.append(repr((day, at, rate, ids)))
        return len(seen)

    noon = datetime(2026, 1, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))
    fixtures(noon.date(), noon, 7)
    clock.advance(5)
    fixtures(day=noon.date(), at=noon, rate=7.0, ids=[1, 2])
    settle()
    assert seen == [seen[0]] * 2


def test_an_argument_that_a_refresh_would_get_wrong_is_refused(redis):
    @cached(fresh_for=5)
    def result(match: int, day=None) -> int:
        return match

    with pytest.raises(TypeError, match="with this match: Expected `int`, got `str`"):
        result("7")
    with pytest.raises(TypeError, match="needs an annotation on day to take a date"):
        result(7, date(2026, 1, 2))


def test_a_renamed_function_refreshes_the_entries_of_its_old_name(score, clock):
    score()
    renamed = cached("score:{match}", fresh_for=5)(lambda match="final": "renamed")
    clock.advance(5)
    assert renamed() == "first"
    settle()
    assert renamed() == "renamed"


def test_the_dummy_cache_switches_caching_off(score, upstream, redis, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    score.expire()
    score.purge()
    assert [score(), score(), score.refresh(), upstream.calls] == [*["first"] * 3, 3]
    assert not redis.keys("*:entry:*")
