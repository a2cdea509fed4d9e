"""Savepoints. Each holds, for every store written since it began, what the store held before."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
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
    def restore(self, record: R) -> None:
        """Put back what the record holds. Doing it again, after an interruption at any point, must be harmless."""

    @abstractmethod
    def inverse(self, record: R) -> R:
        """A record that would bring back the present state, once this one has been restored."""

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


def finish(work: Callable[..., object], *args: Any) -> None:
    """Do work that is safe to repeat, to its end even if Ctrl-C arrives. The interruption is raised afterwards."""
    try:
        work(*args)
    except KeyboardInterrupt:
        finish(work, *args)
        raise


class Journal:
    """The stack of open savepoints. `is_peeking` is true while undone changes are going to be made again."""

    def __init__(self, on_restore: Callable[[], None]) -> None:
        self.top = Layer()
        self.is_peeking = False
        self.deferred: list[Callable[[], None]] = []  # writes that belong in the open savepoint, and are yet to be made
        self._below: list[Layer] = []
        self._on_restore = on_restore

    @property
    def depth(self) -> int:
        return len(self._below)

    @property
    def is_locked(self) -> bool:
        return isinstance(self.top, _Lock)

    # Ctrl-C can arrive at any call, so there is none between the two halves of a change to the stack.

    def settle(self) -> None:
        """Make the deferred writes."""
        deferred, self.deferred = self.deferred, []
        for write in deferred:
            write()

    def begin(self) -> None:
        if self.deferred:
            self.settle()
        top = self.top
        layer = Layer() if type(top) is Layer else top
        self._below += (top,)
        self.top = layer

    def commit(self) -> None:
        layer, outer = self.top, self._below[-1]
        if layer:
            outer.absorb(layer)
        self.top = outer
        del self._below[-1]

    def rollback(self) -> None:
        self.revert(self.top)
        self.top = self._below[-1]
        del self._below[-1]

    def unwind(self, depth: int) -> None:
        """Roll back the savepoints that an interruption left open."""
        while self.depth > depth:
            self.rollback()

    def revert(self, layer: Layer) -> None:
        for store, record in layer.items():
            store.restore(record)
        if layer:
            self._on_restore()

    def check_open(self) -> None:
        """Raise if writes are refused now."""
        if isinstance(self.top, _Lock):
            raise CallError(self.top.reason)

    @contextmanager
    def locked(self, reason: str) -> Iterator[None]:
        self.settle()
        lock = _Lock()
        lock.reason = reason
        outer = self.top
        try:
            self.top = lock
            yield
        finally:
            self.top = outer

    def peek(self, layers: Sequence[Layer], read: Callable[[], R]) -> R:
        """Read the state as it was before these layers, which are the latest ones, oldest first."""
        redo: list[Layer] = []

        def come_back() -> None:
            while redo:
                self.revert(redo[-1])
                del redo[-1]
            self.is_peeking = False

        try:
            self.is_peeking = True
            for layer in reversed(layers):
                redo += (Layer({store: store.inverse(record) for store, record in layer.items()}),)
                finish(self.revert, layer)
            return read()
        finally:
            try:
                finish(come_back)
            except KeyboardInterrupt:  # it came before the work had begun
                finish(come_back)
                raise
