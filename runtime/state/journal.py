"""Savepoints. Each holds, for every store written since it began, what the store held before."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Generic, TypeVar

from ..errors import CallError

R = TypeVar("R")
_unlike = count(1)


class Store(ABC, Generic[R]):
    """A container that notes old values in `journal.top[self]`, its record, before it writes."""

    @abstractmethod
    def blank(self) -> R:
        """A record of no changes."""

    @abstractmethod
    def swap(self, record: R) -> None:
        """Exchange the present values with the record's. Once undoes; twice changes nothing."""

    @abstractmethod
    def merge(self, older: R, newer: R) -> None:
        """Make `older` cover the changes of `newer` too."""

    def changes(self, record: R) -> Hashable:
        """Equal for two records after which the store holds the same, and false if nothing is different."""
        return next(_unlike)

    @abstractmethod
    def weight(self, record: R) -> int:
        """About how many bytes the record holds."""


class Layer(dict[Store[Any], Any]):
    """One savepoint."""

    __slots__ = ()

    def __missing__(self, store: Store[Any]) -> Any:
        record = self[store] = store.blank()
        return record

    def absorb(self, newer: "Layer") -> None:
        for store, record in newer.items():
            if store in self:
                store.merge(self[store], record)
            else:
                self[store] = record

    def weight(self) -> int:
        return sum(store.weight(record) for store, record in self.items())


class _Lock(Layer):
    """A savepoint that refuses every write."""

    __slots__ = ("reason",)
    reason: str

    def __missing__(self, store: Store[Any]) -> Any:
        raise CallError(self.reason)


class Journal:
    def __init__(self, on_restore: Callable[[], None]) -> None:
        self.top = Layer()
        self._below: list[Layer] = []
        self._on_restore = on_restore

    @property
    def depth(self) -> int:
        return len(self._below)

    # Ctrl-C can arrive at any call, so there is none between the two halves of a change to the stack.

    def begin(self) -> None:
        top = self.top
        layer = Layer() if type(top) is Layer else top
        self._below += (top,)
        self.top = layer

    def detach(self) -> Layer:
        """End the savepoint, keep its changes, and return what would undo them."""
        layer, self.top = self.top, self._below[-1]
        del self._below[-1]
        return layer

    def commit(self) -> None:
        if layer := self.detach():
            try:
                self.top.absorb(layer)
            except BaseException:
                self.top.absorb(layer)
                raise

    def rollback(self) -> None:
        self.revert(self.detach())

    def unwind(self, depth: int) -> None:
        """Roll back the savepoints that an interruption left open."""
        while self.depth > depth:
            self.rollback()

    def revert(self, layer: Layer) -> None:
        for store, record in layer.items():
            store.swap(record)
        if layer:
            self._on_restore()

    def check_open(self) -> None:
        """Raise if writes are refused now."""
        if isinstance(self.top, _Lock):
            raise CallError(self.top.reason)

    @contextmanager
    def locked(self, reason: str) -> Iterator[None]:
        lock = _Lock()
        lock.reason = reason
        outer, self.top = self.top, lock
        try:
            yield
        finally:
            self.top = outer

    @contextmanager
    def rewound(self) -> Iterator[None]:
        """Show the state as it was when the savepoint began, for reading."""
        self.revert(self.top)
        try:
            yield
        finally:
            self.revert(self.top)
