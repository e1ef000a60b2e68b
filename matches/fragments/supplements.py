"""Reading what a summary holds besides the fragments: the commentary and the preview."""

from cachelayer import NotFound, Reading, Unavailable, peek
from matches.data import Commentary, Preview
from matches.models import League

from .loaders import summary
from .match import Fragments
from .slots import supplements


def read_commentary(league: League, match_id: str) -> Reading[Commentary] | None:
    """Read that of a match which has been found. It is None if the provider gives none."""
    if not league.backend.has_commentary:
        return None
    ref, loader = supplements(league.feed, match_id).commentary, summary.at(league.feed, match_id)
    [found] = peek(ref)
    if found is None:
        try:
            loaded = loader.load(optional=True)
            if not ref.stored():  # it was evicted while the summary rests
                loader.load(newer_than=loaded)
        except NotFound as error:
            raise Unavailable("The provider has no summary of it.") from error
        [found] = peek(ref)
    if found is None:
        raise Unavailable("The commentary was removed while it was being read", retry_after=1)
    return found


def stored_commentary(feed: str, match_id: str) -> Reading[Commentary] | None:
    return supplements(feed, match_id).commentary.stored()


def read_preview(league: League, match: Fragments) -> Reading[Preview] | None:
    """Read that of a match which has not started, without ever waiting for it."""
    if match.volatile.value.status not in ("scheduled", "postponed"):
        return None
    [found] = peek(supplements(league.feed, match.static.value.id).preview)
    return found
