"""From the write of a goal to a webhook, and to the last of a crowd of push subscribers."""

import json
import time
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import httpx
from standardwebhooks import Webhook

from bench import site
from bench.report import NO_TARGET, Line, at_most, figure, percentile, require
from bench.tools import cores
from tests.support.espn import StubLeague, event
from tests.support.receivers import Fan, Receiver

FANS = 10_000
PATIENCE = 90
SUBSCRIBE = """
import json, pathlib, msgspec
from matches.alerts.models import Subscription, Watch
from matches.alerts.push.subscriptions import Browser, check
from matches.models import League
league = League.objects.create(slug="cup", name="Cup", provider="espn", source="soccer/cup")
browsers = msgspec.json.decode(pathlib.Path({path!r}).read_bytes(), type=list[Browser])
fans = Subscription.objects.bulk_create(Subscription(**check(each)) for each in browsers)
Watch.objects.bulk_create(Watch(subscription=f, league=league, kind="team", key="1") for f in fans)
"""


def measure(quick: bool) -> Iterator[Line]:
    """Thirteen games score at every poll, so each event but one waits behind others in its line."""
    with Receiver() as receiver, Receiver(tls=True) as service, site.running(service.env) as ours:
        cup = StubLeague(ours.stub, "soccer/cup", [event("1")])
        fans = [Fan(service) for _ in range(FANS)]
        path = ours.stack.folder / "fans.json"
        path.write_text(json.dumps([fan.subscription for fan in fans]))
        ours.stack.manage("shell", "-c", SUBSCRIBE.format(path=str(path)))
        secret = ours.stack.manage("addwebhook", receiver.url, "--league", "nfl").stdout.strip()
        time.sleep(16 if quick else 62)  # with no page open: the webhook is the only viewer
        quiet = _delays(receiver.posts[:], secret)

        cup.events = [event("1", home=1)]
        sender = ours.stack.pids["alerts"]
        before = cores.cpu_seconds(sender)
        oldest = _oldest_score_until_all_are_sent(ours, service)
        cpu = cores.cpu_seconds(sender) - before
        first, last = service.posts[0].at, service.posts[-1].at
        posts = {post.path: post for post in service.posts}
        require(len(posts) == len(service.posts) == FANS, "A fan was alerted twice")
        alerts = [fan.open(posts[fan.path]) for fan in fans]
        require(all(alert == alerts[0] for alert in alerts), "The alerts differ")
        took = last - alerts[0]["at"] / 1000
        busy = _delays([post for post in receiver.posts if first <= post.at <= last + 5], secret)

    p99, median = percentile(quiet, 0.99), percentile(quiet, 0.5)
    work, beside = f"Goal to webhook, p99 of {len(quiet)}", f"its median {figure(median)} ms"
    yield Line(work, f"{figure(p99)} ms", beside, p99, at_most(250, " ms"))
    work, beside = f"Goal to the last of {FANS:,} browsers", f"{figure(cpu)} s of CPU"
    yield Line(work, f"{figure(took)} s", beside, took, at_most(20, " s"))
    yield Line("Oldest live score meanwhile", f"{oldest} s", "", oldest, at_most(7, " s"))
    yield Line("Slowest webhook meanwhile", f"{figure(max(busy))} ms", "", max(busy), NO_TARGET)


def _delays(posts: list[Any], secret: str) -> list[float]:
    require(posts, "The webhook was sent nothing")
    bodies = ((post, Webhook(secret).verify(post.body, post.headers)) for post in posts)
    return [
        1000 * (post.at - datetime.fromisoformat(body["timestamp"]).timestamp())
        for post, body in bodies
    ]


def _oldest_score_until_all_are_sent(ours: site.Site, service: Any) -> int:
    oldest, deadline = 0, time.monotonic() + PATIENCE
    with httpx.Client(base_url=ours.url, timeout=30) as client:
        while len(service.posts) < FANS:
            require(time.monotonic() < deadline, f"Only {len(service.posts):,} were alerted")
            oldest = max(oldest, int(client.get("/api/v1/leagues/nfl/live/").headers["X-Data-Age"]))
            time.sleep(0.25)
    return oldest
