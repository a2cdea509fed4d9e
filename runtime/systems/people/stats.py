"""Numbers that a person has, within bounds, which may drift back to their default."""

from collections.abc import Callable
from typing import Annotated, Any, Protocol

from msgspec import Struct, field

from ...errors import LimitError
from ...kernel import messages as scripts
from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.clock import DECAY
from ...kernel.definitions import DefinitionTable
from ...kernel.persistence import ClampedValues, LoadContext, Section, dump_columns
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.codec import whole
from ...schema.shapes import HUGE, Amount, Id, Name, Positive, Record, ref
from ...state import Cells, ColumnStore, Floats, Ints, np
from ...text import suggestion
from . import messages as say
from .people import People

StatId = Annotated[str, ref("stat")]
SLACK = 1e-6  # so that many small steps reach what one large step does
_FLOAT_ERROR = 1e-10
_MOST_UNDECLARED = 10_000
# An undeclared stat is held under another key, so that it cannot touch the saved stat of a mod that is off.
_UNDECLARED = "?"


class StatDef(Record, frozen=True):
    """A stat or a relation. A null bound is no bound. Each midnight it moves toward its default by `drift`."""

    id: Id
    name: Name | None = None
    min: float | None = 0
    max: float | None = 100
    default: float | None = None
    drift: Amount = 0

    def __post_init__(self) -> None:
        low, high = self.bounds
        if low > high:
            raise ValueError(values.BOUNDS_CROSSED(low="min", high="max"))
        if self.default is not None and not low <= self.default <= high:
            raise ValueError(values.OUT_OF_BOUNDS(what="default", low="min", high="max"))

    @property
    def bounds(self) -> tuple[float, float]:
        return -HUGE if self.min is None else self.min, HUGE if self.max is None else self.max

    def build(self, key: int) -> "Stat":
        low, high = self.bounds
        return Stat(self.id, self.name or self.id, key, low, high, min(max(self.default or 0, low), high), self.drift)


class Stat(Struct, frozen=True):
    """A stat with its defaults filled in. `key` is its key in the store."""

    id: str
    name: str
    key: int
    low: float = 0
    high: float = 100
    default: float = 0
    drift: float = 0

    @property
    def limits(self) -> tuple[float | None, float | None]:
        """The bounds as a modder writes them."""
        return None if self.low == -HUGE else whole(self.low), None if self.high == HUGE else whole(self.high)

    def bounded(self, value: float) -> float:
        value = tidied(value) if value % 1 else value
        return self.low if value < self.low else self.high if value > self.high else value


class StatPacer(Protocol):
    """How another system sets the pace at which some stats are gained."""

    def exercised(self, person: Person, stat: Stat, value: float, points: float) -> float:
        """The new value."""

    def held(self, person: Person, stat: Stat, value: float) -> None:
        """The stat has been this high."""

    def held_all(self, cells: Cells, values: Floats) -> None: ...


def check_range(least: float | None, most: float | None) -> None:
    """For a condition's MIN and MAX."""
    if least is None and most is None:
        raise ValueError(values.NEEDS_ONE_OF(first="MIN", second="MAX"))
    if least is not None and most is not None and least > most:
        raise ValueError(values.BOUNDS_CROSSED(low="MIN", high="MAX"))


class StatCondition(Condition, frozen=True):
    stat: StatId
    min: float | None = None
    max: float | None = None

    def __post_init__(self) -> None:
        check_range(self.min, self.max)


class StatEffect(Effect, frozen=True):
    """With `FOR`, what it really added is taken back after so many hours."""

    stat: StatId
    amount: float
    lasts: Positive | None = field(default=None, name="FOR")


class StatKeys(Record, frozen=True):
    stats: dict[StatId, float] = {}


