"""Pages of plays, newest first. A page is named by a cursor that later plays do not move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cachelayer import NotFound, Reading
from matches.data import Play

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page:
    plays: Sequence[Play]
    older: str = ""  # the next page's cursor
    readings: Sequence[Reading[Any]] = ()  # whatever was read besides the commentary
    partial: bool = False


def newest_first(plays: Iterable[Play], *, key_only: bool) -> list[Play]:
    return [play for play in plays if play.key or not key_only][::-1]


def page_of(plays: Sequence[Play], cursor: str, *, key_only: bool) -> Page:
    """The cursor is the id of the play that the page starts with."""
    if cursor:
        start = next((place for place, play in enumerate(plays) if play.id == cursor), None)
        if start is None:
            raise NotFound("There is no such page of plays.")
        plays = plays[: start + 1]
    told = newest_first(plays, key_only=key_only)
    return Page(told[:PAGE_SIZE], told[PAGE_SIZE].id if len(told) > PAGE_SIZE else "")


def periods_of(plays: Iterable[Play]) -> dict[str, str]:
    """Give the cursor at which each period ends."""
    return {play.period: play.id for play in plays if play.period}
