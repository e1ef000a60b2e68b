"""What a game's periods are called."""

from matches.cricket.cards import ordinal
from matches.providers.vendor_json import Json

from .contest import Contest

USUAL = {"soccer": 2, "football": 4, "basketball": 4, "baseball": 9, "hockey": 3}
UNITS = {2: "half", 3: "period", 4: "quarter"}  # by the number of periods in regulation
SHOOTOUT = "SO"
HOCKEY_SHOOTOUT = 5


def regulation(contest: Contest) -> int:
    stated = contest.summary["format.regulation.periods"].count
    return stated if 0 < stated <= 9 else USUAL[contest.sport]


def name(contest: Contest, number: int) -> str:
    extra = number - regulation(contest)
    if extra <= 0 or contest.sport == "baseball":
        return ordinal(number)
    if contest.sport == "soccer":
        return "ET"
    if number == HOCKEY_SHOOTOUT and _went_to_a_shootout(contest):
        return SHOOTOUT
    return "OT" if extra == 1 else f"{extra}OT"


def heading(contest: Contest, period: Json) -> str:
    """Name a play's period in full: "2nd half", "Top 9th", "Overtime"."""
    number, usual = period["number"].count, regulation(contest)
    if number < 1:
        return ""
    if contest.sport == "baseball":
        return f"{period['type'].text} {ordinal(number)}".strip()
    if number <= usual:
        return f"{ordinal(number)} {UNITS.get(usual, 'period')}"
    if contest.sport == "soccer":
        return "Extra time" if number <= usual + 2 else "Shoot-out"
    short = name(contest, number)
    return {SHOOTOUT: "Shoot-out", "OT": "Overtime"}.get(short, short)


def _went_to_a_shootout(contest: Contest) -> bool:
    """Go by ESPN's word: in the play-offs, hockey's fifth period is a second overtime."""
    kind = contest.progress["type"]
    return kind["shortDetail"].text.endswith(SHOOTOUT) or "SHOOTOUT" in kind["name"].text
