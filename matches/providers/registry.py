"""The providers named in `settings.PROVIDERS`, one instance of each per process."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from .base import Provider


@cache
def get_provider(name: str) -> Provider:
    provider_class: type[Provider] = import_string(settings.PROVIDERS[name])
    return provider_class(name)


def open_feed(feed: str) -> tuple[Provider, str]:
    """Split a feed such as `espn/football/nfl` into its provider and source.

    Entries are keyed by feed and not by slug, so a league that is pointed elsewhere never shows
    its old data, and a worker needs no database to refresh one.
    """
    name, _, source = feed.partition("/")
    return get_provider(name), source
