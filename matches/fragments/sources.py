"""The two provider reads that fill fragments: a day's scoreboard, and one match's summary.

Each fragment has one source at a time, so two feeds cannot make a score flap:

- volatile belongs to the first scoreboard that lists the match, and to the summary while none
  does, or where the summary tells more;
- static and slow belong to the summary, unless the scoreboard holds all there is. A scoreboard's
  thinner static stands in until a summary has been read.
"""

import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any

from msgspec.structs import replace

from cachelayer import Failure, NotFound, Reading, Unavailable, cached, loading
from matches import lifetimes, zones
from matches.data import Data, Match, Squad, Static
from matches.lifetimes import LIFETIMES
from matches.providers import Provider, open_feed

from . import extras
from .progress import Track, follow, stamped
from .slots import Refs, refs

ABANDONED = 60  # seconds past its deadline, after which a fragment's source has clearly stopped


class Board(Data, kw_only=True):
    matches: dict[str, Match]
    tracks: dict[str, Track]
    next_day: date | None = None
    window: float  # how long it would stay fresh on an ample budget
    window_on_home: float  # the same, for readers who need not watch a postponed match closely

    @property
    def in_play(self) -> bool:
        return any(match.volatile.status == "live" for match in self.matches.values())


def current_days(provider: Provider) -> list[date]:
    """List the provider's days that some zone calls today, and whose matches may run into it."""
    now = datetime.now(UTC)
    return zones.days_between(now - timedelta(hours=37), now + timedelta(hours=25), provider.zone)


@cached("board:{feed}:{day}", fresh_for=LIFETIMES.final, keep_for=LIFETIMES.keep)
def board(feed: str, day: date) -> Board:
    provider, source = open_feed(feed)
    load = loading()
    previous: Reading[Board] | None = load.previous()
    old = previous.value if previous else None
    urgent = day in current_days(provider) or (old is not None and old.in_play)
    every = (old.window if old else LIFETIMES.slow) if urgent else 0
    try:
        with provider.gate.call(every=every, spare=not urgent):
            reply = provider.scoreboard(source, day)
    except NotFound as error:
        raise Failure("The provider does not know this league") from error

    matches, tracks = {}, {}
    for match in reply.matches:
        key = match.static.id
        tracks[key] = follow(old.tracks.get(key) if old else None, match.volatile.status)
        matches[key] = old.matches[key] if old and tracks[key].doubted else match
    # An unreadable match keeps its last good value, and goes on ageing.
    kept = {key: old.matches[key] for key in reply.unreadable if old and key in old.matches}
    dropped = old.matches.keys() - matches.keys() - kept.keys() if old else set()

    places = {key: refs(feed, key) for key in [*matches, *dropped]}
    load.look_at(ref for place in places.values() for ref in place)
    squads = _squads(feed) if matches else {}
    for key, match in matches.items():
        _fill_from_board(feed, places[key], _with_squads(match, squads), tracks[key])
    for key in dropped:
        _hand_to_summary(feed, key, places[key])

    tracks |= {key: old.tracks[key] for key in kept if old}
    result = _timed(matches | kept, tracks, reply.next_day, is_past=day < provider.today())
    load.shorten(result.window)
    return result


@cached("summary:{feed}:{match_id}", fresh_for=LIFETIMES.final, keep_for=LIFETIMES.keep)
def summary(feed: str, match_id: str) -> Track:
    provider, source = open_feed(feed)
    load, place = loading(), refs(feed, match_id)
    load.look_at([load.call, *place])
    previous: Reading[Track] | None = load.previous()
    score = load.previous(place.volatile)
    has_score = score is None or _is_mine(score) or provider.scores_from_summary(source)

    # A scorecard that is catching up ahead of its time is paid for from the spare budget.
    live = score and score.value.status == "live" and not (previous and previous.state == "hit")
    every = (LIFETIMES.volatile if has_score else LIFETIMES.slow) if live else 0
    with provider.gate.call(every=every, spare=not live, guess=score is None):
        match = provider.summary(source, match_id)
    match = _with_squads(match, _squads(feed))

    track = follow(previous.value if previous else None, match.volatile.status)
    slow = load.previous(place.slow)
    if track.doubted and score and slow:
        load.shorten(LIFETIMES.volatile if has_score else LIFETIMES.slow_behind)
        return track
    _fill_details(place, match, track)
    if has_score:
        window = lifetimes.for_volatile(match, track.since)
        load.fill(place.volatile, match.volatile, window)
        if window <= LIFETIMES.volatile and not provider.scores_from_summary(source):
            board.at(feed, match.static.day).prefetch()  # which serves its whole day for one call
    return track


def _fill_from_board(feed: str, place: Refs, match: Match, track: Track) -> None:
    provider, source = open_feed(feed)
    load = loading()
    score, static = load.previous(place.volatile), load.previous(place.static)
    takes_score = (
        score is None
        or _is_mine(score)
        or score.entry.fresh_until + ABANDONED < time.time()
        or (score.entry.origin.function == summary.id and not provider.scores_from_summary(source))
    )
    if takes_score:
        load.fill(place.volatile, match.volatile, _window(match, track))
    if match.slow is not None and takes_score:
        _fill_details(place, match, track)
    elif (
        static is None
        or _is_mine(static)
        or _placeholders(static.value) > _placeholders(match.static)
    ):
        load.fill(place.static, match.static, lifetimes.for_static(match, track.since))


def _fill_details(place: Refs, match: Match, track: Track) -> None:
    load = loading()
    load.fill(place.static, match.static, lifetimes.for_static(match, track.since))
    if match.slow is not None:
        slow = stamped(match.slow, match.static.sport, match.volatile)
        load.fill(place.slow, slow, lifetimes.for_slow(match, track.since))


def _hand_to_summary(feed: str, match_id: str, place: Refs) -> None:
    """A match that has left its scoreboard would otherwise never be refreshed again."""
    load, heir = loading(), summary.at(feed, match_id)
    for ref in place:
        reading: Reading[Any] | None = load.previous(ref)
        if reading and _is_mine(reading):
            load.fill(reading.ref, reading.value, 0, source=heir)
    heir.expire()  # it may be resting for a scorecard's minute


def _timed(
    matches: dict[str, Match], tracks: dict[str, Track], next_day: date | None, *, is_past: bool
) -> Board:
    longest = LIFETIMES.final if is_past else LIFETIMES.scheduled  # fixtures may yet be added
    windows = {key: _window(match, tracks[key]) for key, match in matches.items()}
    on_home = [
        LIFETIMES.postponed_on_home if tracks[key].status == "postponed" else window
        for key, window in windows.items()
    ]
    return Board(
        matches=matches,
        tracks=tracks,
        next_day=next_day,
        window=min([longest, *windows.values()]),
        window_on_home=min([longest, *on_home]),
    )


def _window(match: Match, track: Track) -> float:
    return LIFETIMES.volatile if track.doubted else lifetimes.for_volatile(match, track.since)


def _squads(feed: str) -> dict[str, Squad]:
    provider, source = open_feed(feed)
    if "squads" in provider.extras(source):
        with suppress(Unavailable):
            return extras.squads.at(feed).read(optional=True).value
    return {}


def _with_squads(match: Match, squads: dict[str, Squad]) -> Match:
    if not squads:
        return match
    static = match.static
    home, away = squads.get(static.home.id), squads.get(static.away.id)
    return replace(match, static=replace(static, home_squad=home, away_squad=away))


def _is_mine(reading: Reading[Any]) -> bool:
    return reading.entry.origin.key == loading().call.key


def _placeholders(static: Static) -> int:
    return static.home.placeholder + static.away.placeholder
