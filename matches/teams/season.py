"""A season as it is stored, and how a provider's replies become one."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from matches.data import Data, Match, Schedule, Static, Team

EPOCH = datetime(2020, 1, 1, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


class Season(Data, kw_only=True):
    """One team's matches, or a whole league's."""

    name: str
    matches: tuple[Match, ...]  # oldest first
    teams: Mapping[str, Team]
    # By match: when its calendar event last changed, in minutes since `EPOCH`. A count of changes
    # would start again if the cache were lost, and calendars ignore an event whose count goes down.
    revisions: Mapping[str, int]
    table: str = ""  # what the provider's `standings` calls this season
    incomplete: bool = False


def plays(team_id: str, static: Static) -> bool:
    return team_id in (static.home.id, static.away.id)


def teams_in(statics: Iterable[Static]) -> dict[str, Team]:
    sides = (team for static in statics for team in (static.home, static.away))
    return {team.id: team for team in sides if not team.placeholder}


def join(parts: Sequence[Schedule], before: Season | None, now: datetime, *, whole: bool) -> Season:
    """Unless the parts are the `whole` season, matches that they lack stay as they were."""
    old = {match.static.id: match for match in before.matches} if before else {}
    unreadable = {key for part in parts for key in part.unreadable}
    by_id = {key: match for key, match in old.items() if key in unreadable or not whole}
    for match in (match for part in parts for match in part.matches):
        by_id[match.static.id] = Match(static=match.static, volatile=match.volatile)
    matches = sorted(by_id.values(), key=lambda match: (match.static.start, match.static.id))

    def revision(key: str) -> int:
        last = before.revisions.get(key, 0) if before else 0
        same = key in old and _event(old[key]) == _event(by_id[key])
        return last if same else max(last + 1, (now - EPOCH) // MINUTE)

    described = {team.id: team for part in parts for team in part.teams}
    return Season(
        name=parts[0].season,
        matches=tuple(matches),
        teams=teams_in(match.static for match in matches) | described,
        revisions={key: revision(key) for key in sorted(by_id)},
        incomplete=not whole or not unreadable <= by_id.keys(),
    )


def _event(match: Match) -> Hashable:
    static, score = match.static, match.volatile
    when = static.start, static.time_known, static.days, static.play_days
    result = (score.home.score, score.away.score) if score.status == "final" else None
    return when, static.venue, static.home.name, static.away.name, score.status, result
