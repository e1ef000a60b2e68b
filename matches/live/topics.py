"""What a topic's state is. The hub reads it as any page does, so it costs what a page costs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from cachelayer import NotFound, Reading
from matches import directory
from matches.fragments import read_match
from matches.home import read_live

from .patch import State


@dataclass(frozen=True)
class Snapshot:
    state: State
    version: int
    as_of: float
    due: float  # when the first of its entries goes stale
    readings: Sequence[Reading[Any]] = ()


def read_topic(name: str, last: Snapshot | None = None) -> Snapshot:
    """Raise `NotFound` or `Unavailable`, like the page that shows the same thing."""
    match name.split("/"):
        case ["match", slug, match_id]:
            found = read_match(directory.current().league(slug), match_id)
            versions = found.versions
            del versions["volatile"]
            state = msgspec.to_builtins(found.volatile.value) | versions
            return _snapshot(state, found.readings, found.volatile.age)
        case ["league", slug]:
            scores = read_live(directory.current().league(slug), last.readings if last else ())
            return _snapshot(msgspec.to_builtins(scores.lines()), scores.boards, scores.age)
    raise NotFound(name)


def _snapshot(state: State, readings: list[Reading[Any]], age: float) -> Snapshot:
    return Snapshot(
        state,
        version=max(reading.version for reading in readings),
        as_of=time.time() - age,
        due=min(reading.entry.fresh_until for reading in readings),
        readings=readings,
    )
