"""Classes by name. Nothing is ever imported for a name that was read from Redis."""

import sys
from typing import Any
from weakref import WeakValueDictionary

_named: WeakValueDictionary[str, type] = WeakValueDictionary()


def name(kind: type) -> str:
    path = f"{kind.__module__}:{kind.__qualname__}"
    _named[path] = kind  # one that was made inside a function cannot be reached from its module
    return path


def find(path: str) -> Any:
    """Return a class that this process has already loaded. The caller must check its kind."""
    found: Any = _named.get(path)
    if found is None:
        module, _, qualified = path.partition(":")
        found = sys.modules.get(module)
        for part in qualified.split("."):
            if part == "RelatedObjectDoesNotExist":  # which Django makes when it is first asked for
                found = getattr(found, part, None)
            else:
                found = getattr(found, "__dict__", {}).get(part)
    if not isinstance(found, type):
        raise LookupError(f"There is no class {path}")
    return found
