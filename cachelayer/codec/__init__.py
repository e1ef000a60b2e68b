"""Values as bytes, without pickle.

Where an annotation names every type in a value, the value is *typed*: plain MessagePack, which
msgspec checks and decodes by that annotation. Any other value is *described*: it carries its types.
"""

import reprlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from ..conf import options
from ..errors import NOT_FOUND, NotFound, Unstorable
from ..store.entry import Form
from . import classes, described
from .annotations import Annotation

Encoded = tuple[Form, bytes]


class Codec:
    def __init__(self, hint: Any) -> None:
        annotation = Annotation(hint)
        self.shape, self.is_immutable = annotation.shape, annotation.is_immutable
        self._hint, self._has_records = hint, annotation.has_records
        self.decoders: dict[Form, Callable[[Any], Any]] = {"described": described.decode}
        if annotation.is_complete:
            self.decoders["typed"] = msgspec.msgpack.Decoder(hint).decode

    def encode(self, value: object) -> Encoded:
        """Raise `Unstorable` for a value that could never be read back."""
        try:
            form, payload = self._encode(value)
            if len(payload) > options().max_entry_bytes:
                raise ValueError(f"its {len(payload):,} bytes are more than MAX_ENTRY_BYTES")
            self.decoders[form](payload)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            problem = f"{type(error).__name__}: {error}"
            raise Unstorable(f"Cannot cache {reprlib.repr(value)} ({problem})") from error
        return form, payload

    def _encode(self, value: object) -> Encoded:
        if "typed" in self.decoders:
            try:
                return "typed", msgspec.msgpack.encode(value)
            except TypeError:
                pass  # more than its annotation says, such as a safe string for a `str`
        if self._has_records:  # as with a typed value, plain data becomes the classes named
            with suppress(TypeError, NameError, msgspec.ValidationError):
                value = msgspec.convert(value, self._hint)
        return "described", described.encode(value, exact=self._hint is not Any)


def encode_not_found(error: Exception) -> Encoded:
    return "not found", msgspec.msgpack.encode((classes.name(type(error)), str(error)[:300]))


def decode_not_found(payload: memoryview) -> Exception:
    """Return an exception of the kind that the loader raised."""
    name, message = msgspec.msgpack.decode(payload)
    try:
        kind = classes.find(name)
    except LookupError:
        kind = NotFound
    # Not through `__init__`, whose parameters a subclass may have changed.
    return Exception.__new__(kind if issubclass(kind, NOT_FOUND) else NotFound, message)
