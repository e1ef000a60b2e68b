"""Finding the header, and what each column under it is for."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from matches.scoring import names

from .cells import Grid
from .options import BadSheet

HEADER_WITHIN = 30  # rows
# Each role's headings, without spaces. A later group is tried only if the earlier finds nothing.
HEADINGS = {
    "date": ("date matchdate gamedate fixturedate datetime dateandtime startdate", "day kickoff"),
    "time": ("time starttime kickofftime kotime", "kickoff ko start"),
    "home": ("home hometeam homeside homeclub team1 teama homeneutral", "host hosts"),
    "away": (
        "away awayteam awayside awayclub team2 teamb visitor visitors visitingteam visitorneutral",
        "guest guests",
    ),
    "home_score": ("homescore homegoals homepoints homeruns hometeamscore fthg score1", "hg"),
    "away_score": (
        "awayscore awaygoals awaypoints awayruns awayteamscore visitorscore ftag score2",
        "ag",
    ),
    "result": ("ft score finalscore fulltime fulltimescore", "result"),
    "status": ("status",),
    "round": ("round roundnumber roundno", "matchday matchweek gameweek week wk", "stage"),
    "venue": ("venue", "location ground stadium", "pitch field court"),
    "counts": ("countsintable",),
}
NEEDED = ("date", "home", "away")

Columns = dict[str, int]


def find_header(grids: Iterable[Grid], chosen: Mapping[str, str]) -> tuple[int, list[str], Grid]:
    """Return the header's row number, its cells, and the rows below it."""
    if unknown := sorted(chosen.keys() - HEADINGS.keys()):
        raise BadSheet(f"--column {unknown[0]}: a column's role is one of {', '.join(HEADINGS)}.")
    nearest: tuple[int, int, list[str]] = (0, 0, [])
    for grid in grids:
        for number, row in enumerate(islice(grid, HEADER_WITHIN), 1):
            found = sum(bool(_candidates(role, row, chosen)) for role in NEEDED)
            if found == len(NEEDED):
                return number, row, grid
            nearest = max(nearest, (found, -number, row))
    found, number, row = nearest
    if not found:
        raise BadSheet(
            "No row has the headings Date, Home and Away. Name the columns with --column, as in "
            "--column home=Hosts, or if the file is not UTF-8 give --encoding."
        )
    role = next(role for role in NEEDED if not _candidates(role, row, chosen))
    raise BadSheet(f"Row {-number} has no {role} column. Name it with --column {role}=HEADING.")


def assign(header: list[str], chosen: Mapping[str, str]) -> Columns:
    columns: Columns = {}
    for role in HEADINGS:
        if role == "result" and {"home_score", "away_score"} <= columns.keys():
            continue  # beside two scores, such a column only says who won
        if role.endswith("_score") and chosen.get("result"):
            continue
        found = [n for n in _candidates(role, header, chosen) if n not in columns.values()]
        if len(found) > 1:
            which = " and ".join(f"{n + 1} ({header[n]})" for n in found)
            raise BadSheet(
                f"Columns {which} could each be the {role}. "
                f"Choose one with --column {role}={found[0] + 1}."
            )
        if found:
            columns[role] = found[0]
        elif chosen.get(role):
            raise BadSheet(f"--column {role}: no free column is called {chosen[role]!r}.")
    for role, partner in (("home_score", "away_score"), ("away_score", "home_score")):
        if role in columns and partner not in columns and "result" not in columns:
            raise BadSheet(
                f"There is no {partner} column. Name it with --column {partner}=HEADING."
            )
    return columns


def _candidates(role: str, row: list[str], chosen: Mapping[str, str]) -> list[int]:
    if role in chosen and chosen[role].isdecimal():
        return [n for n in range(len(row)) if str(n + 1) == chosen[role]]
    keys = [_key(cell) for cell in row]
    groups = [_key(chosen[role])] if role in chosen else HEADINGS[role]
    found = ([n for n, key in enumerate(keys) if key in group.split()] for group in groups)
    return next(filter(None, found), [])


def _key(heading: str) -> str:
    """`Kick-off (local):` is `kickoff`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", names.key(heading[:100]))
