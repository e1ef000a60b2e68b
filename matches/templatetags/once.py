"""Tags that render a part of a page once. Pages change every few seconds, but mostly stay."""

import re
from collections.abc import Callable, Hashable
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import localtime

from cachelayer.lru import Lru
from matches.listings import Listed

register = template.Library()

INDENT = re.compile(r"\n\s+")
BYTES = 24 * 2**20
KEY_BYTES = 2000  # a listed match, which its key keeps alive
parts: Lru[SafeString] = Lru(lambda: BYTES)


@register.simple_tag
def listed(name: str, slug: str, match: Listed) -> str:
    """Render one match of a list, for all the zones whose clocks agree at the times it gives."""
    moments = (match.static.start, getattr(match, "confirmed_at", None))
    clocks = [localtime(moment) for moment in moments if moment]
    key = (name, slug, match, *((clock.utcoffset(), clock.tzname()) for clock in clocks))
    return _once(key, lambda: render_to_string(name, {"slug": slug, "match": match}))


@register.simple_tag(takes_context=True)
def once(context: template.Context, name: str, *depends_on: Hashable) -> str:
    """Include a template whose output follows from the other arguments alone."""
    names: dict[Any, Any] = context.flatten()
    return _once((name, *depends_on), lambda: render_to_string(name, names))


@register.simple_tag(takes_context=True)
def section(context: template.Context, name: str) -> str:
    """Include a part of a match page that does not follow the score."""
    versions, status = context["versions"], context["volatile"].status
    match = (context["league"].slug, context["static"].id)
    return once(context, name, match, versions["static"], versions["slow"], status)


@register.filter(is_safe=True)
def unindented(html: str) -> str:
    return INDENT.sub("\n", html)


def _once(key: Hashable, render: Callable[[], str]) -> str:
    if (html := parts.get(key)) is None:
        html = SafeString(unindented(render()))
        parts.put(key, html, len(html) + KEY_BYTES)
    return html