class Stats:
    """Everyone's stats. Other systems supply `pacer`, for the stats whose keys are in `paced`, and `modify_for`."""

    def __init__(self, sim: Sim) -> None:
        people = sim.system(People)
        self._sim = sim
        self._table = sim.definitions.add(DefinitionTable(StatDef, "Stats", "stats"), ".ulstat")
        self.declared: dict[str, Stat] = {}
        self._undeclared: dict[str, Stat] = {}
        self.store = ColumnStore(sim.journal)
        self.value = self.store.column("float64")
        self.paced: set[int] = set()
        self.pacer: StatPacer
        self.modify_for: Callable[[Person, Stat, float, float], None]  # `modify`, for some hours only
        self._clipped = ClampedValues(self.value)
        self._drifting: tuple[int, Ints, Floats, Floats] | None = None
        sim.registry.ids["stat"] = self._table.origins
        sim.registry.renamable["stats"] = "stat"
        sim.events.declared["statChanged"] = "id, value, personId"
        sim.state.add("stats", Section(self._dump, self._load))
        sim.registry.on_defined.append(self._define)
        sim.clock.at_midnight(DECAY, self._drift)
        sim.clauses.condition("STAT", StatCondition, self._unmet)
        sim.clauses.effect("STAT", StatEffect, self._apply)
        people.facet(StatKeys, self._start)

    def stat(self, id: str) -> Stat:
        """The stat. One that no mod declares is made up, with a warning."""
        stat = self.declared.get(id) or self._undeclared.get(id)
        if stat is None:
            if len(self._undeclared) >= _MOST_UNDECLARED:
                raise LimitError(scripts.TOO_MANY_STATS(stats=_MOST_UNDECLARED))
            if self._sim.reports.is_new(("stat", id)):
                self._sim.reports.warn("unknown-id", scripts.UNDECLARED_STAT(id=id, hint=suggestion(id, self.declared)))
            stat = self._undeclared[id] = Stat(id, id, self.store.key_of(_UNDECLARED + id))
        return stat

    def stored_as(self, id: str) -> Stat | None:
        """The stat that has this id in the store, unless its mod is off."""
        return self.stat(id.removeprefix(_UNDECLARED)) if id.startswith(_UNDECLARED) else self.declared.get(id)

    def get(self, person: Person, stat: Stat) -> float:
        row = self.store.rows_of[person.index].get(stat.key)
        value: float = self.value.cell[row] if row else stat.default
        return tidied(value) if value % 1 else value

    def set(self, person: Person, stat: Stat, value: float, silently: bool = False, is_lasting: bool = True) -> float:
        """Gives the new value. One that does not last is not noted as the best that the person has had."""
        value, before = stat.bounded(value), self.get(person, stat)
        row = self.store.claim(person.index, stat.key)
        self.value.cell[row] = value
        if value != before:
            sim = self._sim
            if stat.key in self.paced and is_lasting:
                self.pacer.held(person, stat, max(before, value))
            if sim.read_cache.held:
                sim.read_cache.changed(("stat", person.index, stat.id))
            if not silently:
                sim.events.emit("statChanged", stat.id, whole(value), person.id, about=person.index)
        return value

    def quiet_range(self, id: str) -> tuple[float, float] | None:
        """The stat's bounds, if nothing but the stat itself would follow from a change within them."""
        stat = self.stat(id)
        return None if stat.key in self.paced or self._sim.events.would_queue("statChanged") else (stat.low, stat.high)

    def modify(self, person: Person, stat: Stat, delta: float) -> float:
        return self.set(person, stat, self.get(person, stat) + delta)

    def gain(self, person: Person, stat: Stat, points: float) -> float:
        """`modify`, for what is earned by effort: a rise in a paced stat goes at its pace."""
        if points > 0 and stat.key in self.paced:
            return self.set(person, stat, self.pacer.exercised(person, stat, self.get(person, stat), points))
        return self.modify(person, stat, points)

    def get_all(self, cells: Cells, defaults: Floats | float) -> Floats:
        rows = cells.find()
        return np.where(rows, self.value.array[rows], defaults)

    def modify_all(self, stat: Stat, cells: Cells, deltas: Floats | float) -> None:
        """`modify`, in a phase of midnight, for the people of these cells of one stat."""
        size = self.store.size
        rows = cells.claim()
        self.value.array[size : self.store.size] = stat.default
        before = self.value.array[rows]
        after = before + deltas
        np.copyto(after, nearest := after.round(), where=abs(after - nearest) < _FLOAT_ERROR)  # as `tidied` does
        after = self.value.array[rows] = after.clip(stat.low, stat.high)
        if stat.key in self.paced:
            self.pacer.held_all(cells, np.maximum(before, after))
        events, everyone = self._sim.events, self._sim.persons.everyone
        if events.wanted("statChanged"):
            changed = after != before
            for index, value in zip(cells.people[changed].tolist(), after[changed].tolist(), strict=True):
                events.emit("statChanged", stat.id, whole(value), everyone[index].id, about=index)

    def _define(self) -> None:
        for id, found in self._table.items.items():
            self.declared[id] = found.build(self.store.key_of(id))

    def _drift(self) -> None:
        store = self.store
        if self._drifting is None or self._drifting[0] != store.shape:
            drifts = store.spread(self._by_key("drift", 0.0), slice(store.size))
            found = np.flatnonzero((drifts > 0) & self._sim.persons.here(store.person.array[: store.size]))
            self._drifting = store.shape, found, drifts[found], store.spread(self._by_key("default", 0.0), found)
        _, rows, drifts, defaults = self._drifting
        if len(rows):
            store.touch_all()
            self.value.array[rows] = drifted(self.value.array[rows], defaults, drifts)

    def _by_key(self, attribute: str, otherwise: float) -> Floats:
        return ColumnStore.by_key([getattr(stat, attribute) for stat in self.declared.values()], otherwise)

    def _unmet(self, condition: StatCondition, person: Person) -> str | None:
        stat = self.stat(condition.stat)
        value = self.get(person, stat)
        if condition.min is not None and value < condition.min - SLACK:
            return say.STAT_AT_LEAST(name=stat.name, value=whole(condition.min))
        if condition.max is not None and value > condition.max + SLACK:
            return say.STAT_AT_MOST(name=stat.name, value=whole(condition.max))
        return None

    def _apply(self, effect: StatEffect, context: EffectContext) -> None:
        if effect.lasts:
            self.modify_for(context.person, self.stat(effect.stat), effect.amount * context.share, effect.lasts)
        else:
            self.gain(context.person, self.stat(effect.stat), effect.amount * context.share)

    def _start(self, person: Person, entry: StatKeys, is_new: bool) -> None:
        for id, value in entry.stats.items():
            stat = self.stat(id)
            if is_new or value > self.get(person, stat):
                self.set(person, stat, value, silently=True)

    def _dump(self) -> Any:
        return dump_columns(self._sim.persons, self.store, self.store.in_order(), {"value": self._clipped.to_save()})

    def _load(self, saved: Any, loading: LoadContext) -> None:
        saved = dict(saved)
        for id in self.declared:
            # Newly declared: what it held while undeclared becomes its value, unless it has one from before.
            if (held := saved.pop(_UNDECLARED + id, None)) and id not in saved:
                saved[id] = held
        store = self.store
        loading.store(store, saved, "stats", {"value": (-HUGE, HUGE)})
        rows = slice(store.size)
        low, high = store.spread(self._by_key("low", -HUGE), rows), store.spread(self._by_key("high", HUGE), rows)
        self._clipped.clip(low, high)


def drifted(values: Floats, defaults: Floats | float, drifts: Floats | float) -> Floats:
    """After one night."""
    return np.minimum(np.maximum(defaults, values - drifts), values + drifts)


def tidied(value: float) -> float:
    """The whole number that a sum such as ten tenths misses only by a float's error, else the value."""
    nearest = round(value)
    return float(nearest) if abs(value - nearest) < _FLOAT_ERROR else value
