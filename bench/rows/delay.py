"""From a change at the provider to the socket, for changes at every moment of the fresh window."""

import json
import time
from collections.abc import Iterator

from bench import site
from bench.report import Line, at_most, figure, percentile, require
from bench.tools.crowd import Crowd

SOCKETS = 1300
EVERY = 0.65  # so that one of the 13 games scores every 50 ms


def measure(quick: bool) -> Iterator[Line]:
    with site.running(every=EVERY) as ours, Crowd(ours.port, "/ws/") as crowd:
        games = ours.games
        ours.warm([site.api(game) for game in games.ids])
        watched = [games.ids[number % len(games.ids)] for number in range(SOCKETS)]
        crowd.join(SOCKETS, lambda number: site.subscription(watched[number]))
        shown = [games.score(game) for game in watched]  # earlier changes had no socket to reach
        delays: list[float] = []
        for member, at, text, _ in crowd.arrivals(11 if quick else 31):
            message = json.loads(text)
            score = int((message.get("s") or message.get("p", {})).get("home", {}).get("score", 0))
            # A score that was overtaken before it was fetched arrives with the one that is shown.
            news = range(shown[member] + 1, score + 1)
            delays += [at - games.scored_at(watched[member], each) for each in news]
            shown[member] = max(score, shown[member])
        overdue = time.time() - 8
        for game, score in zip(watched, shown, strict=True):
            require(games.scored_at(game, score) > overdue, "A score stopped")
    p99 = percentile(delays, 0.99)
    work = f"Provider to socket, p99 over {SOCKETS:,} sockets"
    beside = f"its median {figure(percentile(delays, 0.5))} s"
    yield Line(work, f"{figure(p99)} s", beside, p99, at_most(5.5, " s"))
