"""Filters for the admin's pages."""

from datetime import datetime

from django import template
from django.utils import timezone

register = template.Library()


@register.filter
def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


@register.filter
def ago(moment: datetime) -> str:
    return f"{duration(max(0, (timezone.now() - moment).total_seconds()))} ago"
