"""What a system needs in order to put its state into a save, and to take it out again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from ..state import Array, Column, ColumnStore, Ints, np
from .persons import PersonRegistry

WITHIN_A_MOD = ("qualifications", "scenes", "variables")  # the kinds of id that are written `Mod/id`


class LoadContext:
    """A save being loaded. Ids read from it go through here, so that mods' `renamed` entries take effect."""

    def __init__(self, renames: Mapping[str, Mapping[str, str]]) -> None:
        self._renames = renames
        self.index_of: dict[str, int] = {}

    def id(self, kind: str, saved: str) -> str:
        """Today's id for a saved one. `kind` is a key of `renamed`, such as "nodes"."""
        saved = saved if kind == "text" or saved.isascii() else normalize("NFC", saved)
        if kind in WITHIN_A_MOD and self.has_renames("mods"):
            saved = self.label(saved)
        return self._renames.get(kind, {}).get(saved, saved)

    def mod(self, saved: str) -> str:
        return self.id("mods", saved)

    def label(self, saved: str) -> str:
        """Today's form of a name that begins with its mod's id, such as a file's label."""
        mod, slash, rest = saved.partition("/")
        return self.mod(mod) + slash + rest

    def person(self, saved: str) -> str:
        return self.id("people", saved)

    def has_renames(self, kind: str) -> bool:
        return bool(self._renames.get(kind))

    def store(
        self, store: ColumnStore, saved: Mapping[str, Any], kind: str, columns: Mapping[str, tuple[float, float]]
    ) -> None:
        """Fill an empty store from what `dump_columns` gave. `columns` has the bounds of its first columns."""
        if not saved:
            return
        index_of, parts = self.index_of.__getitem__, []
        for id, table in saved.items():
            holders = np.fromiter(map(index_of, table["people"]), np.int64)
            arrays = [np.fromiter(table[name], np.float64) for name in columns]
            if any(len(array) != len(holders) for array in arrays):
                raise ValueError(f"columns of different lengths in {kind}")
            parts.append((holders, np.full(len(holders), store.key_of(self.id(kind, id))), *arrays))
        people, keys, *values = (np.concatenate(column) for column in zip(*parts, strict=True))
        parts.clear()
        for (name, (low, high)), column in zip(columns.items(), values, strict=True):
            if not ((column >= low) & (column <= high)).all():
                raise ValueError(f"'{name}' out of range in {kind}")
        # By person, as the rules read them. Where a rename brings two rows together, the larger value stays.
        codes = people << 32 | keys
        order = codes.argsort(kind="stable")
        if (np.diff(codes[order]) == 0).any():
            order = np.lexsort((*(-column for column in values[:1]), codes))
            order = order[np.diff(codes[order], prepend=-1) != 0]
        store.append(people[order], keys[order], *(column[order] for column in values))


class Section(Struct, frozen=True):
    """`dump` gives data for orjson. `load` may raise KeyError, TypeError or ValueError at a damaged save."""

    dump: Callable[[], Any]
    load: Callable[[Any, LoadContext], None]
    is_large: bool = False  # an object, which `load` gets as a mapping that parses each value when it is read
    is_required: bool = False  # a save without it is damaged
    migrations: Sequence[Callable[[Any], Any]] = ()  # the section's version is one more than their number


class ClampedValues:
    """Saved values that lie outside today's bounds, perhaps because the mod that widened them is off.

    The game plays on with the value at the bound. For as long as it stays there, the save keeps the value as it was.
    """

    def __init__(self, column: Column) -> None:
        self._column = column
        self._kept: tuple[Ints, Array, Array] | None = None

    def clip(self, low: Any, high: Array) -> None:
        """`high` has a bound for each row."""
        values = self._column.array[: len(high)]
        bounded = values.clip(low, high)
        rows = np.flatnonzero(values != bounded)
        self.replace(rows, values[rows], bounded[rows])

    def replace(self, rows: Ints, saved: Array, played: Array) -> None:
        """Play these rows with other values than the save is to keep."""
        if len(rows):
            self._kept = rows, saved, played
            self._column.array[rows] = played

    def to_save(self) -> Array:
        if self._kept is None:
            return self._column.array
        (rows, saved, bounded), values = self._kept, self._column.array.copy()
        values[rows] = np.where(values[rows] == bounded, saved, values[rows])
        return values


def dump_columns(
    persons: PersonRegistry, store: ColumnStore, rows: Ints, columns: Mapping[str, Array]
) -> dict[str, Any]:
    """`{id: {"people": [ids], column: [values]}}`, for some of the rows of `store.in_order()`."""
    keys = store.key.array[rows].astype(np.min_scalar_type(len(store.ids)))
    rows = rows[keys.argsort(kind="stable")]
    ids = np.array([person.id for person in persons.everyone], object)[store.person.array[rows]]
    values = {name: column[rows] for name, column in columns.items()}
    dumped, start = {}, 0
    for key, count in enumerate(np.bincount(keys).tolist()):
        if count:
            part = slice(start, start := start + count)
            dumped[store.ids[key]] = {"people": ids[part].tolist()} | {name: v[part] for name, v in values.items()}
    return dumped


def follow_renames(pairs: Mapping[str, str], defined: Collection[str]) -> dict[str, str]:
    """Where each old id ends up. A chain is followed until it reaches an id that is still in use."""
    followed = {}
    for old, new in pairs.items():
        seen = {old}
        while new in pairs and new not in defined and new not in seen:
            seen.add(new)
            new = pairs[new]
        followed[old] = new
    return followed
