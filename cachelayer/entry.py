"""What is stored: a value with its version, its deadlines and the source that refreshes it."""

from typing import Literal

import msgspec


class Origin(msgspec.Struct, frozen=True, array_like=True):
    """A call of a cached function, in a form that any process can repeat."""

    key: str
    function: str  # "module:qualified.name"
    arguments: bytes


class Entry(msgspec.Struct, frozen=True, array_like=True, kw_only=True):
    format: Literal[1] = 1
    version: int
    loaded_at: float
    as_of: float  # earlier than `loaded_at` when it was built on a stale input
    fresh_until: float
    usable_until: float
    rest_until: float  # its source is not loaded again before this, even if the entry is stale
    origin: Origin
    payload: bytes | None  # None: not found
    fresh_for: float = 0  # what its loader asked for, which a tight budget may have stretched


encode = msgspec.msgpack.Encoder().encode
_decoder = msgspec.msgpack.Decoder(Entry)


def decode(stored: bytes | None) -> Entry | None:
    """Anything unreadable, such as another release's format, is no entry at all."""
    if stored is None:
        return None
    try:
        return _decoder.decode(stored)
    except ValueError:
        return None
