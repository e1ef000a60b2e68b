"""What one request, or any other block of code, has read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal

from . import metrics

State = Literal["hit", "stale", "miss"]
WORST_LAST: tuple[State, ...] = ("hit", "stale", "miss")


@dataclass
class Trace:
    may_wait: bool = True
    put_off: bool = False  # it met a miss that it was not allowed to wait for
    calls: int = 0  # made through a gate
    reads: dict[str, tuple[str, State]] = field(default_factory=dict)

    def server_timing(self) -> str:
        states: dict[str, State] = {}
        for name, state in self.reads.values():
            states[name] = _worse(state, states.get(name, state))
        return ", ".join(f"{name};desc={state}" for name, state in states.items())


current: ContextVar[Trace | None] = ContextVar("cachelayer.trace", default=None)


@contextmanager
def tracing(*, may_wait: bool = True) -> Iterator[Trace]:
    """Collect the block's reads. Without `may_wait`, one that needs a load is unavailable."""
    token = current.set(trace := Trace(may_wait))
    try:
        yield trace
    finally:
        current.reset(token)
        if not trace.put_off:  # or the second attempt would count the same reads again
            for name, state in trace.reads.values():
                metrics.count("reads", name, state)


def report(key: str, name: str, state: State) -> None:
    """Record a read. An entry that was missing stays a miss when it is read again once loaded."""
    trace = current.get()
    if trace is None:
        metrics.count("reads", name, state)
    elif earlier := trace.reads.get(key):
        trace.reads[key] = (name, _worse(state, earlier[1]))
    else:
        trace.reads[key] = (name, state)


def _worse(one: State, other: State) -> State:
    return max(one, other, key=WORST_LAST.index)
