"""Per-person numbers in columns: one row for each (person, key) that is held."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Literal

from .arrays import Array, Ints, Mask, np
from .journal import Journal, Store

Number = Literal["uint8", "int32", "int64", "float64"]

_FORMATS: dict[Number, Any] = {"uint8": "B", "int32": "i", "int64": "q", "float64": "d"}
_KEY_BITS = 24
_ROW_BYTES = 200
_FEW_ROWS = 50
_MOST_UNSORTED = 2**16


class Column:
    """`array` serves many rows at once; `cell` is the same memory, and is quicker for one."""

    __slots__ = ("_number", "_view", "cell")

    def __init__(self, number: Number) -> None:
        self._number = number
        self.cell: Any = memoryview(bytearray()).cast(_FORMATS[number])
        self._view: tuple[Any, Any] = None, None
        self.reserve(64)

    @property
    def array(self) -> Array:
        if self._view[0] is not self.cell:
            self._view = self.cell, np.frombuffer(self.cell, self._number)
        return self._view[1]  # type: ignore[no-any-return]

    def reserve(self, rows: int) -> None:
        grown = memoryview(bytearray(rows * self.cell.itemsize)).cast(self.cell.format)
        grown[: len(self.cell)] = self.cell
        self.cell, self._view = grown, (None, None)


class _Record:
    """The number of rows, and either the old values of some rows or a copy of them all."""

    __slots__ = ("rows", "size", "whole")

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows: dict[int, list[Any]] = {}
        self.whole: list[Array] | None = None

    def take_whole(self, arrays: Iterable[Array]) -> None:
        whole = [array[: self.size].copy() for array in arrays]
        for row, values in self.rows.items():
            for copy, value in zip(whole, values, strict=True):
                copy[row] = value
        self.whole, self.rows = whole, {}


class _RowsByPerson(dict[int, dict[int, int]]):
    """person -> key -> row, filled from the sorted index as people are asked for."""

    def __init__(self) -> None:
        self.codes: Any = ()  # arrays, once the index is built
        self.rows: Any = ()

    def __missing__(self, person: int) -> dict[int, int]:
        rows = self[person] = {}
        first = person << _KEY_BITS
        if len(self.codes) and first <= self.codes[-1]:
            start, end = self.codes.searchsorted((first, first + (1 << _KEY_BITS))).tolist()
            rows.update(zip((self.codes[start:end] - first).tolist(), self.rows[start:end].tolist(), strict=True))
        return rows


class ColumnStore(Store[_Record]):
    """Call `claim` before writing one row's cells, and `touch_all()` before writing to an array.

    Row 0 is all zeros and stands for "not held". Keys are numbered from 1, in the order of their first use.
    `shape` changes whenever rows come or go, and `restores` counts undos: both are for derived indexes.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.person, self.key = Column("int32"), Column("int32")
        self.columns: list[Column] = []
        self.ids = [""]
        self._keys: dict[str, int] = {}
        self.size = 1
        self.shape = self.restores = 0
        self.rows_of = _RowsByPerson()

    def column(self, number: Number) -> Column:
        self.columns.append(Column(number))
        return self.columns[-1]

    def key_of(self, id: str) -> int:
        key = self._keys.get(id)
        if key is None:
            key = self._keys[id] = len(self.ids)
            self.ids.append(id)
        return key

    def claim(self, person: int, key: int) -> int:
        """The row, ready to be written. It is added, with zeros, if it is not held."""
        record = self._journal.top[self]
        held = self.rows_of[person]
        row = held.get(key)
        if row is None:
            row = self.size
            # A row takes a tenth of the memory in the sorted index. Sort once an eighth of them are not in it.
            if row % _MOST_UNSORTED == 0 and 8 * (row - len(self.rows_of.rows)) > row:
                self.in_order()
                held = self.rows_of[person]
            self._reserve(row + 1)
            self.person.cell[row], self.key.cell[row] = person, key
            for column in self.columns:
                column.cell[row] = 0
            self.size += 1
            self.shape += 1
            held[key] = row
        elif row < record.size and row not in record.rows and record.whole is None:
            record.rows[row] = [column.cell[row] for column in self.columns]
        return row

    def touch_all(self) -> None:
        record = self._journal.top[self]
        if record.whole is None:
            record.take_whole(column.array for column in self.columns)

    def append(self, people: Ints, keys: Ints, *values: Array) -> None:
        """Add rows that are not held yet. Columns without values get zeros."""
        self._journal.top[self]
        rows = slice(self.size, self.size + len(people))
        self._reserve(rows.stop)
        self.person.array[rows], self.key.array[rows] = people, keys
        for place, column in enumerate(self.columns):
            column.array[rows] = values[place] if place < len(values) else 0
        self.size = rows.stop
        self.shape += 1
        self.in_order()

    def find(self, people: Ints, keys: Ints) -> Ints:
        """The row of each (person, key), or 0."""
        rows, codes = self.in_order(), self.rows_of.codes
        if not len(rows):
            return np.zeros(len(people), np.int64)
        wanted = _code(people, keys)
        places = np.minimum(codes.searchsorted(wanted), len(codes) - 1)
        return np.where(codes[places] == wanted, rows[places], 0)

    def in_order(self) -> Ints:
        """Every row, by person and then by key."""
        index = self.rows_of
        if not len(index.rows):
            index.codes = index.rows = np.zeros(0, np.int64)
        if (first := len(index.rows) + 1) < self.size:
            codes = _code(self.person.array[first : self.size], self.key.array[first : self.size])
            order = codes.argsort(kind="stable")
            codes = codes[order]
            places = index.codes.searchsorted(codes)
            index.codes, index.rows = (
                np.insert(index.codes, places, codes),
                np.insert(index.rows, places, order + first),
            )
            index.clear()
        return index.rows  # type: ignore[no-any-return]

    def spread(self, by_key: Array, rows: Ints | slice) -> Array:
        """For each row, its key's entry in an array made by `by_key`."""
        return by_key.take(self.key.array[rows], mode="clip")

    @staticmethod
    def by_key(values: Sequence[Any], otherwise: Any) -> Array:
        """An array with the values at keys 1, 2, 3..., and `otherwise` for row 0 and for any later key."""
        return np.array([otherwise, *values, otherwise])

    def _reserve(self, rows: int) -> None:
        if rows > len(self.key.cell):
            for column in (*self.columns, self.person, self.key):
                column.reserve(rows + rows // 2)

    def blank(self) -> _Record:
        return _Record(self.size)

    def inverse(self, record: _Record) -> _Record:
        inverse = _Record(self.size)
        inverse.rows = {row: [column.cell[row] for column in self.columns] for row in record.rows}
        if record.whole is not None:
            inverse.whole = [column.array[: self.size].copy() for column in self.columns]
        return inverse

    def restore(self, record: _Record) -> None:
        for column, copy in zip(self.columns, record.whole or (), strict=False):
            column.array[: len(copy)] = copy
        for row, values in record.rows.items():
            for column, value in zip(self.columns, values, strict=True):
                column.cell[row] = value
        self.restores += 1
        if record.size != self.size:
            self._resize(record.size)

    def _resize(self, size: int) -> None:
        index = self.rows_of
        if size <= len(index.rows):
            kept = index.rows < size
            index.clear()
            index.codes, index.rows = index.codes[kept], index.rows[kept]
        else:
            for row in range(size, self.size):
                index[self.person.cell[row]].pop(self.key.cell[row], None)
            for row in range(self.size, size):
                index[self.person.cell[row]][self.key.cell[row]] = row
        self.size = size
        self.shape += 1

    def merge(self, older: _Record, newer: _Record) -> None:
        if older.whole is not None:
            return
        if newer.whole is not None:
            older.take_whole(newer.whole)
        for row, values in newer.rows.items():
            if row < older.size:
                older.rows.setdefault(row, values)

    def changes(self, record: _Record) -> Hashable:
        cells = [column.cell for column in self.columns]
        rows = {row for row, old in record.rows.items() if old != [cell[row] for cell in cells]}
        rows.update(range(record.size, self.size))
        if record.whole is not None:
            changed = np.ones(self.size, np.bool_)
            pairs = zip(self.columns, record.whole, strict=True)
            changed[: record.size] = np.any([column.array[: record.size] != copy for column, copy in pairs], axis=0)
            if changed.sum() > _FEW_ROWS:
                ordered = self.in_order()
                ordered = ordered[changed[ordered]]
                return hash(tuple(each.array[ordered].tobytes() for each in (self.person, self.key, *self.columns)))
            rows.update(np.flatnonzero(changed).tolist())
        return frozenset(repr([cell[row] for cell in (self.person.cell, self.key.cell, *cells)]) for row in rows)

    def weight(self, record: _Record) -> int:
        return _ROW_BYTES * len(record.rows) + sum(copy.nbytes for copy in record.whole or ())


class Cells:
    """A fixed list of (person, key) whose rows are looked up again only when the store's shape has changed."""

    def __init__(self, store: ColumnStore, people: Ints, keys: Ints) -> None:
        self._store, self.people, self.keys = store, people, keys
        self._shape = self._restores = -1
        self._rows: Ints = people
        self._all_held = False

    def find(self) -> Ints:
        """The rows, with 0 for those not held."""
        store = self._store
        if self._shape != store.shape:
            if self._restores != store.restores:
                self._rows = store.find(self.people, self.keys)
            elif not self._all_held:  # only an undo takes a row away
                self._rows, absent = self._rows.copy(), np.flatnonzero(self._rows == 0)
                self._rows[absent] = store.find(self.people[absent], self.keys[absent])
            self._shape, self._restores, self._all_held = store.shape, store.restores, bool(self._rows.all())
        return self._rows

    def claim(self) -> Ints:
        """The rows, all held and ready to be written. No (person, key) may stand twice."""
        self._store.touch_all()
        rows = self.find()
        if not self._all_held:
            absent = rows == 0
            self._store.append(self.people[absent], self.keys[absent])
        return self.find()

    def part(self, chosen: Mask) -> "Cells":
        """Some of the cells, with what is known of their rows."""
        part = Cells(self._store, self.people[chosen], self.keys[chosen])
        part._rows = self.find()[chosen]
        part._shape, part._restores, part._all_held = self._shape, self._restores, bool(part._rows.all())
        return part


def _code(people: Ints, keys: Ints) -> Ints:
    return people.astype(np.int64) << _KEY_BITS | keys
