"""How lists of matches are grouped and labelled."""

from collections.abc import Iterator, Sequence

from django import template

from matches.home import Listed
from matches.models import League
from matches.providers import Provider

register = template.Library()

CROWDED = 16  # a full Sunday of the NFL still shows whole
FIRST_FEW = 5  # lists.css shows no more of a crowded league's than these
HEADINGS = {
    "live": "Live",
    "suspended": "Live",
    "scheduled": "Upcoming",
    "final": "Finished",
    "postponed": "Called off",
    "cancelled": "Called off",
}


@register.filter
def by_stage(matches: Sequence[Listed]) -> list[tuple[str, list[Listed]]]:
    groups: dict[str, list[Listed]] = {heading: [] for heading in HEADINGS.values()}
    for match in matches:
        groups[HEADINGS[match.volatile.status]].append(match)
    return [(heading, group) for heading, group in groups.items() if group]


@register.filter
def crowded(matches: Sequence[Listed]) -> bool:
    """Say whether a league's day would push the leagues after it out of sight."""
    return len(matches) > CROWDED


@register.filter
def shortlist(matches: Sequence[Listed]) -> Sequence[Listed]:
    return list(_worth_sending(matches)) if crowded(matches) else matches


def _worth_sending(matches: Sequence[Listed]) -> Iterator[Listed]:
    """Keep what will be shown, and each team's nearest match or doubleheader for a star to pin."""
    seen: set[str] = set()
    for place, match in enumerate(matches):
        teams = {match.static.home.id, match.static.away.id}
        if place < FIRST_FEW or match.volatile.status == "live" or match.game or teams - seen:
            yield match
        seen |= teams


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
