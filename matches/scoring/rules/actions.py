"""Everything that a scorer can say. Logs store these, so a field is only ever added."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from matches.data import Data, HomeOrAway
from matches.scoring.names import LONGEST

_TEXT = r"^[^\x00-\x1f\x7f]*$"
Id = Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,40}$(?!\n)")]
Text = Annotated[str, Meta(max_length=LONGEST, pattern=_TEXT)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST, pattern=_TEXT)]
Points = Annotated[int, Meta(ge=0, le=999)]
Runs = Annotated[int, Meta(ge=0, le=12)]
Minutes = Annotated[int, Meta(ge=1, le=90)]
Seconds = Annotated[int, Meta(ge=0, le=3 * 3600)]
Overs = Annotated[int, Meta(ge=1, le=100)]
Balls = Annotated[int, Meta(ge=0, le=1200)]
Place = Literal[1, 2]  # the openers take 1 and 2, and a new batter takes whichever is free


class Action(Data, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Formatted(Action, kw_only=True):
    """Carries the match's format, so that a log means the same after the season's has changed."""

    periods: Annotated[int, Meta(ge=1, le=12)] | None = None
    minutes: Minutes | None = None
    overs: Overs | None = None
    balls_per_over: Annotated[int, Meta(ge=4, le=10)] | None = None
    players: Annotated[int, Meta(ge=2, le=20)] | None = None


# Every sport


class Lineup(Action, kw_only=True, tag="lineup"):
    side: HomeOrAway
    names: Annotated[tuple[Name, ...], Meta(max_length=40)]


class Start(Formatted, kw_only=True, tag="start"):
    pass


class Final(Action, kw_only=True, tag="final"):
    pass


class Postpone(Action, kw_only=True, tag="postpone"):
    pass


class Abandon(Action, kw_only=True, tag="abandon"):
    pass


class Walkover(Action, kw_only=True, tag="walkover"):
    side: HomeOrAway  # the winner
    walkover_score: Points | None = None


class Total(Data, kw_only=True, forbid_unknown_fields=True):
    points: Points
    shootout: Points | None = None
    wickets: Annotated[int, Meta(ge=0, le=19)] | None = None
    balls: Balls | None = None


class Result(Formatted, kw_only=True, tag="result"):
    """The end of a match that nobody scored as it went."""

    home: Total
    away: Total
    overtime: bool = False
    winner: HomeOrAway | Literal["neither"] | None = None  # where the totals do not say


# Sports with periods


class EndPeriod(Action, kw_only=True, tag="end_period"):
    pass


class NextPeriod(Action, kw_only=True, tag="next_period"):
    minutes: Minutes | None = None


class SetClock(Action, kw_only=True, tag="clock"):
    running: bool
    seconds: Seconds | None = None  # played in this period


class Incident(Action, kw_only=True):
    side: HomeOrAway
    player: Text = ""
    # When it happened, if not when it was entered.
    period: Annotated[int, Meta(ge=1, le=99)] | None = None
    seconds: Seconds | None = None


class Score(Incident, kw_only=True, tag="score"):
    points: Annotated[int, Meta(ge=1, le=6)] = 1
    assist: Text = ""
    how: Literal["", "penalty", "own_goal"] = ""  # an own goal's `side` is the one that gains


class Card(Incident, kw_only=True, tag="card"):
    color: Literal["yellow", "red"]


class Foul(Incident, kw_only=True, tag="foul"):
    minutes: Minutes = 2


class Shootout(Action, kw_only=True, tag="shootout"):
    pass


class Kick(Action, kw_only=True, tag="kick"):
    side: HomeOrAway
    scored: bool


# Cricket


class Toss(Action, kw_only=True, tag="toss"):
    side: HomeOrAway
    choice: Literal["bat", "bowl"]


class NewBatter(Action, kw_only=True, tag="batter"):
    player: Name


class NewOver(Action, kw_only=True, tag="over"):
    bowler: Name
    miscounted: bool = False  # the umpire called the last one early


class ChangeBowler(Action, kw_only=True, tag="bowler"):
    bowler: Name


class Swap(Action, kw_only=True, tag="swap"):
    pass


class Out(Data, kw_only=True, forbid_unknown_fields=True):
    how: Literal[
        "bowled",
        "caught",
        "caught and bowled",
        "lbw",
        "stumped",
        "hit wicket",
        "run out",
        "obstructing the field",
        "handled the ball",
        "hit the ball twice",
    ]
    batter: Place | None = None  # by default, the striker
    fielders: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()


class Delivery(Action, kw_only=True, tag="ball"):
    runs: Runs = 0
    all_run: bool = False
    wides: Runs = 0
    no_balls: Runs = 0
    byes: Runs = 0
    leg_byes: Runs = 0
    penalties: Runs = 0
    wicket: Out | None = None
    striker: Place | None = None  # by default, whoever the earlier balls have put on strike
    miscounted: bool = False  # the umpire let the over run on


class Leave(Action, kw_only=True, tag="leave"):
    """A batter goes between two balls. One who is "replaced" stays not out, with no remark."""

    batter: Place
    how: Literal[
        "retired hurt", "retired not out", "retired out", "timed out", "run out", "replaced"
    ]


class PenaltyRuns(Action, kw_only=True, tag="penalty_runs"):
    side: HomeOrAway  # that gains them
    runs: Annotated[int, Meta(ge=1, le=99)] = 5


class AllOut(Action, kw_only=True, tag="all_out"):
    """A side that is short of players has nobody left to bat."""


class NextInnings(Action, kw_only=True, tag="innings"):
    pass


class Target(Action, kw_only=True, tag="target"):
    runs: Annotated[int, Meta(ge=1, le=999)]
    balls: Annotated[int, Meta(ge=1, le=1200)]
    method: Text = ""


Play = (
    Lineup
    | Start
    | Final
    | Postpone
    | Abandon
    | Walkover
    | Result
    | EndPeriod
    | NextPeriod
    | SetClock
    | Score
    | Card
    | Foul
    | Shootout
    | Kick
    | Toss
    | NewBatter
    | NewOver
    | ChangeBowler
    | Swap
    | Delivery
    | Leave
    | PenaltyRuns
    | AllOut
    | NextInnings
    | Target
)

# Second thoughts


class Undo(Action, kw_only=True, tag="undo"):
    target: Id


class Correct(Action, kw_only=True, tag="correct"):
    target: Id
    action: Play


AnyAction = Play | Undo | Correct


class Entry(Data, kw_only=True):
    """An action in a log. The first has sequence number 1."""

    sequence: int
    id: str
    at: datetime
    action: AnyAction
