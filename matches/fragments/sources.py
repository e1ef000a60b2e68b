"""The two provider reads that fill fragments: a day's scoreboard, and one match's summary.

Each fragment has one source at a time, so two feeds cannot make a score flap:

- volatile belongs to today's scoreboard if that lists the match, else to the first that does, and
  to the summary while none does, or where the summary tells more;
- static and slow belong to the summary, unless the scoreboard holds all there is. A scoreboard's
  thinner static stands in until a summary has been read.
"""

import time
from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace

from cachelayer import Failure, NotFound, Reading, cached, loading
from matches import lifetimes, zones
from matches.data import Match, Scoreboard, Volatile
from matches.lifetimes import LIFETIMES
from matches.providers import Provider, open_feed

from .boards import Board, windows
from .filling import fill_details, fill_listed, hand_over, is_mine, league_squads, with_squads
from .progress import Track, follow, resume
from .slots import refs

ABANDONED = 60  # seconds past its deadline, after which a fragment's source has clearly stopped
UNREAD = Board(matches={}, tracks={}, window=LIFETIMES.slow)


def current_days(provider: Provider) -> list[date]:
    """List the provider's days that some zone calls today, and whose matches may run into it."""
    now = datetime.now(UTC)
    return zones.days_between(now - timedelta(hours=37), now + timedelta(hours=25), provider.zone)


@cached("board:{feed}:{day}", fresh_for=LIFETIMES.final, keep_for=LIFETIMES.keep)
def board(feed: str, day: date) -> Board:
    provider, _ = open_feed(feed)
    load, today = loading(), board.at(feed, provider.today())
    previous: Reading[Board] | None = load.previous()
    old = previous.value if previous else UNREAD
    reply = _fetch_board(feed, day, old)
    listed = {match.static.id: match for match in reply.matches}
    places = {key: refs(feed, key) for key in (*listed, *old.matches)}
    load.look_at([today, *(ref for place in places.values() for ref in place)])
    todays = load.previous(today) if today != load.call else None
    borrowed = sorted(places.keys() & todays.value.matches.keys()) if todays else []
    squads = league_squads(feed) if listed else {}

    matches, tracks, frozen_at = {}, {}, 0.0
    for key, place in places.items():
        if key in reply.unreadable and key in old.matches:
            # It keeps its last good value, and its fragments go on ageing.
            matches[key], tracks[key] = old.matches[key], old.tracks[key]
            if previous and tracks[key].status == "live" and key not in borrowed:
                frozen_at = old.frozen_at or previous.entry.as_of
            continue
        score = load.previous(place.volatile)
        owns = key not in borrowed and _board_takes(feed, score)
        if believed := _believe(old, key, listed.get(key), score if owns else None):
            matches[key], tracks[key] = believed
        if key in borrowed:
            hand_over(place, today)
        elif believed:
            fill_listed(place, with_squads(matches[key], squads), tracks[key], score=owns)
        else:
            hand_over(place, summary.at(feed, key))

    result = Board(
        matches=matches,
        tracks=tracks,
        next_day=reply.next_day,
        is_past=day < provider.today(),
        unreadable=reply.unreadable,
        frozen_at=frozen_at,
        borrowed=tuple(borrowed),
    )
    result = replace(result, **windows(result))
    load.shorten(result.window)
    return result


@cached("summary:{feed}:{match_id}", fresh_for=LIFETIMES.final, keep_for=LIFETIMES.keep)
def summary(feed: str, match_id: str) -> Track:
    provider, source = open_feed(feed)
    load, place = loading(), refs(feed, match_id)
    load.look_at([load.call, *place])
    previous: Reading[Track] | None = load.previous()
    score = load.previous(place.volatile)
    owns = score is None or is_mine(score) or provider.scores_from_summary(source)

    # A scorecard that is catching up ahead of its time is paid for from the spare budget.
    live = score and score.value.status == "live" and not (previous and previous.state == "hit")
    every = (LIFETIMES.volatile if owns else LIFETIMES.slow) if live else 0
    with provider.gate.call(every=every, spare=not live, guess=score is None):
        match = provider.summary(source, match_id)
    match = with_squads(match, league_squads(feed))

    known = resume(previous.value if previous else None, score.value if score and owns else None)
    track = follow(known, match.volatile.status)
    if track.doubted and score:
        load.shorten(LIFETIMES.volatile if owns else LIFETIMES.slow_behind)
        if not load.previous(place.slow):
            fill_details(place, match, track)
        return track
    fill_details(place, match, track)
    if owns:
        window = lifetimes.for_volatile(match, track.since)
        load.fill(place.volatile, match.volatile, window)
        if window <= LIFETIMES.volatile and not provider.scores_from_summary(source):
            board.at(feed, match.static.day).prefetch()  # which serves its whole day for one call
    return track


def _fetch_board(feed: str, day: date, old: Board) -> Scoreboard:
    provider, source = open_feed(feed)
    urgent = day in current_days(provider) or old.in_play
    # A tight budget stretches `every`, and an hour's wait for a start must not be stretched.
    every = min(old.window, LIFETIMES.slow) if urgent else 0
    try:
        with provider.gate.call(every=every, spare=not urgent):
            return provider.scoreboard(source, day)
    except NotFound as error:
        raise Failure("The provider does not know this league") from error


def _board_takes(feed: str, score: Reading[Volatile] | None) -> bool:
    provider, source = open_feed(feed)
    return (
        score is None
        or is_mine(score)
        or score.entry.fresh_until + ABANDONED < time.time()
        or (score.entry.origin.function == summary.id and not provider.scores_from_summary(source))
    )


def _believe(
    old: Board, key: str, match: Match | None, score: Reading[Volatile] | None
) -> tuple[Match, Track] | None:
    """Decide what to show of a match. Vanishing is a step backwards, and needs two replies too."""
    track = old.tracks.get(key)
    if match is None:
        if track is None or track.doubted:
            return None
        return old.matches[key], replace(track, doubted=True)
    track = follow(resume(track, score.value if score else None), match.volatile.status)
    if not track.doubted:
        return match, track
    shown = old.matches.get(key, match)
    return replace(shown, volatile=score.value) if score else shown, track
