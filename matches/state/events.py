"""What happened between two successive states of a match."""

from collections.abc import Iterator
from typing import Literal

from matches.data import Data, HomeOrAway, Side

from . import sentences
from .known import Known
from .lifetimes import Lifetimes
from .reconciler import DEFAULTS
from .tally import Counts

Kind = Literal["start", "score", "correction", "wicket", "red_card", "period", "final", "postponed"]
SIDES: tuple[HomeOrAway, HomeOrAway] = ("home", "away")
TOO_OFTEN = ("basketball", "cricket")  # to announce each score
SAME_DAY = 12 * 3600
Happening = tuple[Kind, str, str]  # with what tells it from others of its kind, and a headline


class Event(Data, kw_only=True):
    id: str  # unique in its match, and the same whichever source told of it
    kind: Kind
    text: str
    home: Side
    away: Side
    side: HomeOrAway | None = None  # that scored, lost the wicket or was shown the card


def events(before: Known | None, after: Known, lifetimes: Lifetimes = DEFAULTS) -> list[Event]:
    """List what is news, in order. Each event carries the score of `after`."""
    if before is None or not _is_news(before, after, lifetimes):
        return []
    score = after.volatile

    def event(kind: Kind, which: str, headline: str, side: HomeOrAway | None = None) -> Event:
        return Event(
            id=f"{kind}/{which}",
            kind=kind,
            text=sentences.sentence(headline, after.static, score),
            home=score.home,
            away=score.away,
            side=side,
        )

    in_play = after.tally.started and score.status != "cancelled"
    plays = (event(*it, side) for side in SIDES if in_play for it in _plays(before, after, side))
    return [
        *(event(*it) for it in _opening(before, after)),
        *plays,
        *(event(*it) for it in _closing(before, after)),
    ]


def _is_news(before: Known, after: Known, lifetimes: Lifetimes) -> bool:
    """What happened while nobody was looking is old, and so is the result of another day."""
    if _is_of_another_day(before, after) or _was_put_off_by_mistake(before, after):
        return False
    unseen_for = after.confirmed_at - before.confirmed_at
    if after.score_source.authoritative and not after.static.replay:
        # Such a provider has a match read whenever it changes, so a long silence hides nothing.
        return unseen_for <= SAME_DAY or not before.tally.started
    # A fixture is looked at only hourly, and its postponement is still worth telling.
    usual = lifetimes.for_score(before) if before.volatile.status == "scheduled" else 0
    return unseen_for <= usual + lifetimes.event


def _is_of_another_day(before: Known, after: Known) -> bool:
    # A vendor starts a match that has no time at midnight, where an own league starts it at noon.
    from_midnight = not (before.static.time_known or after.score_source.authoritative)
    late_by = after.confirmed_at - after.static.start.timestamp()
    return not after.tally.started and late_by > SAME_DAY * (2 if from_midnight else 1)


def _was_put_off_by_mistake(before: Known, after: Known) -> bool:
    """It comes back in mid-play, so its start and its goals have been told already."""
    was, now = before.tally, after.tally
    wiped = was.corrections > 0 and not was.started
    return wiped and now.started and bool(now.home.points or now.away.points or now.periods)


def _opening(before: Known, after: Known) -> Iterator[Happening]:
    was, now, sport = before.tally, after.tally, after.static.sport
    if after.volatile.status == "live" and not was.started and before.volatile.status != "final":
        yield "start", f"{now.corrections}", sentences.start(sport)
    corrected = now.started and now.corrections > was.corrections
    if corrected and sport != "basketball" and after.volatile.status != "cancelled":
        yield "correction", f"{now.corrections}", "Correction"


def _plays(before: Known, after: Known, side: HomeOrAway) -> Iterator[Happening]:
    was: Counts = getattr(before.tally, side)
    now: Counts = getattr(after.tally, side)
    sport, team = after.static.sport, getattr(after.static, side).name
    corrections = after.tally.corrections
    if now.points > was.points and sport not in TOO_OFTEN:
        headline = sentences.score(sport, team, now.points - was.points)
        yield "score", f"{side}/{now.points}/{corrections}", headline
    fallen = now.wickets - (was.wickets if now.innings == was.innings else 0)
    if fallen > 0 and now.innings >= was.innings:
        which = f"{side}/{now.innings}/{now.wickets}/{corrections}"
        yield "wicket", which, sentences.wickets(fallen)
    if now.red_cards > was.red_cards and not _summary_took_over(before, after):
        yield "red_card", f"{side}/{now.red_cards}", f"Red card for {team}"


def _summary_took_over(before: Known, after: Known) -> bool:
    """Some scoreboards tell of no cards, so those in a summary's first reply may be long past."""
    changed = before.tally.counted_by is not None and after.tally.counted_by is None
    return changed and not after.score_source.authoritative


def _closing(before: Known, after: Known) -> Iterator[Happening]:
    score, tally, sport = after.volatile, after.tally, after.static.sport
    changed = score.status != before.volatile.status
    if score.status in ("live", "suspended") and tally.periods > before.tally.periods:
        yield "period", f"{tally.periods}", sentences.period(sport, score)
    if score.status == "final" and changed:
        which = f"{tally.home.points}/{tally.away.points}/{tally.corrections}"
        yield "final", which, sentences.final(sport, score)
    if score.status == "postponed" and changed:
        yield "postponed", f"{before.static.start.timestamp():.0f}", "Postponed"
