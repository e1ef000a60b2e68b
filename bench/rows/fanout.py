"""One delta to 10,000 sockets in one process."""

import json
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import httpx

from bench import site
from bench.peers import servers
from bench.report import Line, at_least, at_most, figure, require
from bench.tools import cores
from bench.tools.crowd import Arrival, Crowd, last_time

SOCKETS = 10_000
PATIENCE = 12  # seconds, after which a delta is lost


@dataclass
class Result:
    name: str
    last: list[float] = field(default_factory=list)  # for each delta, seconds to its last arrival
    lost: int = 0
    kilobytes: float = 0

    def add(self, sent_at: float, arrivals: list[Arrival], sockets: int) -> None:
        require(arrivals, "No socket got the delta")
        self.last.append(last_time(arrivals) - sent_at)
        self.lost += sockets - len({arrival.member for arrival in arrivals})

    @property
    def seconds(self) -> float:
        return statistics.median(self.last)

    def __str__(self) -> str:
        return f"{figure(1000 * self.seconds)} ms" + (f", {self.lost:,} lost" if self.lost else "")


def measure(quick: bool) -> Iterator[Line]:
    sockets, deltas = (2000, 1) if quick else (SOCKETS, 7)
    ours, nchan = Result("Scorecast"), Result("Nchan")
    layers = {layer: Result(f"Channels, {layer}") for layer in servers.LAYERS}
    delta = _scorecast(ours, sockets, deltas)
    with servers.nginx(origin=9) as peer:
        _peer(nchan, peer, sockets, [delta] * deltas)
    for layer, result in layers.items():
        with servers.channels(layer) as peer:
            _peer(result, peer, sockets, [delta] * min(deltas, 3))

    work = f"One delta to {sockets:,} sockets"
    yield Line(f"{work}: lost", figure(ours.lost), "", ours.lost, at_most(0, ""))
    ratio = ours.seconds / nchan.seconds
    yield Line(f"{work}: the last", str(ours), f"Nchan {nchan}", ratio, at_most(1.1), "x")
    for result in layers.values():
        beside, ratio = f"{result.name} {result}", result.seconds / ours.seconds
        yield Line(f"{work}: the last", str(ours), beside, ratio, at_least(10), "x sooner")
    mine, *others = (result.kilobytes for result in (ours, nchan, *layers.values()))
    beside = f"Nchan {figure(others[0])} KB, Channels {figure(min(others[1:]))} KB"
    yield Line("Memory a socket", f"{figure(mine)} KB", beside, mine, at_most(25, " KB"))


def _scorecast(result: Result, sockets: int, deltas: int) -> bytes:
    """A delta's clock starts when its score is written to Redis, which is what its version says."""
    with site.running() as ours, Crowd(ours.port, "/ws/") as crowd:
        ours.warm([site.api(site.GAME)])
        _fill(result, crowd, [ours.stack.pids["web"]], sockets, site.subscription(site.GAME))
        joined, timed = time.time(), 0
        patches: dict[bytes, list[Arrival]] = {}
        for arrival in crowd.arrivals(PATIENCE + 6 * deltas):
            # A scorecard's new version follows some scores at once, and queues behind them.
            if b'"p":' in arrival.text and b'"score":' in arrival.text:
                patches.setdefault(arrival.text, []).append(arrival)
                timed += len(patches[arrival.text]) == sockets and _written(arrival.text) > joined
            if timed == deltas:
                break
    wanted = [text for text in patches if _written(text) > joined][:deltas]
    require(len(wanted) == deltas, "The score stopped")
    for text in wanted:
        result.add(_written(text), patches[text], sockets)
    return wanted[-1]


def _written(patch: bytes) -> float:
    return float(json.loads(patch)["v"] / 1000)


def _peer(result: Result, peer: servers.Peer, sockets: int, deltas: list[bytes]) -> None:
    """A delta's clock starts when it is posted to the server."""
    with Crowd(peer.port, "/ws/") as crowd, httpx.Client(timeout=60) as client:
        _fill(result, crowd, cores.family(peer.pid), sockets)
        for delta in deltas:
            sent_at, arrivals = time.time(), []
            client.post(f"{peer.url}/publish/", content=delta).raise_for_status()
            for arrival in crowd.arrivals(PATIENCE):
                require(arrival.text == delta, f"A socket got {arrival.text!r}")
                arrivals.append(arrival)
                if len(arrivals) == sockets:
                    break
            result.add(sent_at, arrivals, sockets)


def _fill(result: Result, crowd: Crowd, pids: list[int], sockets: int, greeting: str = "") -> None:
    crowd.join(1, lambda _: greeting)  # so that what is imported on first use is not counted
    before = cores.resident_bytes(*pids)
    crowd.join(sockets - 1, lambda _: greeting)
    list(crowd.arrivals(0.5))
    require(not crowd.dropped, f"{result.name} refused {crowd.dropped} sockets")
    result.kilobytes = (cores.resident_bytes(*pids) - before) / sockets / 1000
