"""Which functions and arguments can be cached: those whose calls another process can repeat."""

import inspect
import logging
import re
from datetime import date
from functools import lru_cache
from importlib import import_module
from string import Formatter
from typing import TYPE_CHECKING, Any

import msgspec

from .entry import Origin, encode
from .load import Job

if TYPE_CHECKING:
    from .api import Cached

logger = logging.getLogger("cachelayer")
PLAIN = (str, int, bool, float, bytes, type(None))
_functions: dict[str, "Cached[Any, Any]"] = {}
_key_owners: dict[str, str] = {}


def register(function: "Cached[Any, Any]", key: str | None) -> str:
    """Return the function's key template, or raise `TypeError` saying why it cannot be cached."""
    name, parameters = function.id, function.signature.parameters
    if inspect.iscoroutinefunction(function.uncached):
        raise TypeError(f"{name} is async; cache a plain function, and use sync_to_async on it")
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters.values()):
        raise TypeError(f"{name} needs named parameters, not *args or **kwargs")
    if next(iter(parameters), None) in ("self", "cls"):
        raise TypeError(f"{name} is a method; cache a function that takes the object's id")
    if key is None:
        key = ":".join([name.replace(":", "."), *(f"{{{each}}}" for each in parameters)])
    _check_key(key, name, set(parameters))
    _functions[name] = function
    return key


def _check_key(key: str, name: str, parameters: set[str]) -> None:
    if {field for _, field, _, _ in Formatter().parse(key) if field} != parameters:
        raise TypeError(f"The key {key!r} must name exactly the parameters of {name}")
    # A colon is escaped in every argument, so it alone can tell where one ends.
    if re.search(r"(^|})[^:]*{", key):
        raise TypeError(f"The key {key!r} needs a name first, and a colon before each parameter")
    if "<locals>" not in name:  # those come and go, as in tests
        owner = _key_owners.setdefault(re.sub(r"{\w+}", "{}", key), name)
        if owner != name:
            raise TypeError(f"{name} cannot share the key {key!r} with {owner}")


def portable(function: "Cached[Any, Any]", name: str, value: object) -> object:
    """Return an argument as a refresh will get it, so that both have one key and one result."""
    hint, kind = function.hints.get(name, Any), type(value)
    if (kind in PLAIN and hint in (kind, Any)) or kind is hint is date:
        return value
    try:
        copy = msgspec.msgpack.decode(encode(value), type=hint)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{function.id} cannot be cached with this {name}: {error}") from None
    if hint is Any and copy != value:
        raise TypeError(f"{function.id} needs an annotation on {name} to take a {kind.__name__}")
    return copy


def job_for(origin: Origin, after: float = 0) -> Job | None:
    """Find again the call that an entry or a task names."""
    try:
        if origin.function not in _functions:
            import_module(origin.function.partition(":")[0])
        function = _functions[origin.function]
        raw = msgspec.msgpack.decode(origin.arguments, type=dict[str, msgspec.Raw])
        arguments = {
            name: msgspec.msgpack.decode(raw[name], type=function.hints.get(name, Any))
            for name in function.signature.parameters
        }
        if (call := function.call(arguments)).key == origin.key:
            return Job(call, after)
    except (ImportError, KeyError, ValueError):
        pass
    _warn_once(origin.function)
    return None


@lru_cache
def _warn_once(function: str) -> None:
    logger.warning("Cannot refresh through %s, which has changed or gone", function)
