"""Which addresses a visitor may have the site call."""

import re

from django.conf import settings
from django.utils.http import is_same_domain

# Narrow enough that every URL parser finds the same host in it.
ENDPOINT = re.compile(
    r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[\w.~%!$&'()*+,;=:@/?-]*", re.ASCII
)
LONGEST_ENDPOINT = 1024


def service_of(endpoint: str) -> str | None:
    """Return the item of `PUSH_SERVICES` that allows this address, if one does."""
    found = ENDPOINT.fullmatch(endpoint) if len(endpoint) <= LONGEST_ENDPOINT else None
    allowing = (name for name in settings.PUSH_SERVICES if found and is_same_domain(found[1], name))
    return next(allowing, None)
