"""Reading a match: one round trip when it is cached, and the fewest calls when it is not."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cachelayer import NotFound, Reading, Unavailable, peek
from matches.data import Slow, Static, Volatile
from matches.lifetimes import LIFETIMES
from matches.models import League

from .boards import Board
from .progress import is_behind
from .slots import refs
from .sources import board, summary

LISTING_AGE = 600  # how old a scoreboard may be, and still say that an id is not on it
QUICK = 1.0  # seconds; a failure that takes longer is not followed by a second call


@dataclass(frozen=True, slots=True)
class Fragments:
    static: Reading[Static]
    slow: Reading[Slow] | None
    volatile: Reading[Volatile]

    @property
    def readings(self) -> list[Reading[Any]]:
        return [reading for reading in (self.static, self.slow, self.volatile) if reading]

    @property
    def versions(self) -> dict[str, int]:
        return {
            "static": self.static.version,
            "slow": self.slow.version if self.slow else 0,
            "volatile": self.volatile.version,
        }

    @property
    def delayed(self) -> bool:
        return self.volatile.value.status == "live" and self.volatile.age > LIFETIMES.delayed


def read_match(league: League, match_id: str, *, scorecard: bool = True) -> Fragments:
    """Raise `NotFound`, or `Unavailable` if there is no score to show. A scorecard may be missing.

    Without `scorecard`, none is fetched for a match that nobody has opened.
    """
    if not league.backend.match_id.fullmatch(match_id):
        raise NotFound("There is no such match.")
    feed = league.feed
    place = refs(feed, match_id)
    static, slow, volatile = peek(*place)
    if not (static and volatile):
        _find(league, match_id)
        static, slow, volatile = peek(*place)
    if not slow and (scorecard or league.backend.scores_from_summary(league.source)):
        with suppress(NotFound, Unavailable):
            loaded = summary.at(feed, match_id).load_unless_broken()
            if not place.slow.stored():
                loaded.reload(early=True)
            static, slow, volatile = peek(*place)
    if not (static and volatile):
        raise Unavailable("The match was removed while it was being read", retry_after=1)
    if slow and _must_catch_up(slow, static.value, volatile.value):
        slow.revalidate(early=True)
    return Fragments(static, slow, volatile)


def _must_catch_up(slow: Reading[Slow], static: Static, volatile: Volatile) -> bool:
    return slow.age >= LIFETIMES.slow_behind and is_behind(slow.value, static.sport, volatile)


def _find(league: League, match_id: str) -> None:
    """Fill a match's static and volatile fragments from whichever source has them."""
    feed, started = league.feed, time.monotonic()
    try:
        today = _todays_board(league)
    except Unavailable as error:
        if time.monotonic() - started > QUICK:
            raise
        return _from_summary(feed, match_id, doubt=error)
    if match_id in today.value.unreadable:
        return _from_summary(feed, match_id, doubt=Unavailable("Its listing cannot be read"))
    if match_id in today.value.matches:
        return _refill(feed, match_id, today)
    return _from_summary(feed, match_id)


def _from_summary(feed: str, match_id: str, doubt: Unavailable | None = None) -> None:
    try:
        _refill(feed, match_id, summary.at(feed, match_id).load())
    except NotFound:
        if doubt:
            raise doubt from None  # it may be listed, and a listed match is never "not found"
        raise


def _refill(feed: str, match_id: str, source: Reading[Any]) -> None:
    """A source may be resting, though its fragments have been evicted or cannot be decoded."""
    place = refs(feed, match_id)
    if not (place.static.stored() and place.volatile.stored()):
        source.reload(early=True)


def _todays_board(league: League) -> Reading[Board]:
    """A recent copy will do, or asking for unknown ids would keep the scoreboard refreshing."""
    call = board.at(league.feed, league.backend.today())
    stored = call.stored()
    return stored if stored and stored.age < LISTING_AGE else call.load()


def stored_match(feed: str, match_id: str) -> dict[str, Reading[Any] | None]:
    """Look at a match's fragments without refreshing them."""
    return {name: ref.stored() for name, ref in refs(feed, match_id)._asdict().items()}


def expire_match(feed: str, match_id: str) -> None:
    for ref in (summary.at(feed, match_id), *refs(feed, match_id)):
        ref.expire()


def purge_match(feed: str, match_id: str) -> None:
    for ref in (summary.at(feed, match_id), *refs(feed, match_id)):
        ref.purge()


def refresh_match(league: League, match_id: str) -> None:
    """Load every fragment now. If that fails, the old ones are kept as stale."""
    expire_match(league.feed, match_id)
    for reading in read_match(league, match_id).readings:
        reading.reload()
