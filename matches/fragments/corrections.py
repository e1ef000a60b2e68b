"""Having a match read again before its time."""

from cachelayer import NotFound, Unavailable
from matches.models import League

from .loaders import loader_of, summary
from .match import read_match
from .slots import refs, supplements


def expire_match(feed: str, match_id: str) -> None:
    for ref in (summary.at(feed, match_id), *refs(feed, match_id), *supplements(feed, match_id)):
        ref.expire()


def purge_match(feed: str, match_id: str) -> bool:
    """Delete a match's entries, and say whether it had any."""
    entries = (summary.at(feed, match_id), *refs(feed, match_id), *supplements(feed, match_id))
    found = any(ref.stored() for ref in entries)
    for ref in entries:
        ref.purge()
    return found


def refresh_match(league: League, match_id: str) -> None:
    """Load every fragment now, or raise `Unavailable` and keep the old ones as stale."""
    feed = league.feed
    expire_match(feed, match_id)
    if known := refs(feed, match_id).known.stored():
        loader_of(feed, match_id, known.value.score_source).refresh()  # past any load that hangs
    found = read_match(league, match_id)
    if not found.slow or not (slow := found.slow.ref.stored()) or slow.state == "stale":
        try:
            summary.at(feed, match_id).load()
        except NotFound as error:  # the match itself has just been found
            raise Unavailable("The provider has no summary of it.") from error
