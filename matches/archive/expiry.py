"""Tells the cache what a command has changed, and carries on if Redis is not there to be told."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date

from django.conf import settings

from cachelayer import Unavailable
from matches import fragments, home


class Expiry:
    def __init__(self, feed: str, warn: Callable[[], None]) -> None:
        self._feed, self._warn = feed, warn
        self._warned = False

    def expire_match(self, match_id: str) -> None:
        self._try(lambda: fragments.expire_match(self._feed, match_id))

    def purge_match(self, match_id: str) -> None:
        self._try(lambda: fragments.purge_match(self._feed, match_id))

    def expire_days(self, days: Iterable[date]) -> None:
        self._try(lambda: home.expire_feed(self._feed, sorted(days)))

    def _try(self, action: Callable[[], None]) -> None:
        # Before the first `up` there is nothing to ask, and asking would log an outage.
        if settings.REDIS_SOCKET.exists() or not settings.PRIVATE_REDIS:
            with suppress(Unavailable):
                action()
                return
        if not self._warned:
            self._warned = True
            self._warn()
