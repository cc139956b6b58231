"""A map for a process that runs for weeks: it forgets its oldest entries. Safe to share between threads."""

from __future__ import annotations

import threading
from typing import Generic, TypeVar

MAX_ENTRIES = 256

Value = TypeVar("Value")


class Recent(Generic[Value]):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[object, Value] = {}

    def put(self, key: object, value: Value) -> None:
        with self._lock:
            self._known[key] = value
            if len(self._known) > MAX_ENTRIES:
                del self._known[next(iter(self._known))]

    def get(self, key: object) -> Value | None:
        return self._known.get(key)

    def take(self, key: object) -> Value | None:
        with self._lock:
            return self._known.pop(key, None)
