"""The two speeds at which drills run."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Pace:
    """Times are in seconds. The first group restates what the site should be doing."""

    window: float  # a live score stays fresh
    scorecard: float  # a scorecard that is behind the score stays fresh
    lease: float
    breaker: float
    budget: int  # provider calls a minute
    settings: dict[str, str]  # what makes it so

    outage: float  # how long a fault lasts, at least
    long_outage: float  # the same, for one that the site must ride out for minutes
    idle: float
    crowd: int  # sockets on a web process that restarts
    lanes: int  # drills that run side by side
    timed: bool  # whether slowness is a miss


FULL = Pace(
    window=5,
    scorecard=15,
    lease=10,
    breaker=60,
    budget=120,
    settings={},
    outage=40,
    long_outage=130,
    idle=70,
    crowd=10_000,
    lanes=4,
    timed=True,
)
SHORT = Pace(
    window=1,
    scorecard=3,
    lease=5,
    breaker=6,
    budget=600,
    settings={
        "SCORECAST_LIFETIMES": "volatile=1,slow_behind=3,home=3,delayed=4",
        "SCORECAST_CACHELAYER": "lease=5,breaker_open=6",
        "SCORECAST_ESPN_BUDGET": "600/minute",
    },
    outage=5,
    long_outage=12,
    idle=12,
    crowd=300,
    lanes=5,
    timed=False,
)
