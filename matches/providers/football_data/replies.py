"""football-data.org's matches as typed values."""

from datetime import date, time

from matches.data import (
    HomeOrAway,
    Match,
    Row,
    Side,
    Slow,
    Static,
    Status,
    Table,
    Team,
    Volatile,
)
from matches.providers.vendor_json import Json, Malformed

STATUSES: dict[str, tuple[Status, str]] = {
    "SCHEDULED": ("scheduled", "Scheduled"),
    "TIMED": ("scheduled", "Scheduled"),
    "IN_PLAY": ("live", "In play"),
    "LIVE": ("live", "In play"),
    "PAUSED": ("live", "Half-time"),
    "EXTRA_TIME": ("live", "Extra time"),
    "PENALTY_SHOOTOUT": ("live", "Penalties"),
    "FINISHED": ("final", "Full time"),
    "AWARDED": ("final", "Awarded"),
    "SUSPENDED": ("suspended", "Suspended"),
    "POSTPONED": ("postponed", "Postponed"),
    "CANCELLED": ("cancelled", "Cancelled"),
}
BEYOND_FULL_TIME = {"EXTRA_TIME": "Extra time", "PENALTY_SHOOTOUT": "Penalties"}


def day(item: Json) -> date | None:
    start = item["utcDate"].time
    return start.date() if start else None


def match(item: Json) -> Match:
    static, volatile = _static(item), _volatile(item)
    return Match(static=static, volatile=volatile, slow=_slow(item["score"], static, volatile))


def _static(item: Json) -> Static:
    start = item["utcDate"].require_time("start time")
    return Static(
        id=item["id"].text,
        sport="soccer",
        competition=item["competition.name"].text,
        home=_team(item["homeTeam"]),
        away=_team(item["awayTeam"]),
        start=start,
        day=start.date(),
        time_known=not (item["status"].text == "SCHEDULED" and start.time() == time.min),
        stage=_stage(item),
        venue=item["venue"].text,
        officials=tuple(filter(None, (referee["name"].text for referee in item["referees"]))),
    )


def _team(team: Json) -> Team:
    if not team:
        raise Malformed("team")
    if team["id"].value is None:  # an undecided team is all nulls
        return Team(id="", name="TBD", short_name="TBD", abbreviation="TBD", placeholder=True)
    name = team["name"].require_text("team name")
    return Team(
        id=team["id"].require_text("team id"),
        name=name,
        short_name=team["shortName"].text or name,
        abbreviation=team["tla"].text or name[:3].upper(),
        logo=team["crest"].link,
    )


def _stage(item: Json) -> str:
    if item["stage"].text == "REGULAR_SEASON":
        return f"Matchday {item['matchday'].count}" if item["matchday"].count else ""
    return words(item["group"]).title() or words(item["stage"])


def words(constant: Json) -> str:
    return constant.text.replace("_", " ").capitalize()


def _volatile(item: Json) -> Volatile:
    score = item["score"]
    # A status never seen before is taken for play once there is a score.
    guess: Status = "scheduled" if score["fullTime.home"].integer is None else "live"
    name = item["status"].require_text("status")
    status, detail = STATUSES.get(name, (guess, words(item["status"])))
    beyond = BEYOND_FULL_TIME.get(score["duration"].text)
    if status == "cancelled" and _was_played(score):
        detail = "Abandoned"
    elif beyond and name == "FINISHED":
        detail = f"After {beyond.lower()}"
    elif status == "live":
        detail = beyond or _minute(item) or detail
    return Volatile(
        status=status,
        detail=detail,
        home=_side(score, "home", status),
        away=_side(score, "away", status),
    )


def _minute(item: Json) -> str:
    """Only paid plans give the minute."""
    minute, added = item["minute"].count, item["injuryTime"].count
    if not minute or item["status"].text == "PAUSED":
        return ""
    return f"{minute}'+{added}'" if added else f"{minute}'"


def _was_played(score: Json) -> bool:
    """A match that was cancelled before it began may still say 0-0."""
    goals = score["fullTime.home"].count + score["fullTime.away"].count
    return goals > 0 or score["halfTime.home"].integer is not None


def _side(score: Json, side: HomeOrAway, status: Status) -> Side:
    total = score[f"fullTime.{side}"]
    called_off = status == "suspended" and total.value is None  # before a ball was kicked
    unplayed = status == "cancelled" and not _was_played(score)
    if called_off or unplayed or status in ("scheduled", "postponed"):
        return Side(score="")
    goals, kicks = total.require_integer("score"), None
    if score["duration"].text == "PENALTY_SHOOTOUT":  # `fullTime` then includes the kicks
        kicks = score[f"penalties.{side}"].integer
        regular = score[f"regularTime.{side}"].integer
        extra = score[f"extraTime.{side}"].count
        goals = goals - (kicks or 0) if regular is None else regular + extra
    return Side(
        score=str(goals),
        points=goals,
        shootout="" if kicks is None else str(kicks),
        shootout_points=kicks,
        # During play `winner` names whoever leads.
        winner=status == "final" and score["winner"].text == f"{side.upper()}_TEAM",
    )


def _slow(score: Json, static: Static, volatile: Volatile) -> Slow:
    home, away = score["halfTime.home"].text, score["halfTime.away"].text
    if not (home and away and volatile.home.score):
        return Slow()
    rows = (
        Row(id=static.away.id, label=static.away.abbreviation, cells=(away, volatile.away.score)),
        Row(id=static.home.id, label=static.home.abbreviation, cells=(home, volatile.home.score)),
    )
    return Slow(line_score=Table(title="Line score", columns=("HT", "T"), rows=rows))
