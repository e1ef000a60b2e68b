"""The order in which a tight budget is spent. The loaders are simulated, and the gate is real."""

import random
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise

import pytest

from cachelayer import Gate, Priority, Refused, cached
from cachelayer.gate import at_most

pytestmark = pytest.mark.usefixtures("redis", "clock")


def admitted(gate, tries, **how):
    count = 0
    for _ in range(tries):
        with suppress(Refused), gate.call(**how):
            count += 1
    return count


def saturday(clock, seconds):
    """Thirty scoreboards and 130 scorecards, all wanted from a cold start, beside a crawler."""
    random.seed(1)
    gate, loads, refusals = Gate("feed", "120/minute"), defaultdict(list), defaultdict(list)
    paces = {"board": (Priority.LIVE, 5), "card": (Priority.OPEN, 60)}
    paces |= {"table": (Priority.WARMING, 0), "month": (Priority.BROWSING, 0)}

    def loader(kind, priority, every):
        @cached(kind + ":{n}", fresh_for=every)
        def load(n: int) -> None:
            with gate.call(priority=priority, every=every):
                loads[kind, n].append(second)

        return load

    counts = {"board": 30, "card": 130, "table": 1, "month": 1}
    functions = {kind: loader(kind, *pace) for kind, pace in paces.items()}
    due = {(kind, n): 0 for kind in paces for n in range(counts[kind])}
    for second in range(seconds):
        for kind, n in [key for key, at in due.items() if at <= second]:
            try:
                reading = functions[kind].at(n).load()
                due[kind, n] = second + reading.fresh_until - reading.as_of
            except Refused as refusal:
                due[kind, n] = second + refusal.retry_after
                refusals[kind].append(second)
        clock.advance(1)
    return loads, refusals


def test_a_saturday_keeps_scores_moving_evenly_and_starves_nothing(clock):
    loads, refusals = saturday(clock, 180)
    boards = [times for (kind, _), times in loads.items() if kind == "board"]
    assert [times[0] for times in boards] == [0] * 30
    assert max(b - a for times in boards for a, b in pairwise(times) if a >= 80) <= 21
    assert max(b - a for times in boards for a, b in pairwise(times)) <= 35
    assert refusals["board"] == []

    late = [(kind, at) for (kind, _), times in loads.items() for at in times if at >= 120]
    a_minute = {kind: sum(each == kind for each, _ in late) for kind, _ in late}
    assert a_minute == pytest.approx({"board": 90, "card": 12, "table": 4, "month": 2}, abs=2.5)
    in_ten_seconds = [sum(at // 10 == n for _, at in late) for n in range(12, 18)]
    assert 10 <= min(in_ten_seconds) <= max(in_ten_seconds) <= 30  # a tenth may come together


def test_a_crawler_leaves_room_for_each_priority_above_it():
    gate = Gate("feed", "120/minute")
    order = (Priority.BROWSING, Priority.WARMING, Priority.OPEN, Priority.LIVE)
    assert [admitted(gate, n, priority=p) for p, n in zip(order, (99, 9, 9, 9), strict=True)] == [
        80,
        9,
        9,
        9,
    ]


def test_lower_priorities_stop_short_of_the_limit():
    gate = Gate("feed", "120/minute")
    counts = [admitted(gate, 99, priority=p) for p in reversed(Priority) if p != Priority.GUESS]
    assert (sum(counts[:-1]), counts[-1]) == (114, 6)


def test_a_block_can_lower_the_priority_of_its_calls():
    gate = Gate("feed", "120/minute")
    with at_most(Priority.WARMING):
        assert admitted(gate, 120) == 80
    assert admitted(gate, 120) == 40
