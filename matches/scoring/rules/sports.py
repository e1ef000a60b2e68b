"""What differs from one sport to the next, and needs no code of its own."""

from typing import NamedTuple, Self, TypeVar

from msgspec.structs import replace

from matches.data import Data, Sport

from .actions import Action, Correct, Formatted, Walkover

A = TypeVar("A", bound=Action)


class Format(Data, kw_only=True):
    """A season's usual match. It fills in what an action leaves unsaid, before that is stored."""

    periods: int | None = None
    minutes: int | None = None
    overs: int | None = None
    balls_per_over: int | None = None
    players: int | None = None
    walkover_score: int | None = None

    @classmethod
    def of(cls, action: Action) -> Self:
        carrier = action.action if isinstance(action, Correct) else action
        given = carrier if isinstance(carrier, Formatted | Walkover) else None
        return cls(**{name: getattr(given, name, None) for name in cls.__struct_fields__})

    def fill(self, action: A) -> A:
        if isinstance(action, Correct):
            return replace(action, action=self.fill(action.action))
        if not isinstance(action, Formatted | Walkover):
            return action
        unsaid = (name for name in self.__struct_fields__ if getattr(action, name, 0) is None)
        return replace(action, **{name: getattr(self, name) for name in unsaid})


FORMATS: dict[Sport, Format] = {
    "soccer": Format(periods=2, minutes=45, walkover_score=3),
    "hockey": Format(periods=3, minutes=20, walkover_score=5),
    "basketball": Format(periods=4, minutes=10, walkover_score=20),
    "football": Format(periods=4, minutes=12, walkover_score=2),
    "baseball": Format(periods=9, walkover_score=9),
    "cricket": Format(overs=20, balls_per_over=6, players=11),
}


class Laws(NamedTuple):
    scores: dict[int, str]  # what each number of points is called
    leaders: str  # the title of its list of scorers
    kinds: tuple[str, ...] = ()  # of action, beyond periods, the clock and scores
    overtime: float = 1  # its usual length, as a share of a period
    endings: tuple[str, str, str] = ("Final", "Final/OT", "Final/SO")


LAWS: dict[Sport, Laws] = {
    "soccer": Laws(
        {1: "Goal"},
        "Goals",
        kinds=("card", "shootout", "kick"),
        overtime=1 / 3,
        endings=("Full time", "After extra time", "After penalties"),
    ),
    "hockey": Laws({1: "Goal"}, "Goals", ("card", "foul", "shootout", "kick"), overtime=1 / 4),
    "basketball": Laws({1: "Free throw", 2: "Basket", 3: "Three"}, "Points", overtime=1 / 2),
    "football": Laws(
        {6: "Touchdown", 3: "Field goal", 2: "Two points", 1: "Extra point"}, "Points"
    ),
    "baseball": Laws(
        {1: "Run", 2: "Two runs", 3: "Three runs", 4: "Grand slam"},
        "Runs",
        endings=("Final", "Final/extra innings", "Final"),
    ),
}
