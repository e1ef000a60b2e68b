"""Time one hit with three tags through each library that has tags, and print microseconds as JSON.

python -m bench.peers.tags REDIS_URL REPEATS

Each library decorates the same function in its own default way, and must show first that a tag
drops the entry. django-cacheops has no free tags, so its three are three querysets.
"""

import asyncio
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import django
import uvloop
from cashews import Cache
from cashews.backends.redis import Redis
from cashews.picklers import PicklerType
from cashews.wrapper.backend_settings import register_backend
from django.conf import settings

from cachelayer import cached, purge_tag

HOUR = 3600
READS = 1000
TAGS = ("league:{league}", "season:{season}", "tables")
TABLE = [{"team": f"Team {rank}", "played": 17, "points": 40 - rank} for rank in range(20)]
loads: list[str] = []


class Library(NamedTuple):
    """Either function may return a coroutine."""

    table: Callable[[str, int], Any]
    drop_a_tag: Callable[[], Any]


def _table(league: str, season: int) -> list[dict[str, Any]]:
    loads.append(league)
    return TABLE


def _cachelayer() -> Library:
    table = cached("table:{league}:{season}", fresh_for=HOUR, tags=TAGS)(_table)
    return Library(table, lambda: purge_tag("season:2025"))


def _cacheops() -> Library:
    from cacheops import cached_as, invalidate_obj
    from django.contrib.auth.models import Group

    table = cached_as(*(Group.objects.filter(pk=pk) for pk in (1, 2, 3)), timeout=HOUR)(_table)
    return Library(table, lambda: invalidate_obj(Group(pk=2)))


def _cashews(url: str) -> Library:
    register_backend("unix", Redis, pass_uri=True, pickler=PicklerType.DEFAULT)
    cache = Cache()
    cache.setup(url, suppress=False)

    async def table(league: str, season: int) -> list[dict[str, Any]]:
        return _table(league, season)

    decorated = cache(ttl=HOUR, key="cashews:{league}:{season}", tags=TAGS)(table)
    return Library(decorated, lambda: cache.delete_tags("season:2025"))


async def _time(library: Library, reads: int) -> float:
    started = time.perf_counter()
    for _ in range(reads):
        value = library.table("nfl", 2025)
        if asyncio.iscoroutine(value):
            value = await value
    seconds = time.perf_counter() - started
    if value != TABLE:
        raise SystemExit(f"{library.table} gave another table")
    return 1e6 * seconds / reads


async def _compare(url: str, repeats: int) -> dict[str, float]:
    libraries = {
        "cachelayer": _cachelayer(),
        "django-cacheops": _cacheops(),
        "cashews": _cashews(url),
    }
    for library in libraries.values():
        await _time(library, 2)
        if asyncio.iscoroutine(dropping := library.drop_a_tag()):
            await dropping
        await _time(library, 2)
    rounds = [
        {n: await _time(each, READS) for n, each in libraries.items()} for _ in range(repeats)
    ]
    if len(loads) != 2 * len(libraries):
        raise SystemExit("Each library should have loaded once at first, and once for its tag")
    return {name: statistics.median(times[name] for times in rounds) for name in libraries}


if __name__ == "__main__":
    settings.configure(
        INSTALLED_APPS=["django.contrib.contenttypes", "django.contrib.auth", "cacheops"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        CACHELAYER={"URL": sys.argv[1]},
        CACHEOPS_REDIS=sys.argv[1],
        CACHEOPS={"auth.*": {"timeout": HOUR}},
    )
    django.setup()
    print(json.dumps(uvloop.run(_compare(sys.argv[1], int(sys.argv[2])))))
