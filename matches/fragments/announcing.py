"""The stream of events, which loaders append to in the same write as the score."""

import time

from cachelayer import Ref, Stream, loading
from matches.data import Data
from matches.lifetimes import LIFETIMES
from matches.state import Event, Known, events

KEEP_FOR = 24 * 3600


class Announced(Data, kw_only=True):
    feed: str
    match: str
    teams: tuple[str, str]  # the home side's id, and the away side's
    at: float
    event: Event


EVENTS = Stream("events", Announced, keep_for=KEEP_FOR)


def announce(feed: str, place: Ref[Known], after: Known) -> None:
    """Record what has happened since the stored state, if `after` does come to replace it."""
    load, static = loading(), after.static
    stored, teams = load.previous(place), (static.home.id, static.away.id)
    for event in events(stored.value if stored else None, after, LIFETIMES):
        record = Announced(feed=feed, match=static.id, teams=teams, at=time.time(), event=event)
        load.append(EVENTS, record, along_with=place)
