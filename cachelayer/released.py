"""Names of the first release that have since moved. Nothing in the project uses them."""

import sys
from types import ModuleType
from typing import Any

from .broker import broker
from .core import breaker, refresh, refs
from .core.loading import Load
from .decorator import cached
from .decorator.function import Cached, Call
from .gate import budget
from .store import changes, copies, lease
from .store.connection import RedisDown, connection
from .trace import Trace


def _module(**names: object) -> ModuleType:
    module = ModuleType("cachelayer.released")
    vars(module).update(names)
    return module


MODULES = {
    "api": _module(Cached=Cached, Call=Call, cached=cached),
    "breaker": breaker,
    "budget": budget,
    "changes": changes,
    "lease": lease,
    "link": _module(RedisDown=RedisDown, link=connection),
    "lru": copies,
    "refresh": _module(broker=broker),
    "refs": _module(Reading=refs.Reading, Ref=refs.Ref, Slot=refs.Slot, peek=refresh.peek),
}


def _reload(reading: refs.Reading[Any], *, early: bool = False) -> None:
    if call := Call.of(reading):
        call.load(newer_than=reading if early else None)


def _revalidate(reading: refs.Reading[Any], *, early: bool = False) -> None:
    if call := Call.of(reading):
        call.prefetch(newer_than=reading if early else None)


METHODS = [
    (refs.Reading, "reload", _reload),
    (refs.Reading, "revalidate", _revalidate),
    (Call, "load_unless_broken", lambda call: call.load(optional=True)),
    (Load, "is_as_old_as", lambda load, reading: load.backdate(reading.as_of)),
    (Trace, "put_off", property(lambda trace: trace.would_block)),
]

for name, module in MODULES.items():
    sys.modules[f"cachelayer.{name}"] = module
    setattr(sys.modules["cachelayer"], name, module)
for kind, name, method in METHODS:
    setattr(kind, name, method)
