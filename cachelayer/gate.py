"""The gate that every call to one upstream passes: its budget, its pause and its breaker.

The arithmetic is in `gate.lua`, where it is atomic across processes.
"""

import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from time import sleep

import msgspec

from . import breaker, load, metrics, trace
from .budget import Limit, paced, parse
from .conf import options
from .errors import Failure, NotFound, Outage, Refused, Throttled
from .link import RedisDown, link

logger = logging.getLogger("cachelayer")
ADMIT = files(__package__).joinpath("gate.lua").read_text()
LOGS = ("state", "calls", "others", "guesses", "flying", "demand")
LONGEST_PAUSE = 86400
REFUSALS = {
    "paused": "{} has asked for a pause",
    "open": "The breaker of {} is open",
    "budget": "The budget of {} is spent for now",
    "busy": "Too many calls to {} are in flight",
    "guesses": "Too many look-ups at {} have found nothing",
}


@dataclass(frozen=True)
class Status:
    used: dict[Limit, int]
    per_minute: float  # over the last ten minutes
    paused_for: float
    open_for: float | None  # None while the breaker is closed; 0 when it awaits its probe
    error: str  # the last one, if nothing has succeeded since


class Gate:
    def __init__(
        self, name: str, budget: str = "", *, in_flight: int = 8, deadline: float = 4
    ) -> None:
        """`deadline` is how long the caller lets one call take; the gate does not enforce it."""
        self.name, self.in_flight, self.deadline = name, in_flight, deadline
        self.limits = parse(budget)

    @contextmanager
    def call(self, *, every: float = 0, spare: bool = False, guess: bool = False) -> Iterator[None]:
        """Count the block as one call, or raise `Unavailable` without running it.

        A live source says that it wants a call `every` so many seconds, and comes first. A `spare`
        call gets what those leave. A `guess` is spare too, and rationed unless it finds something.
        """
        ticket = secrets.token_hex(8)
        running = load.current.get()
        source = running.call.key if running else ""
        verdict, stretch = self._admit(ticket, source, every, spare or guess, guess)
        if running and stretch > 1:
            running.stretch, running.every = stretch, every
        if request := trace.current.get():
            request.calls += 1
        outcome = "failed"
        try:
            yield
            outcome = "ok"
        except NotFound:
            outcome = "not_found"
            raise
        except Failure as error:
            # A source whose own breaker has tripped says nothing about the others.
            decides = verdict == "probe" and not (running and running.breaker.tripped)
            with suppress(RedisDown):
                self._failed(source, error, decides)
            raise
        finally:
            metrics.count("calls", self.name, outcome)
            with suppress(RedisDown):
                self._finish(ticket, outcome == "ok", verdict == "probe")

    def pause(self, seconds: float) -> None:
        """Make no call, in any process, for this long."""
        until = time.time() + min(seconds, LONGEST_PAUSE)
        with suppress(RedisDown), link as redis:
            if until > float(redis.hget(self._key("state"), "paused_until") or 0):
                redis.hset(self._key("state"), "paused_until", until)

    def reset(self) -> None:
        """Close this breaker and those of the sources. The budget and any pause stand."""
        with link as redis:
            redis.hdel(self._key("state"), "open_until", "probing_until", "error")
            redis.delete(self._key("failing"))
        breaker.reset_all()

    def status(self) -> Status:
        now = time.time()
        with link as redis:
            state = {k.decode(): v.decode() for k, v in redis.hgetall(self._key("state")).items()}
            recent, *used = [
                redis.zcount(self._key("calls"), f"({now - seconds}", "+inf")
                for seconds in (600, *(limit.seconds for limit in self.limits))
            ]
        return Status(
            used=dict(zip(self.limits, used, strict=True)),
            per_minute=recent / 10,
            paused_for=max(0, float(state.get("paused_until", 0)) - now),
            open_for=max(0, float(state["open_until"]) - now) if "open_until" in state else None,
            error=state.get("error", ""),
        )

    def _admit(
        self, ticket: str, source: str, every: float, spare: bool, guess: bool
    ) -> tuple[str, float]:
        tenths = [limit.calls * 6 // limit.seconds for limit in self.limits]
        call = {
            "id": ticket,
            "source": source,
            "every": every,
            "spare": spare,
            "guess": guess,
            "guesses": max(1, min([options().guesses_per_minute, *tenths])),
            "limits": paced(self.limits),
            "history": max([600, *(limit.seconds for limit in self.limits)]),
            "in_flight": self.in_flight - (self.in_flight // 4 if spare else 0),
            "deadline": self.deadline + 2,
        }
        give_up = time.monotonic() + self.deadline
        while True:
            with link as redis:
                answer = redis.register_script(ADMIT)(
                    [self._key(log) for log in LOGS],
                    [msgspec.json.encode({**call, "now": round(time.time(), 3)})],
                )
            verdict, seconds = answer[0].decode(), float(answer[1])
            if verdict not in REFUSALS:
                return verdict, seconds
            if verdict != "busy" or time.monotonic() > give_up:
                metrics.count("refusals", self.name, verdict)
                refusal = Throttled if verdict == "guesses" else Refused
                raise refusal(REFUSALS[verdict].format(self.name), retry_after=seconds)
            sleep(0.03)

    def _failed(self, source: str, error: Failure, decides: bool) -> None:
        if error.retry_after:
            self.pause(error.retry_after)
        with link as redis:
            redis.hset(self._key("state"), "error", str(error)[:300])
            if not isinstance(error, Outage):
                return
            redis.sadd(self._key("failing"), source)
            until = time.time() + options().breaker_open
            if decides:
                redis.hset(self._key("state"), "open_until", until)
            elif redis.scard(self._key("failing")) >= options().breaker_failures and redis.hsetnx(
                self._key("state"), "open_until", until
            ):
                logger.error("The breaker of %s is open: %s", self.name, error)

    def _finish(self, ticket: str, succeeded: bool, was_probe: bool) -> None:
        with link as redis:
            pipe = redis.pipeline()
            if succeeded:
                pipe.hdel(self._key("state"), "open_until")
                pipe.hdel(self._key("state"), "error")
                pipe.delete(self._key("failing"))
                pipe.zrem(self._key("guesses"), ticket)
            if was_probe:
                pipe.hdel(self._key("state"), "probing_until")
            pipe.zrem(self._key("flying"), ticket)
            if pipe.execute()[0] and succeeded:
                logger.warning("%s has recovered", self.name)

    def _key(self, log: str) -> str:
        return link.key("gate", f"{self.name}:{log}")
