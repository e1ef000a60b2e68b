"""A load is overtaken: its holder dies or stalls, or an admin steps in while it runs."""

import os
import signal
import time
from collections.abc import Callable
from functools import partial

from bench.drill.feed import GAMES, Hold
from bench.drill.system import connections, frozen
from bench.drill.trial import Trial

PATIENT = "espn=bench.drill.patient.PatientEspn"


def holder_killed(trial: Trial) -> None:
    trial.start(SCORECAST_PROVIDERS=PATIENT)
    worker, hold = _catch_the_worker(trial)
    os.kill(worker, signal.SIGKILL)
    trial.scores_move_again(trial.pace.lease)
    hold.released.set()


def holder_late(trial: Trial) -> None:
    trial.start(SCORECAST_PROVIDERS=PATIENT)
    worker, hold = _catch_the_worker(trial)
    with frozen(worker):
        trial.scores_move_again(trial.pace.lease)
    _answer_late(trial, hold)


def admin_steps_in(trial: Trial, action: str, confirmation: str) -> None:
    trial.start(SCORECAST_PROVIDERS=PATIENT)
    _, hold = _catch_the_worker(trial)
    trial.check(confirmation in trial.admin.change(GAMES[0], action), f"the {action} succeeds")
    trial.scores_move_again(trial.pace.window)
    _answer_late(trial, hold)
    trial.early_calls = 2  # the admin's load, and the one that it may have overtaken


def _catch_the_worker(trial: Trial) -> tuple[int, Hold]:
    """Return once the live worker holds the scoreboard's lease and is waiting for its reply."""
    worker = trial.stack.pids["live"]
    hold = trial.feed.hold(lambda port: any(port == local for local, _ in connections(worker)))
    trial.until(hold.caught.is_set, "the live worker calls the provider")
    return worker, hold


def _answer_late(trial: Trial, hold: Hold) -> None:
    """Every screen is watching for the withdrawn score that this reply carries."""
    hold.released.set()
    trial.until(hold.answered.is_set, "the late reply is sent")
    time.sleep(trial.pace.window)
    trial.new_score()
    failed = trial.admin.metric('provider_calls_total{outcome="failed",provider="espn"}')
    trial.check(not failed, "the worker reads the late reply")


DRILLS: dict[str, Callable[[Trial], None]] = {
    "holder-killed": holder_killed,
    "holder-late": holder_late,
    "purge-during-load": partial(admin_steps_in, action="purge", confirmation="was purged"),
    "refresh-during-load": partial(admin_steps_in, action="refresh", confirmation="was refreshed"),
}
