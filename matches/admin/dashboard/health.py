"""The state of Redis, Celery and the providers, read once for each showing of the dashboard."""

import time
from collections import Counter
from dataclasses import dataclass

from cachelayer import metrics
from cachelayer.gate import WINDOWS, Limit, Status
from cachelayer.metrics import Series
from cachelayer.ops import Breaker, redis_is_full, redis_memory
from matches.models import League
from matches.monitoring.gates import gates_of
from matches.monitoring.processes import QUEUES

from ..faults import Faults

WINDOW_NAMES = {seconds: name for name, seconds in WINDOWS.items()}


@dataclass(frozen=True)
class Budget:
    limit: Limit
    used: int
    per_minute: float

    @property
    def window(self) -> str:
        return WINDOW_NAMES[self.limit.seconds]

    @property
    def runs_out_in(self) -> float | None:
        """Seconds at the present rate; None if calls leave the window as fast as they enter."""
        left = self.limit.calls - self.used
        if left <= 0:
            return 0
        if self.per_minute * self.limit.seconds / 60 <= self.limit.calls:
            return None
        return left / self.per_minute * 60


@dataclass(frozen=True)
class Upstream:
    name: str
    status: Status
    failing: list[Breaker]

    @property
    def budgets(self) -> list[Budget]:
        return [Budget(*used, self.status.per_minute) for used in self.status.used.items()]

    @property
    def budget_variable(self) -> str:
        return f"SCORECAST_{self.name.upper().replace('-', '_')}_BUDGET"

    @property
    def state(self) -> str:
        if self.status.open_for is not None:
            return "breaker open"
        if self.status.paused_for:
            return "paused"
        return "failing" if self.status.error else "ok"


@dataclass(frozen=True)
class Health:
    redis_ms: float
    redis_bytes: int
    redis_limit: int  # 0 for none
    redis_full: bool
    gauges: dict[Series, float]
    minutes: list[Counter[Series]]
    upstreams: list[Upstream]
    failing: list[Breaker]

    @property
    def workers(self) -> dict[str, int]:
        return {queue: self._gauge("workers", queue) for queue in QUEUES}

    @property
    def beats(self) -> int:
        return self._gauge("beats")

    @property
    def sockets(self) -> int:
        return self._gauge("sockets")

    @property
    def connections(self) -> int:
        return self._gauge("connections", "in_use")

    @property
    def waiting(self) -> int:
        return self._gauge("connections", "waiting")

    @property
    def fallbacks(self) -> int:
        return sum(minute["fallbacks",] for minute in self.minutes[-2:])

    def _gauge(self, *series: str) -> int:
        return int(self.gauges.get(series, 0))


def measure(leagues: list[League]) -> Health:
    started = time.monotonic()
    redis_bytes, redis_limit = redis_memory()
    redis_ms = (time.monotonic() - started) * 1000
    gates = gates_of(league.provider for league in leagues)
    faults = Faults.of(leagues)
    return Health(
        redis_ms=redis_ms,
        redis_bytes=redis_bytes,
        redis_limit=redis_limit,
        redis_full=redis_is_full(),
        gauges=metrics.gauges(),
        minutes=metrics.by_minute(),
        upstreams=[
            Upstream(name, faults.status(gate), faults.at(name)) for name, gate in gates.items()
        ],
        failing=faults.own,
    )
