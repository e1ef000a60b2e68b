"""Which failures concern which leagues. Those of a source that no league shows concern nobody."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import quote

from django.conf import settings

from cachelayer import Gate
from cachelayer.gate import Status
from cachelayer.ops import Breaker, breaker
from matches.models import League


@dataclass(frozen=True)
class Faults:
    own: list[Breaker]
    others: list[Breaker]

    @classmethod
    def of(cls, leagues: Iterable[League]) -> "Faults":
        feeds, faults = {quote(league.feed) for league in leagues}, cls([], [])
        for one in breaker.failing():
            feed = _feed(one)
            (faults.others if feed and feed not in feeds else faults.own).append(one)
        return faults

    def at(self, provider: str) -> list[Breaker]:
        return [one for one in self.own if _feed(one).startswith(f"{provider}/")]

    def status(self, gate: Gate) -> Status:
        """Leave out an error that was another league's, unless it has stopped every call."""
        status = gate.status()
        foreign = {one.error for one in self.others} - {one.error for one in self.own}
        if status.open_for is None and status.error in foreign:
            return replace(status, error="")
        return status


def _feed(one: Breaker) -> str:
    """Find the league in a key such as `board:espn/football/nfl:2025-12-07`, if it has one."""
    providers = tuple(f"{name}/" for name in settings.PROVIDERS)
    return next((part for part in one.key.split(":") if part.startswith(providers)), "")
