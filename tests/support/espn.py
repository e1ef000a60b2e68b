"""Small invented replies in ESPN's shape, and a league that serves them from a stub.

nfl = StubLeague(stub, "football/nfl", [event("401", home=7, away=3)])
nfl.events = [event("401", home=14, away=3)]  # the next call sees the touchdown
"""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from .stub import NOT_FOUND, Reply

EASTERN = ZoneInfo("America/New_York")
HOME = {"id": "1", "displayName": "Harbour Herons", "name": "Herons", "abbreviation": "HAR"}
AWAY = {"id": "2", "displayName": "Valley Voles", "name": "Voles", "abbreviation": "VAL"}
STATUSES = {  # ours: ESPN's name, state, completed and words
    "scheduled": ("STATUS_SCHEDULED", "pre", False, "Scheduled"),
    "live": ("STATUS_IN_PROGRESS", "in", False, "8:10 - 2nd"),
    "suspended": ("STATUS_SUSPENDED", "post", False, "Suspended"),
    "postponed": ("STATUS_POSTPONED", "post", False, "Postponed"),
    "cancelled": ("STATUS_CANCELED", "post", False, "Canceled"),
    "final": ("STATUS_FINAL", "post", True, "Final"),
}


def event(id="401", status="live", *, home=0, away=0, start=None, detail=None, period=2, **more):
    """A game of any sport but cricket.

    `status` is a key of STATUSES or a row like theirs. `home` and `away` are scores, or a
    competitor's fields. Anything more goes into the competition, such as `situation`.
    """
    name, state, completed, words = STATUSES.get(status, status)
    kind = {"name": name, "state": state, "completed": completed, "description": words}
    sides = [_competitor("home", HOME, home), _competitor("away", AWAY, away)]
    for side, other in (sides, sides[::-1]):
        if completed and "winner" not in side:
            side["winner"] = int(side["score"]) > int(other["score"])
    progress = {"period": period, "type": kind | {"shortDetail": detail or words}}
    return _event(id, start, {"status": progress, "competitors": sides} | more)


def cricket_event(id="501", state="in", *, innings=(), summary="", start=None, **more):
    """A cricket match. `innings` are made by `innings_line`, in the order they were played."""
    sides = []
    for side, team in (("home", HOME), ("away", AWAY)):
        lines = [
            line | {"period": number, "isBatting": line["side"] == side}
            for number, line in enumerate(innings, 1)
        ]
        score = " & ".join(line["score"] for line in lines if line["isBatting"])
        sides.append(_competitor(side, team, {"score": score, "linescores": lines}))
    kind = {"state": state, "description": {"pre": "Scheduled", "in": "Live"}.get(state, "Result")}
    progress = {"period": len(innings), "summary": summary, "type": kind}
    return _event(id, start, {"status": progress, "competitors": sides} | more)


def innings_line(side, runs, wickets, overs, *, tail="", **more):
    """One innings. `tail` is ESPN's aside, such as "16/20 ov, target 156"."""
    score = f"{runs}/{wickets}" if wickets < 10 else str(runs)
    score += f" ({tail})" if tail else ""
    return {"side": side, "runs": runs, "wickets": wickets, "overs": overs, "score": score} | more


def cricketer(name, period, *, role="player", dismissal="", **stats):
    """One entry of a cricket summary's `rosters[].roster`, with figures for one innings."""
    figures = statistics(**stats) | {"batting": {"outDetails": {"shortText": dismissal}}}
    return {
        "athlete": {"id": name, "displayName": name},
        "activeName": role,
        "linescores": [{"period": period, "statistics": figures}],
    }


def statistics(**stats):
    return {"categories": [{"stats": named(**stats)}]}


def named(**stats):
    return [{"name": k, "value": v, "displayValue": str(v)} for k, v in stats.items()]


def by_team(field, home, away, **more):
    """A summary's list with an item for each team, away side first."""
    return [{"team": AWAY, field: away} | more, {"team": HOME, field: home} | more]


