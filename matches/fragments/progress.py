"""How far a match has got: whether to believe a reply, and whether a scorecard has kept up."""

import time

from msgspec.structs import replace

from matches.data import Data, Slow, Sport, Status, Volatile

# Providers answer from many caches, and one of them is sometimes behind.
BACKWARDS = {
    ("live", "scheduled"),
    ("suspended", "scheduled"),
    ("final", "scheduled"),
    ("final", "live"),
}


class Track(Data, kw_only=True):
    """What a source remembers of a match between replies."""

    status: Status
    since: float
    doubted: bool = False  # the last reply went backwards, and was not believed


def follow(track: Track | None, status: Status) -> Track:
    """Believe a step backwards only when two replies running make it."""
    if track and track.status == status:
        return replace(track, doubted=False)
    if track and (track.status, status) in BACKWARDS and not track.doubted:
        return replace(track, doubted=True)
    return Track(status=status, since=time.time())


def resume(track: Track | None, shown: Volatile | None) -> Track | None:
    """Go on from the score that visitors have seen, which another source may have written."""
    if shown is None or (track and track.status == shown.status):
        return track
    return Track(status=shown.status, since=time.time())


def stamped(slow: Slow, sport: Sport, volatile: Volatile) -> Slow:
    return replace(slow, as_of=_mark(sport, volatile, volatile.period))


def is_behind(slow: Slow, sport: Sport, volatile: Volatile) -> bool:
    # Some summaries name no period, and those must not count as behind for ever.
    return slow.as_of not in (_mark(sport, volatile, volatile.period), _mark(sport, volatile, 0))


def _mark(sport: Sport, volatile: Volatile, period: int) -> str:
    score = f"{volatile.home.score}-{volatile.away.score}"
    if volatile.status != "live":
        return f"{volatile.status} {score}"
    # Runs and baskets come too often to fetch a scorecard for each.
    if sport == "cricket":
        score = str(volatile.crease.wickets if volatile.crease else 0)
    elif sport == "basketball":
        score = ""
    return f"live {period} {score}".strip()
