"""Announces what a command has changed, and carries on if Redis is not there to be told."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date

from cachelayer import Unavailable
from matches import private_redis
from matches.providers.signals import changed

NO_REDIS = (
    "Warning: Redis is not running, so no cached page was expired. If the site has shown this "
    "match before, refresh it in the admin once the site is up."
)


class Expiry:
    def __init__(self, feed: str, warn: Callable[[], None]) -> None:
        self._feed, self._warn = feed, warn
        self._warned = False

    def expire_match(self, match_id: str) -> None:
        self._send(match_ids=[match_id])

    def purge_match(self, match_id: str) -> None:
        self._send(match_ids=[match_id], purge=True)

    def expire_days(self, days: Collection[date]) -> None:
        self._send(days=days)

    def _send(self, **change: object) -> None:
        if not private_redis.is_absent():
            with suppress(Unavailable):
                changed.send(Expiry, feed=self._feed, **change)
                return
        if not self._warned:
            self._warned = True
            self._warn()
