"""CONDITIONS and EFFECTS. Each system registers the kinds that it owns."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeVar

from msgspec import Struct

from ..schema import messages as say
from ..schema.shapes import Fraction, Record
from ..schema.validation import Chooser, shown
from ..text import suggestion
from .core import Core
from .persons import Person


class Condition(Record, frozen=True, kw_only=True, rename="upper"):
    """`WHY` replaces the sentence that the kind would give."""

    type: str
    hides: bool = False
    why: str | None = None


class Effect(Record, frozen=True, kw_only=True, rename="upper"):
    trigger: Literal["START", "DURATION", "END", "INTERRUPTED"] = "END"
    chance: Fraction = 1
    conditions: tuple[Condition, ...] = ()

    @property
    def targeted(self) -> bool:
        """Whether it acts on the `target` that the action is given."""
        return False


class EffectContext(Struct, frozen=True):
    """An action or shift under way. `share` multiplies an AMOUNT: the hours just passed for DURATION, else 1."""

    person: Person
    mod: str
    hours: float
    target: str | None = None
    share: float = 1


C = TypeVar("C", bound=Condition)
E = TypeVar("E", bound=Effect)


class EffectKind(Struct, frozen=True):
    apply: Callable[[Any, EffectContext], object]
    refuse: Callable[[Any, EffectContext], str | None] | None
    during: Callable[[Any, EffectContext], AbstractContextManager[object]] | None
    is_open: Callable[[Any, EffectContext], bool] | None


class Clauses:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.conditions: dict[str, type[Condition]] = {}
        self.effects: dict[str, type[Effect]] = {}
        self.kinds: dict[type[Effect], EffectKind] = {}
        self._tests: dict[type[Condition], Callable[[Any, Person], str | None]] = {}
        self.variants: dict[type, Chooser] = {Condition: self._condition_of, Effect: self._effect_of}

    def condition(self, name: str, record: type[C], unmet: Callable[[C, Person], str | None]) -> None:
        """Register `TYPE = name`. `unmet` gives None, or the sentence that refuses."""
        self.conditions[name], self._tests[record] = record, unmet

    def effect(
        self,
        key: str,
        record: type[E],
        apply: Callable[[E, EffectContext], object],
        refuse: Callable[[E, EffectContext], str | None] | None = None,
        during: Callable[[E, EffectContext], AbstractContextManager[object]] | None = None,
        is_open: Callable[[E, EffectContext], bool] | None = None,
    ) -> None:
        """Register the effects that have this key.

        `refuse` may stop the action, and `during` is held while it runs. An effect is passed over unless `is_open`
        holds, as it is unless its own CONDITIONS do.
        """
        self.effects[key], self.kinds[record] = record, EffectKind(apply, refuse, during, is_open)

    def judge(self, conditions: Iterable[Condition], person: Person, hiding: bool = False) -> tuple[str | None, bool]:
        """The first failed condition's sentence; and, with `hiding`, whether any failed one HIDES."""
        first = None
        for condition in conditions:
            if first is not None and not condition.hides:
                continue
            if probe := self._core.probe:
                probe.tested(condition, person)
            if (why := self._tests[type(condition)](condition, person)) is not None:
                first = first or condition.why or why
                if not hiding or condition.hides:
                    return first, hiding
        return first, False

    def unmet(self, conditions: Iterable[Condition], person: Person) -> str | None:
        return self.judge(conditions, person)[0]

    def _condition_of(self, table: dict[str, Any]) -> type[Struct]:
        name = table.get("TYPE")
        if isinstance(name, str) and name in self.conditions:
            return self.conditions[name]
        hint = suggestion(str(name), self.conditions)
        raise ValueError(say.UNKNOWN_CONDITION(known=", ".join(self.conditions), actual=shown(name), hint=hint))

    def _effect_of(self, table: dict[str, Any]) -> type[Struct]:
        keys = [key for key in table if key in self.effects]
        if len(keys) == 1:
            return self.effects[keys[0]]
        hint = "" if keys else max((suggestion(str(key), self.effects) for key in table), default="")
        raise ValueError(say.UNKNOWN_EFFECT(known=", ".join(self.effects), hint=hint))
