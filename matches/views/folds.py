"""One league's matches, from which a script adds a followed team's to a league that is folded."""

from dataclasses import replace

from matches.directory import Directory
from matches.listings import read_strip

from .base import Content, PageView
from .parameters import zone_of
from .scores import ScoresApi, strip_content


class LeagueCards(PageView):
    template = "matches/sections/league.html"
    part = "matches/parts/card.html"
    vary = ScoresApi.vary

    def read(self, site: Directory) -> Content:
        zone = zone_of(self.request)
        strip = read_strip([site.league(self.kwargs["league"])], zone.name)
        context = zone.context() | {"strip": strip, "part": self.part}
        return replace(strip_content(strip, zone), data=lambda: context)


class LeagueChips(LeagueCards):
    part = "matches/parts/chip.html"
