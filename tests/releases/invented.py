"""The matches that every recorded release imported, by their ids."""

from msgspec.structs import replace

from tests.matches.archive.samples import document, short_game
from tests.matches.cricket.notation import game, turn

SECRET_KEY = "only-for-the-recorded-databases-and-never-for-a-site"
BRIEF = game(turn("home", "6 W"), turn("away", "1"), winner="home", runs=5)
DRAW = game(turn("home", "4 W"), turn("away", "", forfeited=True), overs=None, kind="draw")
CHASE = game(turn("home", "2"), turn("away", "1wd 4"), winner="away", wickets=10)


def _match(played, day, teams=("Curaçao", "Atlas"), gender="male", **info):
    return document(played, dates=[f"2021-04-{day}"], teams=teams, gender=gender, **info)


def _women(played, day, teams, **event):
    return _match(played, day, teams, "female", event={"name": "Invented Cup", **event})


MATCHES = {
    "1": _match(short_game(), 10, registry={"people": {"H1": "0a1b2c3d"}}),
    "2": _match(replace(BRIEF, overs=50), 11, match_type="ODI"),
    "3": _match(DRAW, 12, match_type="MDM"),
    "4": _women(BRIEF, 13, ("Curaçao", "Atlas"), stage="First, or qualifying", group="A"),
    "5": _women(BRIEF, 14, ("Atlas", "Curaçao"), match_number=2),
    "6": _women(BRIEF, 15, ("Atlas", "Curaçao"), stage="Super Three"),
    "7": _women(CHASE, 16, ("Curaçao", "Delta"), stage="Super Three"),
    "8": _women(BRIEF, 17, ("Atlas", "Delta"), stage="Super Three"),
    "9": _women(CHASE, 18, ("Atlas", "Delta"), stage="Final"),
}
