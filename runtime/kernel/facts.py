"""What a system tells the tools: which of its state can be set outright, what reads it, and what a player can do."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from ..schema.shapes import Who
from .persons import PLAYER


class Fact(NamedTuple):
    """One piece of state. `owner` is a person's id; for `variable` and `luck`, a mod's."""

    kind: str
    id: str = ""
    owner: str = PLAYER


class FactKind(NamedTuple):
    """How to read and set one kind of fact. `values` is their type. Kinds with a lower `order` are set first.

    `explore` tries both sides of a boolean, the `options` of a kind that has them, and numbers within `bounds`, which
    default to those of the type. A kind `is_free` if any value goes with any story, as is so of a score or a stat.
    """

    values: Any
    get: Callable[[Fact], Any]
    set: Callable[[Fact, Any], object]
    order: int = 50
    is_free: bool = False
    bounds: Callable[[Fact], tuple[float, float]] | None = None
    options: Callable[[Fact], Iterable[Any]] | None = None


class Read(NamedTuple):
    """A fact on which an answer depends, and the values at which the answer turns. With none, any value may matter."""

    fact: Fact
    turns: Collection[Any] = ()


class Reader(NamedTuple):
    """What a function or a condition reads. It `is_complete` if nothing else bears on the answer."""

    reads: Callable[..., Iterable[Read]]
    is_complete: bool


class Move(NamedTuple):
    """Something that a player can do, as a method of `Game` and its plain arguments: `Move("world.go", ("up",))`."""

    name: str
    args: tuple[Any, ...] = ()


class FactKinds(dict[str, FactKind]):
    """The kinds of fact, by name. Each of `moves` gives what a player might try now; a refusal does no harm."""

    def __init__(self) -> None:
        self.readers: dict[Any, Reader] = {}
        self.moves: list[Callable[[], Iterable[Move]]] = []

    def read_by(self, asker: Any, reads: Callable[..., Iterable[Read]], is_complete: bool = False) -> None:
        """Say what a method of an `Api`, or a kind of condition, reads.

        `reads` gets the call's arguments with their defaults, and last a `Person` method's person; or else the
        condition and the person.
        """
        self.readers[getattr(asker, "declaration", asker)] = Reader(reads, is_complete)


def read(kind: str, id: str, who: Who, *turns: Any) -> list[Read]:
    """One read of a person's fact. Of the `turns`, None is left out, as for a condition with no MAX."""
    return [Read(fact_of(kind, id, who), [turn for turn in turns if turn is not None])]


def fact_of(kind: str, id: str, who: Who) -> Fact:
    return Fact(kind, id, PLAYER if who is None else who if isinstance(who, str) else who.id)
