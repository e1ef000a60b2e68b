"""How lists of matches are grouped and labelled."""

from collections.abc import Sequence
from typing import Protocol

from django import template

from matches.data import Volatile
from matches.models import League
from matches.providers import Provider

register = template.Library()

HEADINGS = {
    "live": "Live",
    "suspended": "Live",
    "scheduled": "Upcoming",
    "final": "Finished",
    "postponed": "Called off",
    "cancelled": "Called off",
}


class Listed(Protocol):
    @property
    def volatile(self) -> Volatile: ...


@register.filter
def by_stage(matches: Sequence[Listed]) -> list[tuple[str, list[Listed]]]:
    groups: dict[str, list[Listed]] = {heading: [] for heading in HEADINGS.values()}
    for match in matches:
        groups[HEADINGS[match.volatile.status]].append(match)
    return [(heading, group) for heading, group in groups.items() if group]


@register.filter
def zone_label(zone: str) -> str:
    return zone.replace("_", " ")


@register.filter
def city(zone: str) -> str:
    return zone_label(zone.rsplit("/", 1)[-1])


@register.filter
def backends(leagues: Sequence[League]) -> list[Provider]:
    """Name each provider once, since the strip shows them all and each is owed its credit."""
    return list({league.provider: league.backend for league in leagues}.values())
