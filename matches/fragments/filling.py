"""Writing a match's fragments from inside a load, and passing them from one source to another."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from cachelayer import Reading, Unavailable, loading
from cachelayer.api import Call
from matches import lifetimes
from matches.data import Match, Squad, Static
from matches.providers import open_feed

from . import extras
from .boards import score_window
from .progress import Track, stamped
from .slots import Refs


def is_mine(reading: Reading[Any]) -> bool:
    return reading.entry.origin.key == loading().call.key


def fill_listed(place: Refs, match: Match, track: Track, *, score: bool) -> None:
    """Fill what a scoreboard may: the score if it owns that, and whatever has no better source."""
    load = loading()
    static = load.previous(place.static)
    if score:
        load.fill(place.volatile, match.volatile, score_window(match, track))
    if score and match.slow is not None:
        fill_details(place, match, track)
    elif static is None or is_mine(static) or _undecided(static.value) > _undecided(match.static):
        load.fill(place.static, match.static, lifetimes.for_static(match, track.since))


def fill_details(place: Refs, match: Match, track: Track) -> None:
    load = loading()
    load.fill(place.static, match.static, lifetimes.for_static(match, track.since))
    if match.slow is not None:
        slow = stamped(match.slow, match.static.sport, match.volatile)
        load.fill(place.slow, slow, lifetimes.for_slow(match, track.since))


def hand_over(place: Refs, heir: Call[Any]) -> None:
    """Leave this source's fragments to another, or they would never be refreshed again."""
    load = loading()
    stored: list[Reading[Any] | None] = [load.previous(ref) for ref in place]
    if mine := [reading for reading in stored if reading and is_mine(reading)]:
        for reading in mine:
            load.fill(reading.ref, reading.value, 0, source=heir)
        heir.expire()  # it may be resting for a minute


def league_squads(feed: str) -> dict[str, Squad]:
    provider, source = open_feed(feed)
    if "squads" in provider.extras(source):
        with suppress(Unavailable):
            return extras.squads.at(feed).read(optional=True).value
    return {}


def with_squads(match: Match, squads: dict[str, Squad]) -> Match:
    if not squads:
        return match
    static = match.static
    home, away = squads.get(static.home.id), squads.get(static.away.id)
    return replace(match, static=replace(static, home_squad=home, away_squad=away))


def _undecided(static: Static) -> int:
    return static.home.placeholder + static.away.placeholder
