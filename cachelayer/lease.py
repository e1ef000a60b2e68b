"""The lease: the right to load a source, and the only permit to write what was loaded.

It is queued ("q" and a random token) until someone claims it, and then running ("r" and theirs).
"""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha1
from typing import Any, NamedTuple

import msgspec

from .conf import options
from .errors import Refused, Throttled, Unavailable
from .link import RedisDown, link
from .threads import spawn

# ARGV: my token, lifetime, the queued token that I was sent ('' takes a free or any queued lease).
CLAIM = """
local held = redis.call('GET', KEYS[1])
if held == ARGV[3] or (ARGV[3] == '' and (not held or held:sub(1, 1) == 'q')) then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return ARGV[1]
end
return held or ''
"""
# KEYS: lease, entries. ARGV: token, channel, message, then per entry: digest seen, value, expiry.
# An entry that another source has written since this load looked at it is left alone.
COMMIT = """
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
for i = 2, #KEYS do
  local at = 3 * i - 2
  local now = redis.pcall('GET', KEYS[i])
  if i == 2 or redis.sha1hex(type(now) == 'string' and now or '') == ARGV[at] then
    redis.call('SET', KEYS[i], ARGV[at + 1], 'PX', ARGV[at + 2])
  end
end
redis.call('DEL', KEYS[1])
redis.call('PUBLISH', ARGV[2], ARGV[3])
return 1
"""
# A lifetime of zero releases the lease.
EXTEND = """
return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('PEXPIRE', KEYS[1], ARGV[2]) or 0
"""
ERRORS = {error.__name__: error for error in (Refused, Throttled)}


class Write(NamedTuple):
    key: str
    seen: bytes | None
    value: bytes
    keep_for: float


def _ms(seconds: float) -> int:
    return max(1, round(seconds * 1000))


@dataclass(frozen=True)
class Lease:
    key: str
    token: str

    @classmethod
    def queue(cls, key: str) -> "Lease | None":
        token = "q" + secrets.token_hex(12)
        with link as redis:
            won = redis.set(link.key("lease", key), token, nx=True, px=_ms(options().lease))
        return cls(key, token) if won else None

    @classmethod
    def claim(cls, key: str, queued: str = "") -> "tuple[Lease, bool]":
        """Return the lease as it now stands, and whether it is the caller's."""
        mine = cls(key, "r" + secrets.token_hex(12))
        held = mine._run(CLAIM, _ms(options().lease), queued).decode()
        return cls(key, held), held == mine.token

    def commit(self, writes: Sequence[Write]) -> bool:
        """Check the token, write and release, as one step. The source's own entry comes first."""
        arguments: list[object] = [link.key("changes"), " ".join(write.key for write in writes)]
        for write in writes:
            digest = sha1(write.seen or b"", usedforsecurity=False).hexdigest()
            arguments += [digest, write.value, _ms(write.keep_for)]
        keys = [link.key("entry", write.key) for write in writes]
        return bool(self._run(COMMIT, *arguments, keys=keys))

    def share(self, error: Unavailable) -> None:
        """Leave an error under this token, where only those already waiting will look."""
        note = msgspec.msgpack.encode((type(error).__name__, str(error), error.retry_after))
        with suppress(RedisDown), link as redis:
            redis.set(link.key("failed", self.token), note, ex=5)

    def wait(self, deadline: float) -> None:
        """Wait for another process's load to end, and raise its error if it failed."""
        pause = 0.01
        while time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(pause * 1.5, 0.1)
            with link as redis:
                held, note = redis.mget(link.key("lease", self.key), link.key("failed", self.token))
            if held == self.token.encode():
                continue
            if note:
                kind, message, retry_after = msgspec.msgpack.decode(note)
                raise ERRORS.get(kind, Unavailable)(message, retry_after=retry_after)
            return

    @contextmanager
    def held(self, *, longest: float | None = None) -> Iterator[None]:
        """Keep the lease alive while the block runs, and release it however the block ends."""
        done = threading.Event()
        spawn("renew", self._renew, done, longest or options().longest_load)
        try:
            yield
        finally:
            done.set()
            with suppress(RedisDown):
                self._run(EXTEND, 0)

    def _renew(self, done: threading.Event, longest: float) -> None:
        give_up = time.monotonic() + longest
        while not done.wait(options().lease / 3) and time.monotonic() < give_up:
            with suppress(RedisDown):
                self._run(EXTEND, _ms(options().lease))

    def _run(self, script: str, *arguments: object, keys: Sequence[str] = ()) -> Any:
        with link as redis:
            names = [link.key("lease", self.key), *keys]
            return redis.register_script(script)(names, [self.token, *arguments])
