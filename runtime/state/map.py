"""An undoable dictionary."""

import sys
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from .journal import Journal, Store

K = TypeVar("K")
V = TypeVar("V")
_ABSENT: Any = object()
_ENTRY_BYTES = 100


class Map(Store[dict[K, V]], Generic[K, V]):
    """An undoable dictionary. Read `data`; write with `put` and `drop`. Values are never changed in place.

    Undoing may reorder the keys, so sort them wherever order shows. For caches, `version` counts every change and
    `restores` counts undos.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.data: dict[K, V] = {}
        self.get = self.data.get
        self.restores = self.version = 0

    def put(self, key: K, value: V) -> None:
        record = self._journal.top[self]
        if key not in record:
            record[key] = self.data.get(key, _ABSENT)
        self.data[key] = value
        self.version += 1

    def drop(self, key: K) -> None:
        if key in self.data:
            self.put(key, _ABSENT)
            del self.data[key]

    def blank(self) -> dict[K, V]:
        return {}

    def inverse(self, record: dict[K, V]) -> dict[K, V]:
        return {key: self.data.get(key, _ABSENT) for key in record}

    def restore(self, record: dict[K, V]) -> None:
        for key, old in record.items():
            if old is _ABSENT:
                self.data.pop(key, None)
            else:
                self.data[key] = old
        self.restores += 1
        self.version += 1

    def merge(self, older: dict[K, V], newer: dict[K, V]) -> None:
        for key, old in newer.items():
            older.setdefault(key, old)

    def changes(self, record: dict[K, V]) -> Hashable:
        held = ((key, self.data.get(key, _ABSENT), old) for key, old in record.items())
        return frozenset((key, repr(value)) for key, value, old in held if value != old)

    def weight(self, record: dict[K, V]) -> int:
        return sum(map(sys.getsizeof, record.values())) + _ENTRY_BYTES * len(record)
