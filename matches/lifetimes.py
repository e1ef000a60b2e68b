"""How long each kind of entry stays fresh. A match's status decides, never its date."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from matches.data import Match


@dataclass(frozen=True)
class Lifetimes:
    """In seconds. `settings.LIFETIMES` overrides any of them."""

    static: float = 6 * 3600
    slow: float = 60
    slow_behind: float = 15  # while the scorecard disagrees with the score
    volatile: float = 5
    scheduled: float = 3600
    unscheduled: float = 600  # on the day of a match whose time is not known
    lead_in: float = 600  # a match counts as live from this long before its start
    interrupted: float = 60
    postponed_on_home: float = 1800
    just_final: float = 60
    corrections: float = 1800  # how long a result counts as just final
    final: float = 6 * 3600
    delayed: float = 30  # a live score older than this says so
    home: float = 15
    home_stale: float = 90
    standings: float = 3600
    leaders: float = 6 * 3600
    news: float = 1800
    squads: float = 6 * 3600
    keep: float = 24 * 3600  # the Redis expiries, which only clear away dead keys
    keep_home: float = 600


try:
    LIFETIMES = Lifetimes(**settings.LIFETIMES)
except TypeError as error:
    raise ImproperlyConfigured(f"SCORECAST_LIFETIMES: {error}") from error


def for_volatile(match: Match, since: float) -> float:
    """`since` is when the match was first seen in its present status."""
    return _by_status(match, since, live=LIFETIMES.volatile)


def for_slow(match: Match, since: float) -> float:
    return _by_status(match, since, live=LIFETIMES.slow)


def for_static(match: Match, since: float) -> float:
    static = match.static
    undecided = static.home.placeholder or static.away.placeholder
    unnamed = not all(squad and squad.players for squad in (static.home_squad, static.away_squad))
    if undecided or (unnamed and match.volatile.status == "scheduled"):
        return min(for_slow(match, since), LIFETIMES.scheduled)
    return LIFETIMES.static


def _by_status(match: Match, since: float, live: float) -> float:
    now = time.time()
    match match.volatile.status:
        case "live":
            return live
        case "scheduled":
            until = match.static.start.timestamp() - LIFETIMES.lead_in - now
            shortest = live if match.static.time_known else LIFETIMES.unscheduled
            return max(shortest, min(until, LIFETIMES.scheduled))
        case "postponed" | "suspended":
            return LIFETIMES.interrupted
        case "final" | "cancelled":
            return LIFETIMES.just_final if now - since < LIFETIMES.corrections else LIFETIMES.final
