"""What has happened so far, from a summary's lists of plays."""

import re
from collections import Counter
from collections.abc import Iterator

from matches.data import Event, EventKind, HomeOrAway
from matches.providers.vendor_json import Json

from . import periods
from .contest import Contest

CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,2})(?:\.[0-9]+)?")  # "8:10", or "42.7" near the end
QUARTER, OVERTIME = 720, 300


def events(contest: Contest) -> tuple[Event, ...]:
    if contest.sport == "basketball":
        return ()  # a hundred baskets are no timeline: `lead` tells that story
    return tuple(_soccer(contest) if contest.sport == "soccer" else _scores(contest))


def _soccer(contest: Contest) -> Iterator[Event]:
    goals: Counter[HomeOrAway] = Counter()
    for play in contest.summary["keyEvents"]:
        kind, side = _soccer_kind(play), contest.side_of(play["team.id"])
        if kind is None or side is None or play["shootout"].flag:
            continue
        scored = play["scoringPlay"].flag
        goals[side] += scored
        yield Event(
            kind=kind,
            side=side,
            period=periods.name(contest, play["period.number"].count),
            clock=play["clock.displayValue"].text,
            text=(play["participants.0.athlete.displayName"] or play["type.text"]).text,
            note=play["participants.1.athlete.displayName"].text,
            home_score=str(goals["home"]) if scored else "",
            away_score=str(goals["away"]) if scored else "",
        )


def _soccer_kind(play: Json) -> EventKind | None:
    name = play["type.text"].text.lower()
    if play["scoringPlay"].flag:
        return "own_goal" if "own goal" in name else "penalty" if "penalty" in name else "goal"
    kinds: dict[str, EventKind] = {"red card": "red", "yellow card": "yellow", "substitut": "sub"}
    return next((kind for words, kind in kinds.items() if words in name), None)


def _scores(contest: Contest) -> Iterator[Event]:
    for play in contest.summary["scoringPlays" if contest.sport == "football" else "plays"]:
        kind = _kind(contest, play)
        if kind is None or (side := contest.side_of(play["team.id"])) is None:
            continue
        period = periods.name(contest, play["period.number"].count)
        if period != periods.SHOOTOUT:
            yield Event(
                kind=kind,
                side=side,
                period=f"{play['period.type'].text} {period}".strip(),
                clock=play["clock.displayValue"].text,
                text=play["text"].text,
                home_score="" if kind == "foul" else play["homeScore"].text,
                away_score="" if kind == "foul" else play["awayScore"].text,
            )


def _kind(contest: Contest, play: Json) -> EventKind | None:
    if contest.sport == "football" or play["scoringPlay"].flag:
        return "goal" if contest.sport == "hockey" else "score"
    return "foul" if play["type.text"].text == "Penalty" else None


def lead(contest: Contest) -> tuple[tuple[int, int], ...]:
    margins = {
        seconds: play["homeScore"].count - play["awayScore"].count
        for play in contest.summary["plays"]
        if play["scoringPlay"].flag and (seconds := _seconds_played(contest, play)) is not None
    }
    return tuple(sorted(({0: 0} | margins).items())) if margins else ()


def _seconds_played(contest: Contest, play: Json) -> int | None:
    clock = CLOCK.fullmatch(play["clock.displayValue"].text)
    if clock is None:
        return None
    period, regulation = play["period.number"].count, periods.regulation(contest)
    length = contest.summary["format.regulation.clock"].count or QUARTER
    period_ends = min(period, regulation) * length + max(period - regulation, 0) * OVERTIME
    return period_ends - 60 * int(clock[1] or 0) - int(clock[2])