def scoreboard(events, **league):
    return {"leagues": [{"name": "Invented League"} | league], "events": list(events)}


def summary(event, **parts):
    """The summary of any scoreboard event, recorded ones included, in the same state."""
    game = event["competitions"][0]
    header = {"id": event["id"], "competitions": [game], "league": {"name": "Invented League"}}
    return {"header": header, "gameInfo": {"venue": game.get("venue", {})}} | parts


def _competitor(side, team, given):
    fields = given if isinstance(given, dict) else {"score": str(given)}
    return {"id": team["id"], "homeAway": side, "team": team, "score": "0"} | fields


def _event(id, start, game):
    date = f"{(start or datetime.now(UTC)).astimezone(UTC):%Y-%m-%dT%H:%MZ}"
    game = {"id": str(id), "date": date, "venue": {"fullName": "Quay Park"}} | game
    return {"id": str(id), "date": date, "competitions": [game]}


def _days(event):
    start = datetime.fromisoformat(event["date"]).astimezone(EASTERN)
    end = datetime.fromisoformat(event["competitions"][0].get("endDate", start.isoformat()))
    return f"{start:%Y%m%d}", f"{end:%Y%m%d}"


class StubLeague:
    """Serves one source. Change any attribute at any time; the next call sees it.

    A scoreboard lists the events of the Eastern day asked for, or all if `by_day` is false.
    A summary comes from `summaries`, or is made up from the event with that id.
    """

    def __init__(self, stub, source, events=(), *, by_day=True):
        self.events = list(events)
        self.by_day = by_day
        self.failing_days = set()  # such as "20251207", whose scoreboard is then a 500
        self.league = {}  # more fields for `leagues[0]`, such as the calendar
        self.summaries = {}
        self.standings = {"name": "Invented League", "children": []}
        self.leaders = {"leaders": {"categories": []}}
        self.news = {"articles": []}
        self.season = {"year": 2031, "type": 2, "displayName": "2030-31"}
        self.athletes = [{"id": "9", "displayName": "Ada Quill", "jersey": "7"}]
        site = f"/apis/site/v2/sports/{source}"
        stub.routes |= {
            f"{site}/scoreboard": self._scoreboard,
            f"{site}/summary": self._summary,
            f"{site}/news": lambda call: self.news,
            f"/apis/v2/sports/{source}/standings": lambda call: self.standings,
            f"/apis/site/v3/sports/{source}/leaders": lambda call: self.leaders,
            f"{site}/teams": {
                "sports": [{"leagues": [{"teams": [{"team": HOME}, {"team": AWAY}]}]}]
            },
        }
        for team in (HOME, AWAY):
            page = f"{site}/teams/{team['id']}"
            stub.routes[f"{page}/schedule"] = lambda call, team=team: self._schedule(team)
            stub.routes[f"{page}/roster"] = lambda call: {"athletes": self.athletes}

    def _schedule(self, team):
        events = [
            scheduled(one)
            for one in self.events
            if any(side["id"] == team["id"] for side in one["competitions"][0]["competitors"])
        ]
        return {"team": team, "season": self.season, "events": events}

    def _scoreboard(self, call):
        events, day = self.events, call.query.get("dates")
        if day in self.failing_days:
            return Reply({"code": 500}, status=500)
        if self.by_day and day:
            n = len(day)  # a day, or a month
            events = [one for one in events if _days(one)[0][:n] <= day <= _days(one)[1][:n]]
        return scoreboard(events, **self.league)

    def _summary(self, call):
        wanted = call.query.get("event")
        if wanted in self.summaries:
            return self.summaries[wanted]
        return next((summary(one) for one in self.events if one["id"] == wanted), NOT_FOUND)


def scheduled(event):
    """Any scoreboard event as a team's schedule has it, with a score only once it is over."""
    game = event["competitions"][0]
    over = game["status"]["type"]["completed"]
    sides = [
        side | {"score": {"displayValue": side["score"]} if over else None}
        for side in game["competitors"]
    ]
    return event | {"competitions": [game | {"competitors": sides}]}
