"""A seeded state machine drives the real scripts through every interleaving that it can find.

Two loaders each write their own entry and fill one shared slot. A value is the model's step at
which its load began, so any value that is read says how old it is.
"""

import time
from contextlib import suppress
from dataclasses import dataclass

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cachelayer import Failure, Slot, Unavailable, cached, expire_tag, purge_tag
from cachelayer.core import load
from cachelayer.core.loading import Load
from cachelayer.store import copies
from cachelayer.store.connection import connection
from cachelayer.store.lease import Lease


@cached("machine:{name}", fresh_for=3600, tags=("all", "only:{name}"))
def loader(name: str) -> int:
    raise Failure("The machine runs this only to see it fail")


SHARED = Slot("machine-shared", int)
ENTRIES = ("a", "b", "shared")
TAGS = {"all": ("a", "b"), "only:a": ("a",), "only:b": ("b",)}
loaders, entries, tags = (st.sampled_from(list(each)) for each in ("ab", ENTRIES, TAGS))
picks = st.integers(0, 3)


def ref(name):
    return SHARED.at() if name == "shared" else loader.at(name)


@dataclass
class Running:
    name: str
    lease: Lease
    load: Load
    began: int
    commits: int = 0


class Protocol(RuleBasedStateMachine):
    def __init__(self, redis):
        super().__init__()
        self.redis, self.step = redis, 0
        self.loads, self.holders = [], {}  # every load so far; the one that holds each lease
        self.purged, self.expired = dict.fromkeys(ENTRIES, 0), dict.fromkeys(ENTRIES, 0)
        self.last = dict.fromkeys(ENTRIES, (0, 0))  # the version and value last read
        self.restart()

    def now(self):
        self.step += 1
        return self.step

    def pick(self, index):
        return self.loads[-1 - index % len(self.loads)]

    @rule(name=loaders, looks=st.booleans())
    def claim(self, name, looks):
        call = ref(name)
        lease, won = Lease.claim(call.key, addresses=call.addresses)
        assert won == (name not in self.holders)
        if won:
            running = Running(name, lease, Load(call, lease.stamp, (None, "UTC")), self.now())
            self.loads.append(running)
            self.holders[name] = running
            if looks:
                running.load.previous(ref("shared"))

    @precondition(lambda self: self.loads)
    @rule(index=picks)
    def renew(self, index):
        running = self.pick(index)
        assert running.lease.extend(600) == (self.holders.get(running.name) is running)

    @precondition(lambda self: self.loads)
    @rule(index=picks)
    def commit(self, index):
        running = self.pick(index)
        running.load.fill(ref("shared"), running.began, 3600)
        result = loader.slot.codec.encode(running.began)
        if running.lease.commit(running.load.writes(result)):
            running.commits += 1
            assert self.holders.pop(running.name) is running
            assert ref(running.name).stored().value == running.began
        else:
            assert running.began < self.last_trouble or self.holders.get(running.name) != running
            if self.holders.get(running.name) is running:
                del self.holders[running.name]

    @rule(name=loaders)
    def fail(self, name):
        call = ref(name)
        lease, won = Lease.claim(call.key, addresses=call.addresses)
        before = self.redis.get(connection.prefix + call.address)
        if won:
            with suppress(Unavailable):
                load.run(call, lease, after=lease.stamp)
        assert self.redis.get(connection.prefix + call.address) == before

    @rule(name=loaders)
    def lease_expires(self, name):
        self.redis.delete(connection.key("lease", ref(name).key))
        self.holders.pop(name, None)

    @rule(name=loaders)
    def set(self, name):
        loader.set(self.now(), name)
        self.holders.pop(name, None)

    @rule(name=entries)
    def expire(self, name):
        ref(name).expire()
        self.expired[name] = self.now()

    @rule(name=entries)
    def purge(self, name):
        ref(name).purge()
        self.purged[name] = self.last_trouble = self.now()
        self.holders.pop(name, None)

    @rule(tag=tags)
    def expire_tag(self, tag):
        expire_tag(tag)
        self.expired.update(dict.fromkeys(TAGS[tag], self.now()))

    @rule(tag=st.one_of(tags, st.none()))
    def purge_tag(self, tag):
        purge_tag(tag) if tag else loader.purge_all()
        self.last_trouble = self.now()
        self.purged.update(dict.fromkeys(TAGS[tag or "all"], self.last_trouble))

    @rule(tag=tags)
    def tag_is_evicted(self, tag):
        self.redis.delete(connection.key("mark", f"#{tag}"))
        self.last_trouble = self.now()

    @rule()
    def restart(self):
        """A Redis that restarts empty has lost its keys and its scripts, and takes a moment."""
        self.redis.flushall()
        self.redis.script_flush()
        time.sleep(0.005)
        self.holders.clear()
        self.last_trouble = self.now()

    @invariant()
    def a_lease_commits_at_most_once(self):
        assert all(running.commits <= 1 for running in self.loads)

    @invariant()
    def what_is_read_is_never_outdated(self):
        copies.last_copies.clear()  # so that only Redis answers, as for a process that just began
        for name in ENTRIES:
            if (reading := ref(name).stored()) is None:
                continue
            version, value = self.last[name]
            assert reading.value > self.purged[name]
            assert reading.value > self.expired[name] or reading.state == "stale"
            assert reading.value >= value
            assert (
                reading.version > version if reading.value != value else reading.version == version
            )
            self.last[name] = (reading.version, reading.value)


def test_no_interleaving_breaks_the_protocol(redis, settings):
    settings.CACHELAYER = {"LEASE": 600}  # so that only a rule ends one
    effort = hypothesis.settings(
        max_examples=30,
        stateful_step_count=50,
        deadline=None,
        database=None,
        suppress_health_check=[hypothesis.HealthCheck.too_slow],
    )
    run_state_machine_as_test(hypothesis.seed(1)(lambda: Protocol(redis)), settings=effort)
