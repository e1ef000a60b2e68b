"""What a list shows besides its live clocks.

A clock moves in every reply and is pushed to the page anyway, so a list is not rendered again for
each tick. It is rendered every `CLOCK_EVERY` seconds, for readers who have no script.
"""

import time
import zlib
from collections.abc import Hashable, Iterable

from matches.listings import Listed

CLOCK_EVERY = 60


def without_clocks(matches: Iterable[Listed], page: str) -> Hashable:
    """`page` names the page, so that not all pages fall due at the same moment."""
    turn = int((time.time() + zlib.crc32(page.encode())) // CLOCK_EVERY)
    return tuple(
        (_without_clock(match), turn) if match.volatile.status == "live" else match
        for match in matches
    )


def _without_clock(match: Listed) -> Hashable:
    now = match.volatile
    sides = ((side.score, side.note, side.shootout, side.winner) for side in (now.home, now.away))
    return (match.static, match.game, match.confirmed_at, now.period, now.series, *sides)
