"""A summary's line-ups, with a soccer side in the order of its formation."""

import re
from itertools import islice

from matches.data import Player, Squad
from matches.providers.vendor_json import Json

FORMATION = re.compile(r"[1-6](?:-[1-6]){1,4}")
NO_POSITION = ("UKN", "SUB")
# From a side's own goal forwards. A position may carry a suffix, as in CD-L.
DEPTHS = ("G", "SW", "CD CB D LB RB", "DM LWB RWB", "CM M LM RM", "AM", "CF LF RF RCF LCF", "F")
DEPTH = {position: depth for depth, line in enumerate(DEPTHS) for position in line.split()}


def squad(roster: Json) -> Squad | None:
    players = [_player(entry) for entry in roster["roster"] if entry["athlete.displayName"].text]
    if not players:
        return None
    starters = [player for player in players if player.starter]
    bench = [player for player in players if not player.starter]
    formation = roster["formation"].text
    lines = [1, *map(int, formation.split("-"))] if FORMATION.fullmatch(formation) else []
    if not lines or sum(lines) != len(starters):
        return Squad(players=(*starters, *bench))
    return Squad(players=(*_line_up(starters, lines), *bench), formation=formation)


def _player(entry: Json) -> Player:
    position = entry["position.abbreviation"].text
    return Player(
        id=entry["athlete.id"].text,
        name=entry["athlete.displayName"].text,
        number=entry["jersey"].text,
        position="" if position in NO_POSITION else position,
        starter=entry["starter"].flag,
        captain=entry["captain"].flag,
    )


def _line_up(starters: list[Player], lines: list[int]) -> list[Player]:
    by_depth = iter(sorted(starters, key=_depth))
    return [player for size in lines for player in sorted(islice(by_depth, size), key=_across)]


def _depth(player: Player) -> int:
    return DEPTH.get(player.position.partition("-")[0], DEPTH["M"])


def _across(player: Player) -> int:
    """Place a player from left to right: LB, CD-L, CD, CD-R, RB."""
    wing = {"L": -2, "R": 2}.get(player.position[:1], 0)
    return wing or {"-L": -1, "-R": 1}.get(player.position[-2:], 0)
