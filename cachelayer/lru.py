"""A least-recently-used mapping that is bounded in bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")
OVERHEAD = 400  # a key and its bookkeeping, so that tiny values are bounded too


class Lru(Generic[V]):
    def __init__(self, limit: Callable[[], int]) -> None:
        self._limit = limit
        self._items: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            item = self._items.get(key)
            if item is None:
                return None
            self._items.move_to_end(key)
            return item[0]

    def put(self, key: Hashable, value: V, size: int) -> None:
        with self._lock:
            self._remove(key)
            self._items[key] = (value, size + OVERHEAD)
            self.size += size + OVERHEAD
            while self.size > self._limit():
                self._remove(next(iter(self._items)))

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._remove(key)

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self.size = 0

    def _remove(self, key: Hashable) -> None:
        if item := self._items.pop(key, None):
            self.size -= item[1]
