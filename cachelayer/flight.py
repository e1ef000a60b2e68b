"""Single flight: everyone who needs a source now shares one load of it, and its outcome."""

import os
import time
from concurrent.futures import Future

from . import load, trace
from .entry import Entry
from .errors import Unavailable
from .lease import Lease
from .load import Job

_flights: dict[Job, Future[Entry]] = {}
os.register_at_fork(after_in_child=_flights.clear)


def obtain(job: Job) -> Entry:
    """Return the source's entry once it has been loaded, by this thread or any other anywhere."""
    entry, breaker = job.look()
    if entry and job.is_done(entry):
        return entry
    breaker.check()
    if (request := trace.current.get()) and not request.may_wait:
        request.put_off = True
        raise Unavailable("Too many requests are waiting for data")

    mine: Future[Entry] = Future()
    flight = _flights.setdefault(job, mine)
    if flight is mine:
        try:
            try:
                result = _lead(job, entry)
            finally:
                del _flights[job]  # first, so that nobody new can join a flight that has failed
            mine.set_result(result)
        except BaseException as error:
            mine.set_exception(error if isinstance(error, Exception) else Unavailable("Stopped"))
            raise
    try:
        return flight.result(job.call.function.wait)
    except TimeoutError:
        raise _too_slow(job) from None


def _lead(job: Job, before: Entry | None) -> Entry:
    """Load for this process, or wait on its behalf for the process that holds the lease."""
    deadline = time.monotonic() + job.call.function.wait
    while time.monotonic() < deadline:
        lease, won = Lease.claim(job.call.key)
        if won:
            entry = load.run(job, lease)
        else:
            lease.wait(deadline)
            entry, _ = job.look()
            if entry and before and entry.loaded_at == before.loaded_at:
                entry = None
        if entry:
            return entry
        # The lease was revoked or its holder died, and nothing was written. Go round again.
    raise _too_slow(job)


def _too_slow(job: Job) -> Unavailable:
    return Unavailable(f"{job.call.slot.name} is taking too long to load")
