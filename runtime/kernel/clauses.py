"""CONDITIONS and EFFECTS. Each system registers the kinds that it owns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from ..schema import messages as say
from ..schema.codec import pack
from ..schema.shapes import OTHER_KEYS, Fraction, Function, Id, Record, fields_of
from ..schema.validation import Chooser, StandIn, shown
from ..text import suggestion
from . import messages as scripts
from .core import Core
from .persons import Person


class Condition(Record, frozen=True, kw_only=True, rename="upper"):
    """Something that must hold. `WHY` replaces the kind's own reason, and `ID` names it for other mods' patches."""

    type: str
    hides: bool = False
    why: str | None = None
    id: Id | None = None


class Effect(Record, frozen=True, kw_only=True, rename="upper"):
    trigger: Literal["START", "DURATION", "END", "INTERRUPTED"] = "END"
    chance: Fraction = 1
    conditions: tuple[Condition, ...] = ()
    id: Id | None = None

    @property
    def targeted(self) -> bool:
        """Whether it acts on the `target` that the action is given."""
        return False


class ModCondition(Condition, frozen=True):
    """A condition of a kind that a mod defines. It may have any keys."""

    written: Any = field(default=None, name=OTHER_KEYS)

    def __post_init__(self) -> None:
        _refuse_functions(self.written)


class ModEffect(Effect, frozen=True):
    """An effect of a kind that a mod defines. It may have any keys."""

    written: Any = field(default=None, name=OTHER_KEYS)

    def __post_init__(self) -> None:
        _refuse_functions(self.written)


def _refuse_functions(written: dict[str, Any]) -> None:
    for key, value in written.items():
        if callable(value):
            raise ValueError(say.NO_FUNCTIONS(key=key))


class EffectContext(Struct, frozen=True):
    """An action or shift under way. `share` multiplies an AMOUNT: the hours just passed for DURATION, else 1."""

    person: Person
    mod: str
    hours: float
    target: str | None = None
    share: float = 1

    def hours_for(self, effect: Effect) -> float:
        """The hours that a mod's function is told of."""
        return self.share if effect.trigger == "DURATION" else self.hours


C = TypeVar("C", bound=Condition)
E = TypeVar("E", bound=Effect)


class EffectKind(Struct, frozen=True):
    apply: Callable[[Any, EffectContext], object]
    refuse: Callable[[Any, EffectContext], str | None] | None
    during: Callable[[Any, EffectContext], AbstractContextManager[object]] | None
    is_open: Callable[[Any, EffectContext], bool] | None


class ModKeys(Struct, frozen=True):
    """The keys that a mod's kind of clause takes (None for any), and the kind of id that each of `ids` holds."""

    names: Sequence[str] | None = None
    ids: Mapping[str, str] = {}


class DeclaredIds(dict[str, None]):
    """The ids of a kind that mods have made up, such as items, in the order that they were declared."""


class Clauses:
    """The kinds of condition and effect: the systems' by their records, and the mods' by their functions."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.conditions: dict[str, type[Condition]] = {}
        self.effects: dict[str, type[Effect]] = {}
        self.mod_conditions: dict[str, Function] = {}
        self.mod_effects: dict[str, Function] = {}
        self.mod_keys: dict[tuple[type[Struct], str], ModKeys] = {}  # by Condition or Effect, and the name of the kind
        self.kinds: dict[type[Effect], EffectKind] = {ModEffect: EffectKind(self._apply_mods, None, None, None)}
        self._tests: dict[type[Condition], Callable[[Any, Person], str | None]] = {ModCondition: self._test_mods}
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

    def ask(self, test: Function, *args: Any) -> str | None:
        """Call a mod's test, which may only read. None if it passes, else the reason."""
        with self._core.journal.locked(scripts.TEST_CHANGES):
            holds, why = self._core.verdict(test, args)
        return None if holds else why or scripts.NOT_NOW

    def mod_keys_of(self, base: type[Struct], table: dict[str, Any]) -> ModKeys | None:
        """For a Condition or an Effect as written: the keys of its kind, if a mod defines that."""
        if base is Condition:
            return self.mod_keys.get((base, str(table.get("TYPE"))))
        is_built_in = not self.effects.keys().isdisjoint(table)
        return None if is_built_in else next(filter(None, (self.mod_keys.get((base, key)) for key in table)), None)

    def _test_mods(self, condition: ModCondition, person: Person) -> str | None:
        test = self.mod_conditions.get(condition.type)
        return self.ask(test, pack(condition.written), person) if test else scripts.NOT_NOW

    def _apply_mods(self, effect: ModEffect, context: EffectContext) -> None:
        written = {key: value for key, value in effect.written.items() if key != "CONDITIONS"}
        for key in written.keys() & self.mod_effects.keys():
            self._core.call(self.mod_effects[key], (pack(written), context.person, context.hours_for(effect)))

    @property
    def _may_lack_a_kind(self) -> bool:
        return self._core.context.mod in self._core.registry.lenient_mods

    def _check_keys(self, record: type[Struct], name: str, keys: ModKeys, table: dict[str, Any]) -> type[Struct]:
        if (own := keys.names) is not None:
            common = fields_of(record)
            for key in table:
                if key not in own and key not in common:
                    hint = suggestion(str(key), [*own, *common])
                    message = say.STRAY_CLAUSE_KEY(key=key, name=name, keys=", ".join(own) or "none", hint=hint)
                    raise StandIn(record, message, str(key))
        return record

    def _condition_of(self, table: dict[str, Any]) -> type[Struct]:
        name = table.get("TYPE")
        if isinstance(name, str) and name in self.conditions:
            return self.conditions[name]
        if isinstance(name, str) and name in self.mod_conditions:
            return self._check_keys(ModCondition, name, self.mod_keys[Condition, name], table)
        known = [*self.conditions, *self.mod_conditions]
        hint = suggestion(str(name), known)
        if isinstance(name, str) and self._may_lack_a_kind:
            raise StandIn(ModCondition, say.MISSING_CONDITION(name=shown(name), hint=hint))
        hint += say.KIND_OF_ANOTHER_MOD if isinstance(name, str) else ""
        raise ValueError(say.UNKNOWN_CONDITION(known=", ".join(known), actual=shown(name), hint=hint))

    def _effect_of(self, table: dict[str, Any]) -> type[Struct]:
        keys = [key for key in table if key in self.effects]
        mods = [key for key in table if key in self.mod_effects]
        if len(keys) == 1:
            record = self.effects[keys[0]]
            if not mods or fields_of(record).keys() >= set(mods):  # a mod's kind named ACTOR must not spoil SCENE
                return record
        elif not keys and len(mods) == 1:
            return self._check_keys(ModEffect, mods[0], self.mod_keys[Effect, mods[0]], table)
        known, own = [*self.effects, *self.mod_effects], [str(key) for key in table if key not in fields_of(Effect)]
        hint = "" if keys or mods else max((suggestion(key, known) for key in own), default="")
        if own and not keys and not mods and self._may_lack_a_kind:
            raise StandIn(ModEffect, say.MISSING_EFFECT(keys=", ".join(own), hint=hint))
        hint += say.KIND_OF_ANOTHER_MOD if own and not keys and not mods else ""
        raise ValueError(say.UNKNOWN_EFFECT(known=", ".join(known), hint=hint))
