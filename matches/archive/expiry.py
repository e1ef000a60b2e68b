"""Tells the cache what a command has changed, and carries on if Redis is not there to be told."""

from collections.abc import Callable, Iterable
from datetime import date

from cachelayer import Unavailable
from matches import fragments, home


class Expiry:
    def __init__(self, feed: str, warn: Callable[[], None]) -> None:
        self._feed, self._warn = feed, warn
        self._reachable = True

    def expire_match(self, match_id: str) -> None:
        self._try(lambda: fragments.expire_match(self._feed, match_id))

    def purge_match(self, match_id: str) -> None:
        self._try(lambda: fragments.purge_match(self._feed, match_id))

    def expire_days(self, days: Iterable[date]) -> None:
        self._try(lambda: home.expire_feed(self._feed, sorted(days)))

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Unavailable:
            if self._reachable:
                self._reachable = False
                self._warn()
