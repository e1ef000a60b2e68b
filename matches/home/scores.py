"""Scores alone, straight from the scoreboards: the strip, and a league's live state."""

import datetime as dt
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from cachelayer import Reading, Unavailable, peek
from matches import zones
from matches.data import Data, Side, Status
from matches.fragments.boards import Board, backdated
from matches.fragments.sources import board, current_days
from matches.lifetimes import LIFETIMES
from matches.models import League

from .days import pick_day, provider_days
from .listing import Listed, list_day, merged, next_day

PATIENCE = 2.0  # seconds; once a reader has waited so long, other missing boards load behind it


class Line(Data, kw_only=True):
    status: Status
    detail: str
    home: Side
    away: Side


@dataclass(frozen=True)
class Scores:
    boards: list[Reading[Board]]
    complete: bool

    @property
    def version(self) -> int:
        return max((reading.version for reading in self.boards), default=0)

    @property
    def age(self) -> float:
        """Yesterday's results may be hours old and still right, so live boards decide."""
        youngest = min((reading.age for reading in self.boards), default=0)
        return max(self._live_ages(), default=youngest)

    @property
    def in_play(self) -> bool:
        return bool(self._live_ages())

    @property
    def delayed(self) -> bool:
        return max(self._live_ages(), default=0) > LIFETIMES.delayed

    def lines(self) -> dict[str, Line]:
        scores = {key: match.volatile for key, match in merged(self.boards).items()}
        return {
            key: Line(status=score.status, detail=score.detail, home=score.home, away=score.away)
            for key, score in scores.items()
        }

    def _live_ages(self) -> list[float]:
        return [backdated(reading).age for reading in self.boards if reading.value.in_play]


@dataclass(frozen=True)
class StripLeague:
    league: League
    date: dt.date
    zone: str
    scores: Scores

    @property
    def available(self) -> bool:
        return self.scores.complete

    @property
    def slug(self) -> str:
        return self.league.slug

    @property
    def name(self) -> str:
        return self.league.name

    @property
    def version(self) -> int:
        return self.scores.version

    @property
    def matches(self) -> tuple[Listed, ...]:
        return list_day(self.league.backend, self.scores.boards, self.date, self.zone)

    @property
    def next_day(self) -> dt.date | None:
        return next_day(self.scores.boards, self.date, self.zone)


def read_strip(leagues: Iterable[League], zone: str) -> list[StripLeague]:
    """Read every league's day. One that fails is marked unavailable and holds up no other."""
    deadline = time.monotonic() + PATIENCE
    return [_strip_league(league, zone, deadline) for league in leagues]


def read_live(league: League, earlier: Iterable[Reading[Board]] = ()) -> Scores:
    """Read the provider days that any zone calls today.

    An `earlier` reading stands in for a scoreboard that cannot be read, so that its games stay
    listed and go on ageing. Without today's, the others are worth having only for a late game.
    """
    provider = league.backend
    today = pick_day(league, "UTC").shown if provider.historical else provider.today()
    others = [] if provider.historical else [day for day in current_days(provider) if day != today]
    days = [today, *others]
    boards = _read(league, days, time.monotonic() + PATIENCE)
    complete = len(boards) == len(days)
    stand_ins = {reading.ref: reading for reading in earlier}
    for day in days:
        if day not in boards and (reading := stand_ins.get(board.at(league.feed, day))):
            boards[day] = reading
    scores = Scores([boards[day] for day in sorted(boards)], complete)
    if today not in boards and not scores.in_play:
        raise Unavailable("Today's scoreboard could not be read")
    return scores


def _strip_league(league: League, zone: str, deadline: float) -> StripLeague:
    try:
        day = pick_day(league, zone).shown
    except Unavailable:
        return StripLeague(league, zones.today(zone), zone, Scores([], complete=False))
    days = provider_days(league.backend, day, zone)
    boards = _read(league, list(days), deadline)
    scores = Scores(list(boards.values()), complete=len(boards) == len(days))
    return StripLeague(league, day, zone, scores)


def _read(league: League, days: list[dt.date], deadline: float) -> dict[dt.date, Reading[Board]]:
    calls = [board.at(league.feed, day) for day in days]
    boards = {}
    for day, call, reading in zip(days, calls, peek(*calls), strict=True):
        if reading:
            boards[day] = reading
        elif time.monotonic() > deadline:
            call.prefetch()
        else:
            with suppress(Unavailable):
                boards[day] = call.load_unless_broken()
    return boards
