"""The provider's side: live games whose home score is a clock, so a score tells its own age."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from tests.support.espn import EASTERN, StubLeague, event

LEAGUE, SOURCE = "nfl", "football/nfl"
GAMES = ("401", "402", "403")
POINTS_PER_SECOND = 10
WITHDRAWN = 99  # the away score of a reply that comes too late, and that nobody may ever see
NEVER_AGAIN = 1800  # the shortest fresh window of anything that is not live
EARLY = 0.95  # of a window; the rest allows for two clocks that are read at different moments


class Hold:
    """One scoreboard call, kept waiting. Its reply is the only one with the withdrawn score."""

    def __init__(self, wanted: Callable[[int], bool]) -> None:
        self.wanted = wanted  # given the caller's port
        self.caught, self.released, self.answered = (threading.Event() for _ in range(3))


class Feed:
    def __init__(self, stub: Any) -> None:
        self.stub = stub
        self.finished: list[dict[str, Any]] = []  # more games for the scoreboard
        self._kick_off, self._started = datetime.now(UTC), time.monotonic()
        self._paused_at: float | None = None
        self._hold: Hold | None = None
        self._lock = threading.Lock()
        self._league = StubLeague(stub, SOURCE)
        for path, route in list(stub.routes.items()):
            stub.routes[path] = self._kept_current(route)

    def score_at(self, moment: float) -> int:
        return int((moment - self._started) * POINTS_PER_SECOND)

    def pause(self) -> int:
        """Stop the score, and return it."""
        self._paused_at = time.monotonic()
        return self.score_at(self._paused_at)

    def resume(self) -> None:
        self._paused_at = None

    def hold(self, wanted: Callable[[int], bool] = lambda port: True) -> Hold:
        self._hold = Hold(wanted)
        return self._hold

    def release(self) -> None:
        if self._hold:
            self._hold.released.set()

    def calls(self, since: float = 0, until: float = float("inf")) -> dict[str, list[float]]:
        """Return the times at which each source was called."""
        times = defaultdict(list)
        for call in sorted(self.stub.calls, key=lambda call: call.at):
            if since <= call.at < until:
                which = call.query.get("event") or call.query.get("dates") or ""
                times[f"{call.path.rpartition('/')[2]} {which}".strip()].append(call.at)
        return times

    def count(self, since: float, until: float = float("inf")) -> int:
        return sum(map(len, self.calls(since, until).values()))

    def busiest_minute(self, since: float) -> int:
        starts = (at for times in self.calls(since).values() for at in times)
        return max((self.count(at, at + 60) for at in starts), default=0)

    def early_calls(self, since: float, window: float, scorecard: float) -> dict[str, int]:
        """Count, by source, the calls made while the last reply should still have been fresh."""
        windows = {f"summary {game}": scorecard for game in GAMES} | {self.live_source: window}
        return {
            source: sum(
                later >= since and later - earlier < EARLY * windows.get(source, NEVER_AGAIN)
                for earlier, later in pairwise(times)
            )
            for source, times in self.calls().items()
        }

    @property
    def live_source(self) -> str:
        return f"scoreboard {self._kick_off.astimezone(EASTERN):%Y%m%d}"

    def _kept_current(self, route: Callable[[Any], object]) -> Callable[[Any], object]:
        def answer(call: Any) -> object:
            with self._lock:
                hold = self._catch(call)
                score = self.score_at(self._paused_at or time.monotonic())
                away = WITHDRAWN if hold else 0
                live = [event(id, home=score, away=away, start=self._kick_off) for id in GAMES]
                self._league.events = [*live, *self.finished]
                reply = route(call)
            if hold:
                hold.released.wait()
                hold.answered.set()
            return reply

        return answer

    def _catch(self, call: Any) -> Hold | None:
        hold, is_live = self._hold, self.live_source == f"scoreboard {call.query.get('dates')}"
        if hold and is_live and not hold.caught.is_set() and hold.wanted(call.port):
            hold.caught.set()
            return hold
        return None
