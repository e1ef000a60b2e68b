"""Baseball: no clock, and a period is half an inning in which only one side can score."""

from datetime import datetime

from msgspec.structs import replace

from matches.cricket.cards import ordinal
from matches.data import HomeOrAway, Volatile

from . import actions
from .actions import Action, Entry
from .book import Refused, need
from .periods import PeriodBook


class BaseballBook(PeriodBook):
    def _start(self, at: datetime) -> None:
        self.period = 1

    def _check(self, action: Action) -> None:
        if isinstance(action, actions.NextPeriod) and _inning(self.period) >= self.regulation:
            lead = self.points["home"] - self.points["away"]
            goes_on = lead <= 0 if _batting(self.period) == "away" else self.level
            need(goes_on, "The game is decided.")

    def _play(self, entry: Entry) -> None:
        self._only_if("live")
        match action := entry.action:
            case actions.NextPeriod():
                self.period += 1
            case actions.Score(period=None):
                batting = _batting(self.period)
                need(action.side == batting, f"{self.teams[batting].name} are batting.")
                self._add(entry.id, action, self.period, 0)
            case actions.Score(period=int(inning)):
                self._add(entry.id, action, 2 * inning - (action.side == "away"), 0)
            case _:
                raise Refused(f"There is no {action.kind} in baseball.")

    def _score(self) -> Volatile:
        score = replace(super()._score(), period=_inning(self.period))
        if self.ended:
            return score
        side = _batting(self.period)
        return replace(score, **{side: replace(getattr(score, side), active=True)})

    def _phase(self) -> str:
        return self._name(self.period)

    def _name(self, period: int) -> str:
        return f"{'Top' if _batting(period) == 'away' else 'Bot'} {ordinal(_inning(period))}"

    def _column(self, period: int) -> str:
        return str(_inning(period))

    def _is_tie_break(self) -> bool:
        return _inning(self.period) > self.regulation


def _inning(period: int) -> int:
    return (period + 1) // 2


def _batting(period: int) -> HomeOrAway:
    return "away" if period % 2 else "home"
