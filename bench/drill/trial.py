"""One run of one drill: what it starts, the checks that drills share, and the figures."""

import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from tests.support.stub import Stub

from . import sites
from .admin import Admin
from .audience import HOME_JSON, MATCH_PAGE, Audience
from .feed import GAMES, Feed
from .pace import Pace
from .report import Figures
from .sites import Site

SOCKETS = 20
PATIENCE = 120  # seconds for anything to come true, however slow the machine
LEEWAY = 4  # seconds on any time limit: a worker's grace, the edge's check and a reader's pause
QUICK = 0.25  # the 99th percentile of a warm page that has kept its speed


class Miss(Exception):
    """The drill cannot go on."""


class Trial:
    site: Site
    audience: Audience
    admin: Admin

    def __init__(self, pace: Pace, running: ExitStack) -> None:
        self.pace, self.running = pace, running
        self.feed = Feed(running.enter_context(Stub()))
        self.env = {**pace.settings, "SCORECAST_ESPN_URL": self.feed.stub.url}
        self.misses: list[str] = []
        self.notes: list[str] = []
        self.early_calls = 0  # that the fault entitles each source to
        self._began = self._moved_after = 0.0

    @property
    def stack(self) -> Any:
        return self.site.stacks[0]

    def start(self, *, sockets: int = SOCKETS, proxied: bool = False, **env: str) -> None:
        self.attend(sites.one_machine(self.running, self.env | env, proxied=proxied), sockets)

    def attend(self, site: Site, sockets: int = SOCKETS) -> None:
        """Put a site under load, and return once its pages are warm and its scores are moving."""
        self.site, self.admin = site, Admin(site.url, site.tls)
        self.running.callback(self.feed.release)
        self.audience = self.running.enter_context(Audience(site, sockets))
        self.check(self.admin.log_in(), "the admin can log in")
        self.until(self.audience.all_connected, "every socket is open")
        self.new_score()
        self._began = time.monotonic()
        self.audience.start_counting(self._began)

    def check(self, holds: object, claim: str) -> None:
        if not holds:
            self.misses.append(claim)

    def within(self, seconds: float, limit: float, what: str) -> None:
        if self.pace.timed:
            self.check(seconds <= limit, f"{what} within {limit:g} s (it took {seconds:.2f} s)")

    def until(self, condition: Callable[[], object], claim: str, every: float = 0.1) -> float:
        """Wait for something that must happen, and return how long it took."""
        started = time.monotonic()
        while not condition():
            if time.monotonic() - started > PATIENCE:
                raise Miss(claim)
            time.sleep(every)
        return time.monotonic() - started

    def last(self, since: float, seconds: float) -> None:
        time.sleep(max(0, since + seconds - time.monotonic()))

    def new_score(self) -> float:
        """Wait until every page and socket shows a score that the provider has yet to give."""
        score = self.feed.score_at(time.monotonic())
        return self.until(lambda: self.audience.lowest_score() > score, "scores move")

    def scores_move_again(self, limit: float) -> None:
        self._moved_after = self.new_score()
        self.within(self._moved_after, limit + LEEWAY, "scores move again")

    def scores_kept_moving(self) -> None:
        self.within(self._standstill(), self.pace.window + LEEWAY, "each score follows the last")

    def pages_kept_their_speed(self) -> None:
        self.within(self._p99(), QUICK, "99% of warm pages arrive")

    def admin_says(self, words: str) -> None:
        self.until(lambda: words in self.admin.dashboard(), f"the admin says “{words}”", every=1)

    def pages_show_their_age(self) -> None:
        def page_does() -> bool:
            page = self.admin.http.get(MATCH_PAGE)
            return "Updates are delayed" in page.text and int(page.headers["X-Data-Age"]) > 0

        def sockets_do() -> bool:
            return all(viewer.age > self.pace.window for viewer in self.audience.viewers)

        self.until(page_does, "the page says that it is delayed", every=0.5)
        self.until(sockets_do, "heartbeats give the score's age")

    def workers_serve(self, broker: Any, workers: int = 2) -> None:
        """Scores would move without them, so look at the broker."""

        def serving() -> bool:
            waiting = sum(client["cmd"] == "brpop" for client in broker.client_list())
            return waiting >= workers and not broker.exists("live", "bulk")

        self.until(serving, "the workers are back on their queues, and have emptied them")

    def conclude(self) -> Figures:
        """Make the checks that hold whatever the fault."""
        self._home_catches_up()
        pace, requests = self.pace, self.audience.requests
        self.check(self.audience.present, "the load ran to the end")
        self.check(not requests.failures, f"no request fails ({dict(requests.failures)})")
        steps_back = sum(screen.steps_back for screen in self.audience.screens)
        self.check(not steps_back, f"no older score comes back ({steps_back} did)")
        vanished = sum(screen.vanished for screen in self.audience.screens)
        self.check(not vanished, f"no live game leaves its league ({vanished} times)")
        if not requests.killed_at:
            drops = sum(viewer.drops for viewer in self.audience.viewers)
            self.check(not drops, f"no socket is dropped ({drops} were)")
        # On a starved machine a timeout to Redis can lose one result, as it is meant to.
        allowed = self.early_calls + (not pace.timed)
        early = self.feed.early_calls(self._began, pace.window, pace.scorecard)
        extra = {source: count for source, count in early.items() if count > allowed}
        self.check(not extra, f"no source is called while it is fresh ({extra})")
        calls = self.feed.busiest_minute(self._began)
        self.check(calls <= pace.budget, f"calls stay within the budget ({calls})")
        failed = requests.failures.total()
        return Figures(
            failed=failed,
            requests=failed + len(requests.seconds),
            cut_off=requests.cut_off,
            p99=self._p99(),
            calls=calls,
            budget=pace.budget,
            standstill=self._standstill(),
            moved_after=self._moved_after,
        )

    def _home_catches_up(self) -> None:
        score = self.audience.lowest_score()

        def caught_up() -> bool:
            games = self.admin.http.get(HOME_JSON).json().get("matches", [])
            shown = [int(one["volatile"]["home"]["score"]) for one in games if one["id"] in GAMES]
            return min(shown, default=-1) >= score

        self.until(caught_up, "the home catches up", every=0.5)

    def _standstill(self) -> float:
        return max(screen.standstill for screen in self.audience.screens)

    def _p99(self) -> float:
        return statistics.quantiles(self.audience.requests.seconds, n=100)[-1]
