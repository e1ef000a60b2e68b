"""Each league's home in each zone, as a visitor would find it now."""

import time
from typing import NamedTuple

from cachelayer import Unavailable
from cachelayer.trace import tracing
from matches.listings import home_call, pick_day
from matches.models import League, Zone


class Cell(NamedTuple):
    zone: Zone
    state: str = "cold"
    age: float | None = None


class Row(NamedTuple):
    league: League
    cells: list[Cell]


def rows(leagues: list[League], zones: list[Zone]) -> list[Row]:
    # An archive's latest day is itself an entry, which must not be waited for.
    with tracing(cached_only=True):
        return [Row(league, [_cell(league, zone) for zone in zones]) for league in leagues]


def _cell(league: League, zone: Zone) -> Cell:
    try:
        reading = home_call(league, zone.name, pick_day(league, zone.name).nearest).stored()
    except Unavailable:
        return Cell(zone)
    if reading is None or reading.usable_until <= time.time():
        return Cell(zone)
    return Cell(zone, "fresh" if reading.state == "hit" else "stale", reading.age)
