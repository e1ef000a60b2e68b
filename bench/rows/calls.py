"""Provider calls for 13 live games that are all watched, with a score every 5 minutes in each."""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from bench import site
from bench.peers import servers
from bench.report import Line, Target, at_least, at_most, figure, require
from bench.tools import pace
from bench.tools.crowd import Crowd
from bench.tools.games import SITE, Games
from tests.support.stub import Stub

EVERY = 300
SETTLING = 10  # seconds, in which the first reads are made
SAME = Target("the same, within 2", -2, 2)  # a poll may fall either side of the minute's ends


def measure(quick: bool) -> Iterator[Line]:
    many, seconds = (1300, 15) if quick else (10_000, 60)
    with ExitStack() as running:
        sites = {n: running.enter_context(site.running(every=EVERY)) for n in (13, many)}
        stub = running.enter_context(Stub())
        games = Games(stub, every=EVERY)
        peer = running.enter_context(servers.drf("whole_page", f"{stub.url}{SITE}/"))
        crowds = [running.enter_context(Crowd(one.port, "/ws/")) for one in sites.values()]
        for (viewers, one), crowd in zip(sites.items(), crowds, strict=True):
            crowd.join(viewers, lambda number: site.subscription(games.ids[number % 13]))
            one.games.kickoff = games.kickoff

        # Besides its socket, a viewer loads the page every 10 s, and each game's every second.
        paths = [site.api(game) for game in games.ids]
        rates = {one.port: max(13, viewers / 10) for viewers, one in sites.items()}
        loads = [
            running.enter_context(
                pace.in_background(port, paths, [pace.Stage(rate, SETTLING + seconds)])
            )
            for port, rate in {**rates, peer.port: 13}.items()
        ]
        start = time.monotonic() + SETTLING
        while not all(load.done() for load in loads):
            for crowd in crowds:
                list(crowd.arrivals(0.1))
        require(not any(crowd.dropped for crowd in crowds), "Sockets were dropped")
        # The peer may miss a few while its workers start, which can only lower its count.
        failures = [dict(load.result().failures) for load in loads[:-1]]
        require(not any(failures), f"Requests failed: {failures}")
        few, most, theirs = (
            round(site.calls_between(counted, start, start + seconds) * 60 / seconds)
            for counted in (*(one.stub for one in sites.values()), stub)
        )
    require(few and most, "The scores were not refreshed")
    work, ours = f"Provider calls a minute, {many:,} viewers", figure(most)
    yield Line(work, ours, "", most, at_most(30, ""))
    yield Line(work, ours, f"13 viewers {few}", most - few, SAME)
    beside = f"a 5 s cache of the whole page {theirs}"
    yield Line(work, ours, beside, 100 * (1 - most / theirs), at_least(85, "%"), "% fewer")
