"""Choosing and ordering the matches of a visitor's day from the provider's scoreboards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from cachelayer import Reading
from matches import zones
from matches.data import Data, Match, Static, Volatile
from matches.fragments.boards import Board
from matches.providers import Provider

from .days import OVERRUN, is_current

ORDER = ("live", "suspended", "scheduled", "final", "postponed", "cancelled")


class Listed(Data, kw_only=True):
    id: str
    static: Static
    volatile: Volatile
    game: int = 0  # 1 or 2, when the same teams meet twice that day


def merged(boards: Iterable[Reading[Board]]) -> dict[str, Match]:
    """A match on several scoreboards is taken from today's, or else from the one read last."""
    matches: dict[str, Match] = {}
    for reading in sorted(boards, key=lambda reading: reading.entry.as_of):
        for key, match in reading.value.matches.items():
            if key not in matches or key not in reading.value.borrowed:
                matches[key] = match
    return matches


def list_day(
    provider: Provider, boards: Sequence[Reading[Board]], day: date, zone: str
) -> tuple[Listed, ...]:
    matches = [m for m in merged(boards).values() if provider.historical or _is_on(m, day, zone)]
    matches.sort(key=lambda match: (match.static.start, match.static.id))
    meetings: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for static in (match.static for match in matches):
        if not (static.home.placeholder or static.away.placeholder):
            meetings[_first_day(static, zone), *sorted([static.home.id, static.away.id])].append(
                static.id
            )
    games = {key: n for ids in meetings.values() if ids[1:] for n, key in enumerate(ids, 1)}
    matches.sort(key=lambda match: ORDER.index(match.volatile.status))
    return tuple(
        Listed(id=m.static.id, static=m.static, volatile=m.volatile, game=games.get(m.static.id, 0))
        for m in matches
    )


def next_day(boards: Sequence[Reading[Board]], day: date, zone: str) -> date | None:
    starts = [_first_day(match.static, zone) for match in merged(boards).values()]
    known = [board.value.next_day for board in boards]
    return min((later for later in (*starts, *known) if later and later > day), default=None)


def _is_on(match: Match, day: date, zone: str) -> bool:
    first = _first_day(match.static, zone)
    if first <= day < first + timedelta(match.static.days):
        return True
    if match.volatile.status not in ("live", "suspended") or not is_current(day, zone):
        return False
    start, _ = zones.bounds(day, zone)
    # A game that was suspended last month is not today's, but a Test in its sixth day is.
    recent = start - OVERRUN - timedelta(match.static.days if match.static.days > 1 else 0)
    return match.volatile.status == "live" or recent <= match.static.start < start


def _first_day(static: Static, zone: str) -> date:
    return static.start.astimezone(zones.clock(zone)).date() if static.time_known else static.day
