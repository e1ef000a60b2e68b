"""The HTTP connections of one process: how many there may be, and how long each may keep still."""

import asyncio
from collections import OrderedDict
from time import monotonic
from typing import Protocol

SWEEP_EVERY = 1.0


class Connection(Protocol):
    deadline_at: float  # infinite while the server owes it a reply

    def expire(self) -> None: ...


class Connections:
    """One timer serves them all, since a timer for each request would cost as much as a hit."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._quietest_first: OrderedDict[Connection, None] = OrderedDict()
        self._sweeping = False
        self.heard_from = self._quietest_first.move_to_end

    def add(self, connection: Connection) -> None:
        """At the limit the quietest makes way, so that idle connections keep no visitor out."""
        self._quietest_first[connection] = None
        if len(self._quietest_first) > self._most:
            idle = (one for one in self._quietest_first if one.deadline_at < float("inf"))
            self._expire(next(idle))  # which is the newcomer if all the others are being served
        if not self._sweeping:
            self._sweep()

    def discard(self, connection: Connection) -> None:
        self._quietest_first.pop(connection, None)

    def _expire(self, connection: Connection) -> None:
        self.discard(connection)
        connection.expire()

    def _sweep(self) -> None:
        now = monotonic()
        for connection in [one for one in self._quietest_first if one.deadline_at <= now]:
            self._expire(connection)
        self._sweeping = bool(self._quietest_first)
        if self._sweeping:
            asyncio.get_running_loop().call_later(SWEEP_EVERY, self._sweep)
