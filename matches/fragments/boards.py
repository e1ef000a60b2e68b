"""A day's scoreboard as it is stored, and how long it stays fresh."""

import time
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from msgspec import structs

from cachelayer import Reading
from matches import lifetimes
from matches.data import Data, Match
from matches.lifetimes import LIFETIMES

from .progress import Track


class Board(Data, kw_only=True):
    matches: Mapping[str, Match]
    tracks: Mapping[str, Track]
    next_day: date | None = None
    is_past: bool = False
    unreadable: tuple[str, ...] = ()  # in `matches` only if they have a last good value
    frozen_at: float = 0  # when a live match among those was last read
    borrowed: tuple[str, ...] = ()  # on today's scoreboard too, which keeps their score
    window: float = 0  # how long it would stay fresh on an ample budget
    window_on_home: float = 0  # the same, for readers who need not watch for a remote chance

    def __hash__(self) -> int:
        """Nothing changes the mappings, and readers share one decoded copy of what has a hash."""
        return hash(tuple(self.matches))

    @property
    def in_play(self) -> bool:
        return any(
            match.volatile.status == "live" and key not in self.borrowed
            for key, match in self.matches.items()
        )


def backdated(reading: Reading[Board]) -> Reading[Board]:
    """Give a scoreboard the age of its oldest live score, which its last reply may have garbled."""
    if not reading.value.frozen_at:
        return reading
    return replace(reading, entry=structs.replace(reading.entry, as_of=reading.value.frozen_at))


def score_window(match: Match, track: Track) -> float:
    return LIFETIMES.volatile if track.doubted else lifetimes.for_volatile(match, track.since)


def windows(board: Board) -> dict[str, float]:
    longest = LIFETIMES.final if board.is_past else LIFETIMES.scheduled  # fixtures may be added
    pairs = [(longest, longest), *(_windows_for(board, key) for key in board.matches)]
    if set(board.unreadable) - board.matches.keys():
        pairs.append((LIFETIMES.slow, LIFETIMES.unscheduled))
    window, on_home = map(min, zip(*pairs, strict=True))
    return {"window": window, "window_on_home": on_home}


def _windows_for(board: Board, key: str) -> tuple[float, float]:
    track = board.tracks[key]
    window = score_window(board.matches[key], track)
    if key in board.borrowed:
        window = max(window, LIFETIMES.slow)
    if track.status != "postponed":
        return window, window
    # The longer it has been postponed, the less likely that was one wrong reply.
    return window, max(window, min(time.time() - track.since, LIFETIMES.postponed_on_home))
