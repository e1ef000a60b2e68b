"""Where a match's fragments are stored."""

from typing import NamedTuple

from cachelayer import Ref, Slot
from matches.data import Slow, Static, Volatile
from matches.lifetimes import LIFETIMES

STATIC = Slot("static:{feed}:{match}", Static, keep_for=LIFETIMES.keep)
SLOW = Slot("slow:{feed}:{match}", Slow, keep_for=LIFETIMES.keep)
VOLATILE = Slot("volatile:{feed}:{match}", Volatile, keep_for=LIFETIMES.keep)


class Refs(NamedTuple):
    static: Ref[Static]
    slow: Ref[Slow]
    volatile: Ref[Volatile]


def refs(feed: str, match_id: str) -> Refs:
    return Refs(
        STATIC.at(feed=feed, match=match_id),
        SLOW.at(feed=feed, match=match_id),
        VOLATILE.at(feed=feed, match=match_id),
    )
