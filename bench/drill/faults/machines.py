"""Two machines behind nginx, on shared PostgreSQL and Redis. One dies, and then the master."""

import time
from collections.abc import Callable

from bench.drill import sites
from bench.drill.servers import Sentinels
from bench.drill.system import connections
from bench.drill.trial import Trial


def lose_one_and_fail_over(trial: Trial) -> None:
    sentinels = Sentinels(trial.running)
    site, (first, _) = sites.two_machines(trial.running, trial.env | {"REDIS_URL": sentinels.url})
    trial.attend(site)
    pace, audience = trial.pace, trial.audience
    trial.workers_serve(sentinels.first.client, workers=4)
    trial.admin_says("Live workers 2")
    for node in site.stacks:
        visitors = [end for end in connections(node.pids["web"]) if end[0] == node.port and end[1]]
        trial.check(visitors, "nginx uses both nodes")
    before = _calls_a_minute(trial)

    for process in first:
        process.kill()  # and with a launcher go its children
    audience.requests.killed_at = time.monotonic()
    trial.until(lambda: any(viewer.drops for viewer in audience.viewers), "its sockets are lost")
    trial.until(audience.all_connected, "its viewers move to the other node")
    trial.admin_says("Live workers 1")
    trial.scores_move_again(pace.lease)

    sentinels.first.kill()
    trial.until(sentinels.failed_over, "the sentinels promote the replica")
    trial.scores_move_again(pace.lease)
    trial.workers_serve(sentinels.second.client)
    after = _calls_a_minute(trial)

    # This count is the proof that the rate never rose; two short samples of it are only a guide.
    trial.early_calls = 1  # the replica may have missed the last write
    trial.notes.append(f"{before:.0f} calls a minute before, {after:.0f} after")


def _calls_a_minute(trial: Trial) -> float:
    began, seconds = time.monotonic(), trial.pace.scorecard * (4 if trial.pace.timed else 1)
    time.sleep(seconds)
    return trial.feed.count(began, began + seconds) * 60 / seconds


DRILLS: dict[str, Callable[[Trial], None]] = {"two-machines": lose_one_and_fail_over}
