"""The whole site is killed in the middle of its own matches, and comes back with an empty Redis."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Callable

from bench.drill import sites
from bench.drill.trial import Trial
from bench.tools.scorers import GOAL, START, Scorer, add_matches, scorers
from tests.support.processes import alive, free_port
from tests.support.stack import Stack

MATCHES = 5
TAPS = 10  # in each match before the kill, and again after it
RETRY = 0.2


def site_is_killed(trial: Trial) -> None:
    stack = Stack(trial.env, port=free_port())
    stack.manage("shell", "-c", sites.SET_UP)
    tokens = add_matches(stack, MATCHES)
    trial.running.enter_context(stack)
    everyone = trial.running.enter_context(scorers(stack.url, tokens))
    whistle = threading.Event()
    trial.running.callback(whistle.set)
    threads = [threading.Thread(target=_score, args=(one, whistle)) for one in everyone]
    for thread in threads:
        thread.start()

    def fewest() -> int:
        return min(len(one.acknowledged) for one in everyone)

    trial.until(lambda: fewest() > TAPS, "every match is being scored")
    stack.redis.set("witness", 1)
    _kill(trial, stack)
    before, reached = sum(len(one.acknowledged) for one in everyone), fewest()
    shutil.rmtree(stack.data_dir / "redis")
    stack.start()
    trial.check(not stack.redis.exists("witness"), "Redis has lost its data")
    trial.until(lambda: fewest() > reached + TAPS, "the scorers carry on")
    whistle.set()
    for thread in threads:
        thread.join()

    for one in everyone:
        trial.check(one.logged() == one.acknowledged, "the log is the acknowledged taps, once each")
        trial.check(one.shown() == len(one.acknowledged) - 1, "visitors get every goal")
    total = sum(len(one.acknowledged) for one in everyone)
    trial.notes.append(f"{total} taps in the logs, {before} of them from before the kill")
    # No request can be answered while nothing runs, so the usual load comes only now.
    trial.attend(sites.Site(stack.url, [stack]))
    trial.scores_move_again(trial.pace.window)


def _score(scorer: Scorer, whistle: threading.Event) -> None:
    """Tap without a pause, so that the kill finds some taps half done."""
    while not whistle.is_set():
        if scorer.tap(GOAL if scorer.acknowledged else START) is None:
            time.sleep(RETRY)


def _kill(trial: Trial, stack: Stack) -> None:
    children = stack.pids.values()
    stack.process.send_signal(signal.SIGSTOP)  # or it would restart them
    for pid in children:
        os.kill(pid, signal.SIGKILL)
    stack.process.kill()
    trial.until(lambda: not any(map(alive, children)), "every process is dead")
    stack.stop()


DRILLS: dict[str, Callable[[Trial], None]] = {"scoring-killed": site_is_killed}
