"""Push fails: between Redis and the hub, between the hub and a page, or with the web process."""

import os
import signal
import time
from collections.abc import Callable
from functools import partial

from bench.drill import bystander
from bench.drill.audience import MATCH_PAGE
from bench.drill.browser import Tab, open_tabs
from bench.drill.relay import Relay
from bench.drill.servers import RedisServer
from bench.drill.trial import LEEWAY, Trial

ASLEEP = 11  # seconds; a page that was hidden for longer than ten distrusts its socket
TABS = 6
JITTER = 0.05  # six pauses of 0.5 to 2 s fall closer than this once in four million tries


def subscription_dies(trial: Trial) -> None:
    redis = RedisServer(trial.running, tcp=True)
    relay = trial.running.enter_context(Relay(redis.port))
    trial.start(REDIS_URL=f"redis://127.0.0.1:{relay.port}", CELERY_BROKER_URL=redis.url)
    began, lines = time.monotonic(), relay.cut(b"cachelayer:changes")
    trial.scores_move_again(trial.pace.window)
    trial.until(lambda: any(line.swallowed for line in lines), "messages are lost")
    trial.last(began, trial.pace.outage)
    trial.new_score()
    trial.scores_kept_moving()


def socket_idles(trial: Trial) -> None:
    """Through nginx, which hangs up on a connection that is silent for a minute."""
    trial.start(proxied=True)
    score = trial.feed.pause()
    trial.until(lambda: trial.audience.lowest_score() == score, "the last score arrives")
    time.sleep(trial.pace.idle)
    trial.check(all(one.score == score for one in trial.audience.screens), "nothing happens")
    trial.feed.resume()
    trial.scores_move_again(trial.pace.window)


def phone_wakes(trial: Trial) -> None:
    trial.start()
    relay = trial.running.enter_context(Relay(trial.stack.port))
    [tab] = _live_tabs(trial, f"http://127.0.0.1:{relay.port}", 1)
    tab.set_hidden(True)
    lines = relay.cut(b"GET /ws/")
    time.sleep(ASLEEP)
    trial.until(lambda: any(line.swallowed for line in lines), "scores are lost on the way")
    missed = trial.audience.lowest_score()

    tab.set_hidden(False)
    took = trial.until(lambda: tab.score() >= missed, "the page catches up", every=0.05)
    trial.within(took, LEEWAY, "the page catches up")
    trial.check(tab.times("dial"), "the page replaces its socket")
    trial.notes.append(f"the page caught up in {took:.1f} s")
    trial.scores_move_again(trial.pace.window)


def web_restarts(trial: Trial, how: signal.Signals) -> None:
    trial.start(sockets=trial.pace.crowd)
    longest_wait = bystander.start(trial.running, trial.stack.port, MATCH_PAGE)
    audience, tabs = trial.audience, _live_tabs(trial, trial.site.url, TABS)
    began = time.monotonic()
    audience.requests.killed_at = float("inf")  # until it has gone, it may yet take a connection
    os.kill(web := trial.stack.pids["web"], how)
    trial.until(lambda: trial.stack.pids["web"] != web, "the launcher restarts it", every=0.01)
    audience.requests.killed_at = time.monotonic()
    trial.scores_move_again(30)
    trial.until(lambda: all(viewer.drops for viewer in audience.viewers), "every socket is lost")
    trial.until(audience.all_connected, "every viewer reconnects")
    trial.notes.append(
        f"{len(audience.viewers):,} sockets back in {time.monotonic() - began:.0f} s"
    )
    trial.notes.append(f"a reader apart from the crowd waited {longest_wait():.2f} s at most")

    trial.until(lambda: all(tab.times("dial") and tab.is_live() for tab in tabs), "pages reconnect")
    trial.check(any(tab.times("poll") for tab in tabs), "pages poll meanwhile")
    pauses = [tab.times("dial")[0] - tab.times("close")[0] for tab in tabs]
    trial.check(max(pauses) - min(pauses) > JITTER, f"pages reconnect with jitter ({pauses})")
    score = audience.lowest_score()
    trial.until(lambda: all(tab.score() >= score for tab in tabs), "pages catch up")
    trial.new_score()


def _live_tabs(trial: Trial, url: str, count: int) -> list[Tab]:
    tabs = open_tabs(trial.running, url, count)
    trial.until(lambda: all(tab.is_live() for tab in tabs), "each page opens its socket")
    for tab in tabs:
        tab.forget()
    return tabs


DRILLS: dict[str, Callable[[Trial], None]] = {
    "pubsub-silent": subscription_dies,
    "socket-idle": socket_idles,
    "phone-wakes": phone_wakes,
    "web-killed": partial(web_restarts, how=signal.SIGKILL),
    "web-stopped": partial(web_restarts, how=signal.SIGTERM),
}
