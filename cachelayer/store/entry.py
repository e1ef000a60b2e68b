"""What is stored: entries, and the marks that outdate them.

A *stamp* is a number from one clock in Redis, which never gives the same one twice. A load takes
a stamp as it begins, and all that it writes carries that stamp.

Each key and each tag has a *mark*, which says how old a stamp may be. To expire or purge is to
move one mark up to the present, however many entries have it, and whether or not they have been
written yet. An entry whose mark is missing is gone, so a lost mark revives nothing.
"""

import time
from collections.abc import Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

# A stored entry is a header, which scripts can read, and then MessagePack.
STAMP, VERSION, DIGEST, BODY = slice(0, 16), slice(16, 32), slice(32, 64), slice(64, None)

Form = Literal["typed", "described", "not found"]  # how to decode a payload
PackedCall = tuple[str, str, bytes]  # a key, a function's name and its arguments
Locale = tuple[str | None, str | float]  # a language, and a time zone's name or offset


class Mark(NamedTuple):
    valid_from: int = 0  # an entry with an earlier stamp is gone,
    fresh_from: int = 0  # or stale;
    probe_from: int = 0  # and a breaker with an earlier stamp lets one load through

    @classmethod
    def latest(cls, stored: Sequence[bytes | None]) -> "Mark":
        """Combine the marks that exist."""
        marks = [map(int, mark.split()) for mark in stored if mark]
        return cls(*map(max, zip(*marks, strict=True)))


class Entry(msgspec.Struct, frozen=True, array_like=True, kw_only=True):
    format: Literal[2] = 2
    form: Form
    payload: memoryview  # a view of what Redis sent, so that a last copy holds its bytes once
    loader: PackedCall  # the call that refreshes it
    locale: Locale
    loaded_at: float
    as_of: float  # earlier than `loaded_at` when it was built on a stale input
    fresh_for: float  # what its loader asked for, which a tight budget may have stretched
    fresh_until: float
    usable_until: float
    next_load_at: float  # its loader rests until then, even if the entry is stale; 0 if expired
    # From the header:
    stamp: int = 0
    version: int = 0
    digest: bytes = b""

    def encode(self) -> bytes:
        """Return all but the stamp and the version, which the commit puts in front."""
        digest = blake2b(self.payload, digest_size=16, person=self.form.encode())
        return digest.hexdigest().encode() + msgspec.msgpack.encode(self)

    def stale_since(self, moment: float) -> "Entry":
        fresh_until = min(self.fresh_until, moment, time.time())
        return replace(self, fresh_until=fresh_until, next_load_at=0)


_decoder = msgspec.msgpack.Decoder(Entry)


def decode(stored: bytes | None, marks: Sequence[bytes | None]) -> Entry | None:
    """Return an entry as its marks leave it. Anything unreadable is no entry at all."""
    if stored is None or None in marks:
        return None
    try:
        body = _decoder.decode(memoryview(stored)[BODY])
        version, mark = int(stored[VERSION]), Mark.latest(marks)
    except ValueError:
        return None
    entry = replace(body, stamp=stamp_of(stored), version=version, digest=stored[DIGEST])
    if entry.stamp < mark.valid_from:
        return None
    return entry.stale_since(entry.loaded_at) if entry.stamp < mark.fresh_from else entry


def stamp_of(stored: bytes | None) -> int:
    return int(stored[STAMP]) if stored and stored[STAMP].isdigit() else 0
