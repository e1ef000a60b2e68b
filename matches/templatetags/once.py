"""Tags that render a part of a page once. Pages change every few seconds, but mostly stay."""

import re
from collections.abc import Hashable
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from cachelayer.ops import Lru
from matches.listings import Listed

register = template.Library()

INDENT = re.compile(r"\n\s+")
BYTES = 48 * 2**20
KEY_BYTES = 2000  # a listed match, which its key keeps alive
parts: Lru[tuple[Hashable, str]] = Lru(lambda: BYTES)


class WatchedZone(tzinfo):
    """Stands in for a zone, to learn whether a template gives any time in it."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self.used = False

    def _use(self) -> tzinfo:
        self.used = True
        return self._zone

    def fromutc(self, moment: datetime, /) -> datetime:
        return moment.replace(tzinfo=UTC).astimezone(self._use())

    def utcoffset(self, moment: datetime | None, /) -> timedelta | None:
        return self._use().utcoffset(moment)

    def dst(self, moment: datetime | None, /) -> timedelta | None:
        return self._use().dst(moment)

    def tzname(self, moment: datetime | None, /) -> str | None:
        return self._use().tzname(moment)


@register.simple_tag
def listed(name: str, slug: str, match: Listed) -> str:
    """Render one match of a list for every zone, or if it gives a time, for those that agree."""
    everywhere = (name, slug, match)
    if kept := parts.get(everywhere):
        return kept[1]
    moments = (match.static.start, match.confirmed_at)
    clocks = [timezone.localtime(moment) for moment in moments if moment]
    here = (*everywhere, *((clock.utcoffset(), clock.tzname()) for clock in clocks))
    if kept := parts.get(here):
        return kept[1]
    zone = WatchedZone(timezone.get_current_timezone())
    with timezone.override(zone):
        text = render_to_string(name, {"slug": slug, "match": match})
    return _keep(here if zone.used else everywhere, text)


@register.simple_tag(takes_context=True)
def once(
    context: template.Context, name: str, *depends_on: Hashable, state: Hashable = None
) -> str:
    """Include a template whose output follows from the other arguments and the site's set-up.

    Only the latest `state` is kept, or those that will never come again would push out the rest.
    """
    key = (name, context.get("edition"), *depends_on)
    if (kept := parts.get(key)) and kept[0] == state:
        return kept[1]
    names: dict[Any, Any] = context.flatten()
    return _keep(key, render_to_string(name, names), state)


@register.simple_tag(takes_context=True)
def section(context: template.Context, name: str) -> str:
    """Include a part of a match page that does not follow the score."""
    versions, status = context["versions"], context["volatile"].status
    match = (context["league"].slug, context["static"].id)
    return once(context, name, match, state=(versions["static"], versions["slow"], status))


@register.filter(is_safe=True)
def unindented(html: str) -> str:
    return INDENT.sub("\n", html)


def _keep(key: Hashable, text: str, state: Hashable = None) -> str:
    html = SafeString(unindented(text))
    parts.put(key, (state, html), len(html) + KEY_BYTES)
    return html
