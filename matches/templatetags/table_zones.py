"""The marks that tell a table's qualification and relegation zones apart."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from django import template

from matches.data import Standing, Zone

register = template.Library()

UP, DOWN = ("up1", "up2", "up3", "up4", "up5"), ("down1", "down2")  # classes in tables.css


@register.filter
def zone_marks(rows: Iterable[Standing]) -> dict[Zone, str]:
    """Give the zones their marks from the outside in, and list them from the top down."""
    by_rank = sorted(rows, key=lambda row: row.rank)
    zones = list(dict.fromkeys(row.zone for row in by_rank if row.zone))
    up = zip((zone for zone in zones if not zone.down), cycle(UP))
    down = zip((zone for zone in reversed(zones) if zone.down), cycle(DOWN))
    return dict((*up, *reversed(list(down))))


@register.filter
def mark_in(zone: Zone, marks: Mapping[Zone, str]) -> str:
    return marks[zone]
