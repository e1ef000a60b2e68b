"""One cricket innings as its scorer keeps it: who is in, who is on strike, and whose over it is.

The figures are not kept here. `turn` hands the balls to `matches.cricket`, which adds them up.
"""

from dataclasses import dataclass, field

from msgspec.structs import replace

from matches.cricket import BOWLERS_WICKETS, Ball, Dismissal, Turn
from matches.cricket.record import NOT_OUT
from matches.data import HomeOrAway
from matches.scoring import names

from . import actions
from .actions import Place
from .book import Refused, need

EITHER_BATTER = ("run out", "obstructing the field", "handled the ball")
OFF_A_NO_BALL = (*EITHER_BATTER, "hit the ball twice")
OFF_A_WIDE = (*EITHER_BATTER, "stumped", "hit wicket")
HUNDRED = 5  # in its sets of five balls, a bowler may bowl two running


@dataclass
class Innings:
    side: HomeOrAway
    per_over: int
    allowed: int  # legal balls
    wickets: int  # that end it
    super_over: bool = False
    target: actions.Target | None = None  # only if it was revised
    penalties_before: int = 0
    penalties_after: int = 0
    balls: list[Ball] = field(default_factory=list)
    batters: dict[Place, str] = field(default_factory=dict)
    gone: dict[str, str] = field(default_factory=dict)  # how each left, by the key of their name
    fallen_at: dict[Place, str] = field(default_factory=dict)  # while that place is free
    striker: Place = 1
    bowler: str = ""
    over: int = -1
    in_over: int = 0  # legal balls

    @property
    def runs(self) -> int:
        awarded = self.penalties_before + self.penalties_after
        return awarded + sum(ball.total for ball in self.balls)

    @property
    def fallen(self) -> int:
        return sum(how not in NOT_OUT for how in self.gone.values())

    @property
    def out_of_balls(self) -> bool:
        bowled = max(self.over, 0) * self.per_over + min(self.in_over, self.per_over)
        return bowled >= (self.target.balls if self.target else self.allowed)

    def check(self, action: actions.Action) -> None:
        complete = self.in_over >= self.per_over
        match action:
            case actions.Delivery(miscounted=False):
                need(not complete, "The over is complete. Name the next bowler.")
            case actions.NewOver() if self.bowler:
                need(complete or action.miscounted, "The over is not complete.")
                again = names.key(action.bowler) == names.key(self.bowler)
                need(not again or self.per_over == HUNDRED, f"{self.bowler} bowled the last over.")

    def bring_in(self, player: str) -> None:
        key = names.key(player)
        need(len(self.batters) < 2, "Two batters are already in.")
        need(key not in map(names.key, self.batters.values()), f"{player} is already in.")
        need(self.gone.pop(key, NOT_OUT[0]) in NOT_OUT, f"{player} is out.")
        place: Place = 2 if 1 in self.batters else 1
        self.batters[place] = player
        self.fallen_at.pop(place, None)

    def begin_over(self, bowler: str) -> None:
        if self.bowler:
            self.swap()
        self.over, self.in_over, self.bowler = self.over + 1, 0, bowler

    def change_bowler(self, bowler: str) -> None:
        need(self.bowler, "No over has begun.")
        self.bowler = bowler

    def swap(self) -> None:
        self.striker = _other(self.striker)

    def bowl(self, delivery: actions.Delivery) -> None:
        need(len(self.batters) == 2, "Name the batter who comes in.")
        need(self.bowler, "Name the bowler.")
        self.striker = delivery.striker or self.striker
        _check_delivery(delivery, self.striker)
        ball = Ball(
            over=self.over,
            batter=self.batters[self.striker],
            non_striker=self.batters[_other(self.striker)],
            bowler=self.bowler,
            runs=delivery.runs,
            all_run=delivery.all_run,
            wides=delivery.wides,
            no_balls=delivery.no_balls,
            byes=delivery.byes,
            leg_byes=delivery.leg_byes,
            penalties=delivery.penalties,
        )
        self.balls.append(ball)
        self.in_over += ball.legal
        if out := delivery.wicket:
            self.dismiss(out.batter or self.striker, out.how, out.fielders)
        if (ball.runs + ball.byes + ball.leg_byes + max(ball.wides - 1, 0)) % 2:
            self.swap()

    def dismiss(self, place: Place, how: str, fielders: tuple[str, ...] = ()) -> None:
        """A batter who goes between two balls is written against the earlier one."""
        need(place in self.batters, "That batter has already gone.")
        player = self.batters.pop(place)
        if how == "replaced":
            return
        need(self.balls, "No ball has been bowled. Replace the batter instead.")
        self.gone[names.key(player)], last = how, self.balls[-1]
        if how not in NOT_OUT:
            self.fallen_at[place] = player
        dismissal = Dismissal(batter=player, kind=how, fielders=fielders)
        self.balls[-1] = replace(last, dismissals=(*last.dismissals, dismissal))

    def award(self, runs: int) -> None:
        if self.balls:
            self.balls[-1] = replace(self.balls[-1], penalties=self.balls[-1].penalties + runs)
        else:
            self.penalties_before += runs

    def next_ball(self) -> Ball | None:
        """Say who faces whom next. A batter who is out holds the place until the next is in."""
        places = self.fallen_at | self.batters
        if not self.bowler or len(places) < 2:
            return None
        batter, non_striker = places[self.striker], places[_other(self.striker)]
        return Ball(over=self.over, batter=batter, non_striker=non_striker, bowler=self.bowler)

    def turn(self, next_ball: Ball | None = None) -> Turn:
        turn = Turn(
            side=self.side,
            balls=(*self.balls, next_ball) if next_ball else tuple(self.balls),
            super_over=self.super_over,
            penalties_before=self.penalties_before,
            penalties_after=self.penalties_after,
            target=self.target.runs if self.target else None,
            target_balls=self.target.balls if self.target else None,
        )
        return turn if self.super_over else replace(turn, wickets=self.wickets)


def _other(place: Place) -> Place:
    return 2 if place == 1 else 1


def _check_delivery(ball: actions.Delivery, striker: Place) -> None:
    if ball.wides and (ball.runs or ball.no_balls or ball.byes or ball.leg_byes):
        raise Refused("All the runs off a wide are wides.")
    kinds = sum(map(bool, (ball.runs, ball.byes, ball.leg_byes)))
    need(kinds <= 1, "Runs are off the bat, byes or leg byes, and never two of those.")
    if ball.wicket is None:
        return
    how = ball.wicket.how
    need(not ball.no_balls or how in OFF_A_NO_BALL, f"Nobody is out {how} off a no-ball.")
    need(not ball.wides or how in OFF_A_WIDE, f"Nobody is out {how} off a wide.")
    need(not kinds or how not in BOWLERS_WICKETS, f"No runs count when a batter is out {how}.")
    facing = ball.wicket.batter in (None, striker)
    need(facing or how in EITHER_BATTER, f"Only the striker can be out {how}.")
