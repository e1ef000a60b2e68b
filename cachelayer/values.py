"""Decoding is the dearest part of a read, so readers of one payload share an immutable value."""

from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec

from .conf import options
from .lru import Lru

T = TypeVar("T")
GROWTH = 8  # a payload and its objects, where they are short strings, against the payload alone
shared: Lru[tuple[bytes, Any]] = Lru(lambda: options().value_bytes)


def decode(key: str, payload: bytes, decoder: "msgspec.msgpack.Decoder[T]") -> T:
    known = shared.get((key, decoder))
    if known and known[0] == payload:
        return cast(T, known[1])
    value = decoder.decode(payload)
    if _is_immutable(value):
        shared.put((key, decoder), (payload, value), GROWTH * len(payload))
    return value


def _is_immutable(value: object) -> bool:
    """A frozen struct has a hash only if it holds no list, dictionary, set or unfrozen struct."""
    if isinstance(value, msgspec.Struct) and value.__struct_config__.frozen:
        with suppress(TypeError):
            hash(value)
            return True
    return False
