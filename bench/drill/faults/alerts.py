"""Sending is interrupted. Every event that Redis kept arrives, in order, and a repeat is exact."""

import os
import secrets
import signal
from collections.abc import Callable
from typing import Any

import httpx
from standardwebhooks import Webhook

from bench.drill import sites
from bench.drill.feed import GAMES, LEAGUE
from bench.drill.servers import RedisServer, holds
from bench.drill.system import frozen
from bench.drill.trial import Miss, Trial
from tests.support.receivers import Answer, Fan, Receiver

HOOK = "/hook"
METRICS_TOKEN = secrets.token_urlsafe()


class Listeners:
    """A webhook for the league, and a fan of one game, both on one stand-in."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.receiver = trial, trial.running.enter_context(Receiver(tls=True))
        self.fan, self.secret = Fan(self.receiver), ""
        trial.env |= self.receiver.env

    def join(self) -> None:
        self.secret = self.trial.stack.manage("addwebhook", self.receiver.url + HOOK).stdout.strip()
        target = {"league": LEAGUE, "kind": "match", "id": GAMES[0]}
        asked = {"subscription": self.fan.subscription, "target": target, "level": "all"}
        self.trial.admin.http.post("/site/alerts/watch/", json=asked).raise_for_status()
        self.trial.until(lambda: self.hooked() and self.pushed(), "both are sent events")

    def hooked(self) -> list[str]:
        return [post.headers["webhook-id"] for post in self.receiver.at(HOOK)]

    def pushed(self) -> list[str]:
        return [alert["id"] for alert in self.fan.alerts()]

    def recorded(self) -> list[dict[str, Any]]:
        events: list[dict[str, Any]] = []
        page: dict[str, Any] = {"cursor": "", "more": True}
        while page["more"]:
            reply = self.trial.admin.http.get("/api/v1/events/", params={"after": page["cursor"]})
            if not reply.is_success:
                return []  # Redis is not back yet
            page = reply.json()
            events += page["events"]
        return events

    def miss_nothing(self, *, repeats: int) -> None:
        trial = self.trial
        trial.new_score()
        trial.until(self.recorded, "the API lists the events")
        events = self.recorded()
        ids = [event["id"] for event in events]
        of_game = [event["id"] for event in events if event["match"] == GAMES[0]]
        trial.until(lambda: ids[-1] in self.hooked(), "the webhook catches up")
        trial.until(lambda: of_game[-1] in self.pushed(), "the fan catches up", every=0.5)

        sent = self.hooked()[: self.hooked().index(ids[-1]) + 1]
        if sent[0] not in ids:
            raise Miss("Redis has kept the events")
        firsts = list(dict.fromkeys(sent))
        trial.check(firsts == ids[ids.index(sent[0]) :], "every event arrives, in order")
        again = len(sent) - len(firsts)
        trial.check(again <= repeats, f"only what was cut off is repeated ({again} were)")
        by_id = {event["id"]: event for event in events}
        for post in self.receiver.at(HOOK)[: len(sent)]:
            body = Webhook(self.secret).verify(post.body, post.headers)
            trial.check(body["data"] == by_id[post.headers["webhook-id"]], "each id is one event")
        trial.notes.append(f"{len(firsts)} events, {again} repeated")


def sender_killed(trial: Trial) -> None:
    listeners = Listeners(trial)
    receiver, paths = listeners.receiver, (HOOK, listeners.fan.path)
    trial.start()
    listeners.join()
    receiver.answers = dict.fromkeys(paths, Answer(hang=True))
    trial.until(lambda: set(paths) <= receiver.hanging, "both are in the middle of a request")
    cut_off = listeners.hooked()[-1]
    os.kill(trial.stack.pids["alerts"], signal.SIGKILL)
    receiver.answers = {}
    took = trial.until(lambda: listeners.hooked().count(cut_off) > 1, "it is sent again")
    trial.within(took, 17, "the delivery that was cut off is repeated")
    listeners.miss_nothing(repeats=1)
    trial.scores_kept_moving()


def redis_restarted(trial: Trial) -> None:
    """The sender is held, so that some events are in Redis alone when it is killed."""
    listeners = Listeners(trial)
    trial.start()
    listeners.join()
    killed = trial.stack.pids["redis"]
    with frozen(trial.stack.pids["alerts"]):
        trial.new_score()
        trial.new_score()
        unsent = listeners.recorded()[-1]["id"]
        trial.check(unsent not in listeners.hooked(), "an event is waiting in Redis")
        os.kill(killed, signal.SIGKILL)
        trial.until(lambda: trial.stack.pids["redis"] != killed, "the launcher restarts Redis")
        trial.until(lambda: holds(trial.stack.redis.ping), "Redis has read its file")
    trial.early_calls = 1  # a load may have lost its write
    trial.scores_move_again(trial.pace.lease)
    listeners.miss_nothing(repeats=1)  # a request that was frozen may have timed out
    trial.check(unsent in listeners.hooked(), "the event that was waiting arrives")


def two_nodes(trial: Trial) -> None:
    """Both send for a while, and then one dies."""
    listeners, redis = Listeners(trial), RedisServer(trial.running)
    env = trial.env | {"REDIS_URL": redis.url, "SCORECAST_METRICS_TOKEN": METRICS_TOKEN}
    site, (first, _) = sites.two_machines(trial.running, env)
    trial.attend(site)
    trial.until(lambda: _senders(trial) == 2, "both nodes have a sender", every=1)
    keys = {(node.data_dir / "push_key.pem").read_text() for node in site.stacks}
    trial.check(len(keys) == 1, "both nodes sign with one key")
    listeners.join()
    for _ in range(3):
        trial.new_score()
    for ids in (listeners.hooked(), listeners.pushed()):
        trial.check(len(ids) == len(set(ids)), "two senders send nothing twice")
    first[1].kill()  # its worker, and with that its sender
    trial.until(lambda: _senders(trial) == 1, "one sender is left", every=1)
    trial.early_calls = 1  # a load may have died with it
    trial.scores_move_again(trial.pace.lease)
    listeners.miss_nothing(repeats=1)


def _senders(trial: Trial) -> float:
    """Ask a node itself, since nginx keeps its metrics from the public."""
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    lines = httpx.get(f"{trial.stack.url}/metrics", headers=headers, timeout=30).text.splitlines()
    return sum(float(line.split()[1]) for line in lines if 'workers{queue="alerts"}' in line)


DRILLS: dict[str, Callable[[Trial], None]] = {
    "alerts-sender-killed": sender_killed,
    "alerts-redis-restarted": redis_restarted,
    "alerts-two-nodes": two_nodes,
}
