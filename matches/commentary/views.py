"""The commentary page, and plays, win probability and previews as JSON."""

from dataclasses import dataclass
from typing import Any

from django.utils.http import urlencode
from drf_spectacular.utils import OpenApiParameter

from cachelayer import Reading
from cachelayer.edge import Vary
from matches.data import Chance, Commentary, Data, Play, Preview
from matches.directory import Directory
from matches.fragments import Fragments, read_commentary, read_match, read_preview
from matches.lifetimes import LIFETIMES
from matches.models import League
from matches.views.base import Content, PageView, PublicView
from matches.views.errors import BadParameter
from matches.views.schema import documented

from .chart import win_chart
from .innings import InningsReader
from .paging import Page, page_of, periods_of

PAGE = OpenApiParameter("page", description="As `next` gives it. Default: the newest plays.")
KEY = OpenApiParameter("key", bool, description="Whether to list key moments only.")
TRUTHS = {"": False, "0": False, "false": False, "1": True, "true": True}
MOST_PERIODS = 8  # to offer as links; baseball's half-innings are too many, and short


class PlaysReply(Data, kw_only=True):
    """`plays` is newest first. `next` is the address of older ones, and null on the last page."""

    plays: tuple[Play, ...]
    next: str | None


class WinProbabilityReply(Data, kw_only=True):
    """Oldest first, and empty if the provider gives none."""

    win_probability: tuple[Chance, ...]


class PreviewReply(Data, kw_only=True):
    """`preview` is null once the match has started, and if the provider gives none."""

    preview: Preview | None


@dataclass(frozen=True)
class Told:
    """A match with its commentary, of which there is no entry if its provider has none."""

    league: League
    match: Fragments
    entry: Reading[Commentary] | None

    @classmethod
    def read(cls, site: Directory, slug: str, match_id: str) -> "Told":
        league = site.league(slug)
        # The match comes first, so the plays are never older than the version that is announced.
        match = read_match(league, match_id, scorecard=league.backend.has_commentary)
        return cls(league, match, read_commentary(league, match_id))

    @property
    def commentary(self) -> Commentary:
        return self.entry.value if self.entry else Commentary()

    def page(self, cursor: str, *, key_only: bool) -> Page:
        if not self.commentary.paged:
            return page_of(self.commentary.plays, cursor, key_only=key_only)
        reader = InningsReader(self.league.feed, self.match.static.value.id, self.commentary)
        return reader.page(cursor, key_only=key_only)

    @property
    def periods(self) -> dict[str, str]:
        """Give each period's cursor. The latest has none, so that its page goes on growing."""
        paged = {innings.title: str(innings.number) for innings in self.commentary.paged}
        cursors = paged or periods_of(self.commentary.plays)
        return cursors | {list(cursors)[-1]: ""} if 1 < len(cursors) <= MOST_PERIODS else {}

    def content(self, data: Any, page: Page = Page(())) -> Content:  # noqa: B008 (it is frozen)
        entry, versions = self.entry or self.match.static, self.match.versions
        return Content(
            data,
            [entry, self.match.static, *page.readings],
            {"commentary": LIFETIMES.age(entry.as_of, entry.fresh_for)},
            depends_on=self.match.volatile.value.status,
            headers={"X-Versions": f"slow={versions['slow']}"},
            partial=page.partial,
        )


class PlaysView(PublicView):
    # A page that has been told of a new version asks for it by number, past any older copy.
    vary = Vary(frozenset({"page", "key", "v"}))

    def read(self, site: Directory) -> Content:
        told = Told.read(site, self.kwargs["league"], self.kwargs["id"])
        page = told.page(self.cursor, key_only=self.key_only)
        return told.content(lambda: self.show(told, page), page)

    def show(self, told: Told, page: Page) -> Any:
        raise NotImplementedError

    @property
    def cursor(self) -> str:
        return self.request.query_params.get("page", "")

    @property
    def key_only(self) -> bool:
        asked = TRUTHS.get(self.request.query_params.get("key", "").lower())
        if asked is None:
            raise BadParameter("key", "must be true or false")
        return asked

    def address(self, cursor: str, *, key_only: bool) -> str:
        query = {"key": "true" if key_only else "", "page": cursor}
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.request.path}?{given}" if given else self.request.path

    def older(self, page: Page) -> str | None:
        return self.address(page.older, key_only=self.key_only) if page.older else None


@documented("plays", PlaysReply, "A page of a match's plays", PAGE, KEY, also=[429])
class PlaysApi(PlaysView):
    def show(self, told: Told, page: Page) -> PlaysReply:
        return PlaysReply(plays=tuple(page.plays), next=self.older(page))


class CommentaryPage(PlaysView, PageView):
    """A page of its own for a visitor without script. The match page shows its region in a tab."""

    template = "matches/commentary/page.html"

    def show(self, told: Told, page: Page) -> dict[str, Any]:
        periods = {} if self.key_only else told.periods
        return {
            "league": told.league,
            "static": told.match.static.value,
            "volatile": told.match.volatile.value,
            "chart": win_chart(told.commentary),
            "plays": page.plays,
            "older": self.older(page),
            "cursor": self.cursor,
            "key_only": self.key_only,
            "key_moments": self.address("", key_only=True),
            "periods": [
                (name, self.address(cursor, key_only=False), cursor == self.cursor)
                for name, cursor in periods.items()
            ],
        }


@documented("win_probability", WinProbabilityReply, "A match's win probability, play by play")
class WinProbabilityApi(PublicView):
    def read(self, site: Directory) -> Content:
        told = Told.read(site, self.kwargs["league"], self.kwargs["id"])
        chances = told.commentary.win_probability
        return told.content(lambda: WinProbabilityReply(win_probability=chances))


@documented("preview", PreviewReply, "What is known of a match before it starts")
class PreviewApi(PublicView):
    def read(self, site: Directory) -> Content:
        league = site.league(self.kwargs["league"])
        match = read_match(league, self.kwargs["id"])
        found = read_preview(league, match)
        entry = found or match.static
        return Content(
            lambda: PreviewReply(preview=found.value if found else None),
            [entry],
            {"preview": LIFETIMES.age(entry.as_of, entry.fresh_for)},
            partial=match.slow is None,
        )
