"""Facts: the parts of a game's state that tools may read and set outright, as `--given` and `explore` do."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .persons import PLAYER


class Fact(NamedTuple):
    """One piece of state. `owner` is a person's id; for `variable` and `luck`, a mod's."""

    kind: str
    id: str = ""
    owner: str = PLAYER


class FactKind(NamedTuple):
    """How to read and set one kind of fact. `values` is their type. Kinds with a lower `order` are set first."""

    values: Any
    get: Callable[[Fact], Any]
    set: Callable[[Fact, Any], object]
    order: int = 50


FactKinds = dict[str, FactKind]
