"""The order in which a gate's budget is spent."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum

COLD_PAGE = 5  # calls, for which even a tiny budget has room at once


class Priority(IntEnum):
    """Each takes what those before it leave, and at least its floor."""

    LIVE = 1  # changes while people watch
    NEEDED = 2  # a page is incomplete without it, and has no copy
    OPEN = 3  # the rest of a page that someone has open
    WARMING = 4  # ahead of its readers, or seldom changing
    BROWSING = 5  # one of very many pages, which a crawler can ask for
    GUESS = 6  # may well not exist, and is rationed unless it does

    def floor(self, limit: float) -> float:
        """Return its calls of a limit, however many are wanted before it."""
        calls = limit * (0.1, 0.25, 0.1, 0.04, 0.02, 0.02)[self - 1]
        return max(calls, min(COLD_PAGE, limit / 2)) if self is Priority.NEEDED else calls


highest: ContextVar[Priority] = ContextVar("cachelayer.priority", default=Priority.LIVE)


@contextmanager
def at_most(priority: Priority) -> Iterator[None]:
    """Give no call that this block makes a higher priority."""
    token = highest.set(priority)
    try:
        yield
    finally:
        highest.reset(token)
