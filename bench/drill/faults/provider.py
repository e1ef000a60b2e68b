"""The provider fails, in each way that one does."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from bench.drill.feed import EARLY
from bench.drill.trial import Trial
from tests.support import stub

FAILURES = 3  # in a row, that open a breaker
Fault = Callable[[object], object]


def fails(trial: Trial, fault: Fault, cause: str) -> None:
    trial.start()
    began = _break(trial, fault, cause)
    trial.admin_says("Breaker open")
    ended = _mend(trial, began)

    trial.early_calls = FAILURES - 1
    for source, times in trial.feed.calls(began, ended).items():
        gaps = [later - earlier for earlier, later in pairwise(times)]
        hasty = sum(gap < EARLY * trial.pace.breaker for gap in gaps)
        allowed = FAILURES - 1 + (not trial.pace.timed)
        trial.check(hasty <= allowed, f"calls stop at the breaker ({source}: {len(times)})")
    trial.notes.append(f"{trial.feed.count(began, ended)} calls in {ended - began:.0f} s of fault")


def asks_for_a_pause(trial: Trial) -> None:
    pause = int(trial.pace.outage) + 5
    trial.start()
    began = _break(trial, stub.status(429, {"Retry-After": pause}), "429 Too Many Requests")
    _mend(trial, began)

    # Each source may have had one call on its way when the first refusal came.
    trial.early_calls = 1
    times = trial.feed.calls(began)
    first = min(min(each) for each in times.values())
    during = trial.feed.calls(first, first + EARLY * pause)
    trial.check(all(len(each) == 1 for each in during.values()), "Retry-After is honoured")


def _break(trial: Trial, fault: Fault, cause: str) -> float:
    trial.feed.stub.fault = fault
    began = time.monotonic()
    trial.admin_says(cause)
    trial.pages_show_their_age()
    return began


def _mend(trial: Trial, began: float) -> float:
    trial.last(began, trial.pace.outage)
    ended = time.monotonic()
    trial.feed.stub.fault = None
    trial.pages_kept_their_speed()
    trial.scores_move_again(trial.pace.breaker)
    return ended


NOT_JSON = "something other than the JSON expected"
DRILLS: dict[str, Callable[[Trial], None]] = {
    "provider-slow": partial(fails, fault=stub.delay(8), cause="timed out after 4 s"),
    "provider-drip": partial(fails, fault=stub.drip(), cause="timed out after 4 s"),
    "provider-reset": partial(fails, fault=stub.reset(), cause="connection to 127.0.0.1 failed"),
    "provider-500": partial(fails, fault=stub.status(500), cause="500 Internal Server Error"),
    "provider-403": partial(fails, fault=stub.status(403), cause="403 Forbidden"),
    "provider-429": partial(fails, fault=stub.status(429), cause="429 Too Many Requests"),
    "provider-retry-after": asks_for_a_pause,
    "provider-html": partial(fails, fault=stub.html(), cause=NOT_JSON),
    "provider-half-json": partial(fails, fault=stub.half_json(), cause=NOT_JSON),
}
